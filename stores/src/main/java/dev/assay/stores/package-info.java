/** Amazon S3 and stores like it, and Google Cloud Storage. */
@NullMarked
package dev.assay.stores;

import org.jspecify.annotations.NullMarked;
