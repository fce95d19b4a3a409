/** Requests, addresses and templates, and who may ask. */
@NullMarked
package dev.assay.studio.web;

import org.jspecify.annotations.NullMarked;
