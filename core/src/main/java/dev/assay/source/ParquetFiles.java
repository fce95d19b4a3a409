package dev.assay.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.report.Figures;
import dev.assay.source.columnar.ParquetColumn;
import dev.assay.source.columnar.StoredType;
import dev.assay.source.file.InputFile;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads Parquet with DuckDB, giving each column the GoogleSQL type that holds its values. */
public final class ParquetFiles {
  /** Otherwise a folder such as {@code day=1} adds a column, as it should for a source. */
  private static final String OWN_COLUMNS = ", hive_partitioning = false";

  private ParquetFiles() {}

  /** One file that Assay wrote. */
  public static Table table(String name, Path file, DuckDbEngine engine) {
    List<InputFile> files = List.of(InputFile.unread(name, file));
    List<ParquetColumn.StoredColumn> stored = describe(files, OWN_COLUMNS, engine);
    List<Column> columns =
        stored.stream()
            .map(place -> new Column(place.name(), StoredType.of(place.type())))
            .toList();
    return FileScans.table(name, columns, List.of(select(files, OWN_COLUMNS, stored, columns)));
  }

  static StoredSource read(
      SourceSpec spec,
      String format,
      List<InputFile> files,
      Snapshot snapshot,
      DuckDbEngine engine,
      List<String> notices) {
    Table table = table(spec.location(), files, engine, notices);
    List<@Nullable Object> counts =
        engine
            .nativeQuery(
                "SELECT CAST(sum(num_rows) AS BIGINT) FROM parquet_file_metadata("
                    + paths(files)
                    + ")")
            .get(0);
    return new StoredSource(
        spec,
        table,
        snapshot.ofScans(files),
        ((Number) requireNonNull(counts.get(0))).longValue(),
        Reading.ofStored(format, files.size(), notices),
        () -> engine);
  }

  /** DuckDB would round values to make differing files agree, so each kind is converted apart. */
  private static Table table(
      String name, List<InputFile> files, DuckDbEngine engine, List<String> notices) {
    List<String> schemas = schemas(files, engine);
    Map<String, List<InputFile>> alike = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      alike.computeIfAbsent(schemas.get(i), key -> new ArrayList<>()).add(files.get(i));
    }
    Map<String, List<ParquetColumn.StoredColumn>> bySchema = new LinkedHashMap<>();
    alike.forEach((schema, own) -> bySchema.put(schema, describe(own, "", engine)));
    Map<String, List<ParquetColumn.StoredColumn>> byName =
        bySchema.values().stream()
            .flatMap(List::stream)
            .collect(
                Collectors.groupingBy(
                    place -> Schema.key(place.name()), LinkedHashMap::new, Collectors.toList()));

    List<Column> columns = new ArrayList<>();
    Set<ParquetColumn.StoredColumn> read = new HashSet<>();
    for (List<ParquetColumn.StoredColumn> places : byName.values()) {
      ParquetColumn column = new ParquetColumn(places, engine, notices);
      columns.add(new Column(places.get(0).name(), column.type()));
      places.stream().filter(column::reads).forEach(read::add);
    }
    List<String> partial =
        byName.values().stream()
            .filter(places -> places.size() < alike.size())
            .map(places -> places.get(0).name())
            .toList();
    if (!partial.isEmpty()) {
      notices.add("Some files lack " + Figures.list(partial, 5) + ", and read as NULL there.");
    }

    // Neighbours with one schema are read together, which keeps the order of rows.
    List<String> selects = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= files.size(); end++) {
      if (end == files.size() || !schemas.get(end).equals(schemas.get(start))) {
        selects.add(
            select(
                files.subList(start, end),
                "",
                requireNonNull(bySchema.get(schemas.get(start))).stream()
                    .filter(read::contains)
                    .toList(),
                columns));
        start = end;
      }
    }
    return FileScans.table(name, columns, selects);
  }

  /** For each file, a text that is the same where the columns and types are. */
  private static List<String> schemas(List<InputFile> files, DuckDbEngine engine) {
    if (files.size() == 1) {
      return List.of("");
    }
    Map<String, String> found = new HashMap<>();
    engine
        .nativeQuery(
            "SELECT file_name, md5(string_agg(concat_ws('|', name, type, duckdb_type, num_children), ';' ORDER BY column_id)) FROM parquet_schema("
                + paths(files)
                + ") GROUP BY 1")
        .forEach(row -> found.put(String.valueOf(row.get(0)), String.valueOf(row.get(1))));
    return files.stream()
        .map(file -> file.path().toAbsolutePath().toString())
        .map(path -> found.getOrDefault(path, path))
        .toList();
  }

  private static List<ParquetColumn.StoredColumn> describe(
      List<InputFile> files, String options, DuckDbEngine engine) {
    String scan = "read_parquet(" + paths(files) + options + ")";
    return engine.nativeQuery("DESCRIBE SELECT * FROM " + scan).stream()
        .map(
            row ->
                new ParquetColumn.StoredColumn(
                    files.get(0).name(),
                    scan,
                    String.valueOf(row.get(0)),
                    String.valueOf(row.get(1))))
        .toList();
  }

  private static String select(
      List<InputFile> files,
      String options,
      List<ParquetColumn.StoredColumn> stored,
      List<Column> columns) {
    Map<String, ParquetColumn.StoredColumn> byName =
        stored.stream()
            .collect(Collectors.toMap(place -> Schema.key(place.name()), place -> place));
    StringJoiner items = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      Type type = columns.get(i).type();
      ParquetColumn.StoredColumn place = byName.get(Schema.key(columns.get(i).name()));
      items.add(
          (place == null
                  ? "CAST(NULL AS " + Dialect.DUCKDB.typeName(type) + ")"
                  : StoredType.convert(place.value(), place.type(), type))
              + " AS c"
              + i);
    }
    items.add(FileScans.fileName(files) + " AS c" + columns.size());
    return "SELECT " + items + " FROM read_parquet(" + paths(files) + options + ")";
  }

  public static String paths(List<InputFile> files) {
    return files.stream().map(file -> FileScans.path(file.path())).collect(joining(", ", "[", "]"));
  }
}
