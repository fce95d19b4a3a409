/** Files at web addresses and in object stores, which are fetched and then read as local ones. */
@NullMarked
package dev.assay.connector.remote;

import org.jspecify.annotations.NullMarked;
