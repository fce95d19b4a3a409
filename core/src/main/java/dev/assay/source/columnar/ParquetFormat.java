package dev.assay.source.columnar;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.source.ColumnarFormat;
import dev.assay.source.ParquetFiles;
import dev.assay.source.Scratch;
import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Parquet, which DuckDB reads in place unless it has decimals of more than 38 digits. */
public final class ParquetFormat implements ColumnarFormat {
  @Override
  public boolean recognises(InputFile file) {
    return file.startsWith("PAR1")
        && !(file.isText() && file.opening().matches("(?s)PAR1[\\w ,;|\t\r\n].*"));
  }

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public List<InputFile> asParquet(
      List<InputFile> files, Scratch scratch, DuckDbEngine engine, List<String> notices)
      throws IOException {
    Set<String> wide =
        engine
            .nativeQuery(
                "SELECT DISTINCT file_name FROM parquet_schema("
                    + ParquetFiles.paths(files)
                    + ") WHERE \"precision\" > "
                    + DecimalDigits.MOST)
            .stream()
            .map(row -> String.valueOf(row.get(0)))
            .collect(Collectors.toSet());
    List<InputFile> readable = new ArrayList<>();
    for (InputFile file : files) {
      readable.add(
          wide.contains(file.path().toAbsolutePath().toString())
              ? WideDecimals.narrowed(file, scratch, engine, notices)
              : file);
    }
    return readable;
  }
}
