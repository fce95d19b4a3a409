package dev.assay.destination;

import static dev.assay.engine.duckdb.DuckDbEngine.string;

import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.source.FileScans;
import dev.assay.source.ParquetFiles;
import dev.assay.source.ReadOptions;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads what a destination holds, strictly, and in types that the new rows share. */
final class OldRows {
  private final Job job;
  private final Destination destination;

  OldRows(Job job, Destination destination) {
    this.job = job;
    this.destination = destination;
  }

  /**
   * The rows as they are stored: text for the formats that keep no types. Empty if there is no
   * destination yet.
   */
  Optional<Table> stored() {
    if (destination.file().isEmpty()) {
      return job.catalog().findStored(destination.name());
    }
    Path file = destination.file().get();
    if (file.toFile().length() == 0) {
      return Optional.empty();
    }
    return Optional.of(job.engines().ship(job.engines().onEmbedded(() -> read(file)), false));
  }

  /** The stored rows in the types of a batch, or in wider ones. */
  Table fitting(Table stored, Table batch) {
    Schema wanted = batch.schema();
    List<String> differing =
        Stream.concat(
                wanted.names().stream()
                    .filter(name -> stored.schema().find(name).isEmpty())
                    .map(name -> name + " is new"),
                stored.schema().names().stream()
                    .filter(name -> wanted.find(name).isEmpty())
                    .map(name -> name + " is gone"))
            .toList();
    if (!differing.isEmpty()) {
      throw misfit(Figures.list(differing, 6), List.of());
    }
    boolean isText =
        destination
            .file()
            .filter(file -> ExportFormat.of(file) != ExportFormat.PARQUET)
            .isPresent();
    List<Expr> items = new ArrayList<>();
    for (Column old : stored.schema().columns()) {
      Column fresh = wanted.require(old.name(), null);
      Expr cell = Sql.column(old.name());
      if (isText && fresh.type().is(Kind.STRING)) {
        requireSameSpelling(stored, batch, fresh.name());
      }
      items.add(Sql.as(isText ? ofText(stored, fresh) : cell, fresh.name()));
      if (!isText
          && Supertypes.of(old.type(), fresh.type()) == null
          && count(batch, Sql.expr("{0} IS NOT NULL", cell)) > 0) {
        if (count(stored, Sql.expr("{0} IS NOT NULL", cell)) > 0) {
          throw misfit(
              old.name() + " is " + old.type() + " there and " + fresh.type() + " now",
              List.of(fresh.name()));
        }
        items.set(items.size() - 1, Sql.as(Sql.nullOf(fresh.type()), fresh.name()));
      }
    }
    return job.engines().numbered(items, stored);
  }

  /**
   * One dirty cell keeps a column text. Its other cells are then not rewritten as the old ones
   * were, and would not match them.
   */
  private void requireSameSpelling(Table stored, Table batch, String column) {
    Function<Table, Row> typed =
        table ->
            job.engine()
                .query(
                    Sql.query(
                        "SELECT COUNT({0}) AS filled, COUNTIF(REGEXP_CONTAINS({0}, {1})) AS typed FROM (SELECT * FROM {2} LIMIT 1000)",
                        Sql.column(column),
                        "^(\\d{4}-\\d\\d-\\d\\d(T[\\d:.]+Z?)?|-?\\d+\\.\\d+|true|false)$",
                        table))
                .single();
    Row before = typed.apply(stored);
    if (before.getLong("filled") == 0 || before.getLong("typed") < before.getLong("filled")) {
      return;
    }
    Row now = typed.apply(batch);
    boolean declared =
        job.catalog().sources().stream()
            .anyMatch(source -> source.declaredType(column).isPresent());
    if (now.getLong("typed") * 2 < now.getLong("filled")
        || (!declared && isRespelled(stored, batch, column))) {
      throw misfit(column + " holds typed values there, and is text now", List.of());
    }
  }

  /** Whether the batch has an old value in another spelling, as 250.1 for 250.10. */
  private boolean isRespelled(Table stored, Table batch, String column) {
    Function<Table, Query> values =
        table ->
            Sql.query(
                "SELECT DISTINCT {0} AS cell, IFNULL(CAST(SAFE_CAST({0} AS NUMERIC) AS STRING), LOWER({0})) AS value FROM {1}",
                Sql.column(column), table);
    return !job.engine()
        .query(
            Sql.query(
                "SELECT 1 FROM {0} AS a JOIN {1} AS b ON a.value = b.value WHERE a.cell != b.cell LIMIT 1",
                values.apply(stored), values.apply(batch)))
        .isEmpty();
  }

