package dev.assay.source;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.util.List;

/** A format whose columns have types of their own. */
public interface ColumnarFormat extends Format {
  String name();

  /** The files as Parquet that DuckDB reads without loss: themselves, or working copies. */
  List<InputFile> asParquet(
      List<InputFile> files, Scratch scratch, DuckDbEngine engine, List<String> notices)
      throws IOException;
}
