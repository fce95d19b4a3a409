/** Language models, through LangChain4j. */
@NullMarked
package dev.assay.model;

import org.jspecify.annotations.NullMarked;