  private Expr ofText(Table stored, Column column) {
    Expr cell = Sql.column(column.name());
    if (column.type().is(Kind.STRING)) {
      return cell;
    }

    Type type = column.type();
    if (type.isDecimal() || type.is(Kind.INT64)) {
      int scale =
          (int)
              job.engine()
                  .query(
                      Sql.query(
                          "SELECT MAX(LENGTH(REGEXP_EXTRACT({0}, r'\\.(\\d+)$'))) AS n FROM {1}",
                          cell, stored))
                  .single()
                  .getLong("n");
      type =
          scale == 0 && type.is(Kind.INT64)
              ? type
              : Type.numeric(
                  Type.NUMERIC_WHOLE_DIGITS + Math.max(scale, type.scale()),
                  Math.max(scale, type.scale()));
    }
    Expr value =
        type.is(Kind.BYTES)
            ? Sql.expr("SAFE.FROM_BASE64({0})", cell)
            : type.isDecimal()
                ? Sql.expr("ASSAY.TRUSTED_CAST({0}, {1})", cell, Sql.nullOf(type))
                : Sql.expr("SAFE_CAST({0} AS {1})", cell, type);
    String odd =
        job.engine()
            .query(
                Sql.query(
                    "SELECT MIN({0}) AS odd FROM {2} WHERE {1} IS NULL OR ({3} AND REGEXP_CONTAINS({0}, r'^[-+ ]?0[0-9x]|^[+ ]'))",
                    cell, value, stored, type.isNumber()))
            .single()
            .getString("odd");
    if (odd != null) {
      throw misfit(
          column.name() + " holds '" + odd + "' there, and is " + column.type() + " now",
          List.of(column.name()));
    }
    return value;
  }

  private long count(Table table, Expr condition) {
    return job.engine()
        .query(Sql.query("SELECT COUNTIF({0}) AS n FROM {1}", condition, table))
        .single()
        .getLong("n");
  }

  private SqlException misfit(String difference, List<String> columns) {
    return new SqlException(
        new Spot(destination.place()),
        "The result no longer fits "
            + destination.name()
            + ": "
            + difference
            + ". Change the steps to match, or rebuild it in replace mode.",
        columns);
  }

  private Table read(Path file) {
    String path = FileScans.path(file);
    return switch (ExportFormat.of(file)) {
      case PARQUET -> ParquetFiles.table(destination.name(), file, job.engines().embedded());
      case CSV, TSV -> delimited(path, ExportFormat.of(file) == ExportFormat.CSV ? "," : "\t");
      case JSON_LINES, JSON -> json(path);
      case XLSX -> sheet(file);
      case MARKDOWN ->
          throw new AssayException(destination.place(), "A Markdown file can only be replaced.");
    };
  }

  private Table delimited(String path, String delimiter) {
    String scan =
        "read_csv("
            + path
            + ", header = true, all_varchar = true, skip = 0, comment = '', delim = "
            + string(delimiter)
            + ", quote = '\"', escape = '\"', allow_quoted_nulls = false, hive_partitioning = false)";
    Schema schema =
        new Schema(
            job.engines().embedded().nativeQuery("DESCRIBE SELECT * FROM " + scan).stream()
                .map(row -> new Column(String.valueOf(row.get(0)), Type.STRING))
                .toList());
    return Table.stored(destination.name(), schema, scan, Dialect.DUCKDB);
  }

  private Table json(String path) {
    String scan =
        "(SELECT CAST(json AS VARCHAR) AS line FROM read_json_objects("
            + path
            + ", hive_partitioning = false))";
    List<Expr> items =
        job
            .engines()
            .embedded()
            .nativeQuery(
                "SELECT key FROM (SELECT unnest(json_keys(line)) AS key, generate_subscripts(json_keys(line), 1) AS place FROM "
                    + scan
                    + ") GROUP BY key ORDER BY min(place)")
            .stream()
            .map(row -> String.valueOf(row.get(0)))
            .map(
                key ->
                    Sql.as(
                        Sql.expr(
                            "JSON_VALUE(line, {0})",
                            "$.\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + "\""),
                        key))
            .toList();
    return Sql.view(
        destination.name(),
        Sql.query(
            "SELECT {0} FROM {1}",
            items.isEmpty() ? List.of(Sql.as(1, "none")) : items,
            Table.stored(
                destination.name(),
                Schema.of(new Column("line", Type.STRING)),
                scan,
                Dialect.DUCKDB)));
  }

  private Table sheet(Path file) {
    Source source =
        job.catalog()
            .peek(
                SourceSpec.of(file).withOptions(ReadOptions.of(Map.of("header", true, "skip", 0))));
    if (destination.mode() != Destination.Mode.REPLACE
        && (!source.reading().setAside().isEmpty()
            || source.reading().notices().stream()
                .anyMatch(notice -> notice.contains("sheet option")))) {
      throw new AssayException(
          destination.place(),
          destination.name()
              + " holds more than one plain table, which adding to it would lose. Use Parquet or CSV.");
    }
    return source.table();
  }
}
