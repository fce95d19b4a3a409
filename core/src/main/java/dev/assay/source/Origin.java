package dev.assay.source;

/**
 * Where a row starts.
 *
 * @param line the physical line of a text file, or the row of a sheet or Parquet file, from 1
 */
public record Origin(String file, long line) {}
