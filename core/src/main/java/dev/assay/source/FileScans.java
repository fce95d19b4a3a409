package dev.assay.source;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.source.file.InputFile;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What DuckDB's scans of text and of Parquet share. */
public final class FileScans {
  private FileScans() {}

  /** A path as a literal that DuckDB does not take for a glob. */
  public static String path(Path file) {
    return DuckDbEngine.string(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
  }

  /** The name of each row's file, in a scan of these files. */
  static String fileName(List<InputFile> files) {
    String names =
        files.stream().map(file -> DuckDbEngine.string(file.name())).collect(joining(", "));
    return files.size() == 1 ? names : "[" + names + "][CAST(file_index AS BIGINT) + 1]";
  }

  /**
   * The table of some scans, each of which gives these columns as c0, c1 and so on, and then its
   * file's name.
   */
  static Table table(String name, List<Column> columns, List<String> selects) {
    List<Column> all = new ArrayList<>(columns);
    all.add(new Column(new Schema(columns).unused(Source.FILE_NAME), Type.STRING, true));
    return new Table(
        name,
        new Schema(all),
        new Table.Stored(
            "(" + String.join(" UNION ALL ", selects) + ")",
            IntStream.range(0, all.size()).mapToObj(i -> "c" + i).toList()));
  }
}
