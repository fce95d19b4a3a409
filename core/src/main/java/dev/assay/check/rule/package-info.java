/** The kinds of rule, each of which turns an entry of a checks file into tests. */
@NullMarked
package dev.assay.check.rule;

import org.jspecify.annotations.NullMarked;
