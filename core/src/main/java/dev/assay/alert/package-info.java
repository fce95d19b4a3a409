/** Tells people, by chat, webhook or email, when the state of a job changes. */
@NullMarked
package dev.assay.alert;

import org.jspecify.annotations.NullMarked;
