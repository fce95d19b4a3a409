package dev.assay.destination;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.connector.Change;
import dev.assay.engine.EngineException;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.report.Text;
import dev.assay.source.FileScans;
import dev.assay.source.ParquetFiles;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file that rows are added to. Its rows are copied in the engine's own SQL, so that a
 * column keeps a type that GoogleSQL lacks, such as a 32-bit integer or a time in nanoseconds.
 */
final class StoredParquet implements StoredFile {
  /** Copies of the schema, or figures about the rows, which an edit would make untrue. */
  private static final String DESCRIBING_ROWS =
      "'ARROW:schema', 'pandas', 'geo', 'org.apache.spark.sql.parquet.row.metadata', 'parquet.avro.schema', 'avro.schema', 'iceberg.schema'";

  private final FileTable table;
  private final DuckDbEngine engine;
  private final String path;
  private final Table rows;

  StoredParquet(FileTable table, Path file) {
    this.table = table;
    engine = table.engine();
    path = FileScans.path(file);
    Table read;
    try {
      read = ParquetFiles.table(table.name(), file, engine);
    } catch (EngineException e) {
      throw table.cannotAdd("it is not sound Parquet");
    }
    List<List<@Nullable Object>> tooWide =
        engine.nativeQuery(
            "SELECT name FROM parquet_schema("
                + path
                + ") WHERE precision > "
                + DecimalTypes.WIDEST);
    if (!tooWide.isEmpty()) {
      throw table.cannotAdd(
          "its column "
              + tooWide.get(0).get(0)
              + " has more than 38 digits, which cannot be copied exactly");
    }
    rows =
        Sql.view(
                table.name(),
                Sql.query("SELECT *, ROW_NUMBER() OVER () - 1 AS $row FROM {0}", read))
            .hiding(Symbol.ROW);
  }

  @Override
  public Schema schema() {
    return new Schema(rows.schema().columns());
  }

  @Override
  public Table rows() {
    return rows;
  }

  @Override
  public long count() {
    String sql = "SELECT CAST(num_rows AS BIGINT) FROM parquet_file_metadata(" + path + ")";
    return (Long) requireNonNull(engine.nativeQuery(sql).get(0).get(0));
  }

  @Override
  public void edit(Change.Edit edit, Path draft) {
    List<Column> columns = edit.schema().columns();
    List<Column> own = schema().columns();
    String old =
        "read_parquet("
            + path
            + ", hive_partitioning = false) AS old("
            + list(own.size(), i -> "c" + i)
            + ")";
    List<List<@Nullable Object>> described = engine.nativeQuery("DESCRIBE SELECT * FROM " + old);
    String fresh = stored(edit.rows());
    List<String> types = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      String offered = Dialect.DUCKDB.typeName(columns.get(i).type());
      boolean stays = i < own.size() && own.get(i).type().equals(columns.get(i).type());
      types.add(stays ? String.valueOf(described.get(i).get(1)) : offered);
      requireExact(columns.get(i), "c" + i, offered, types.get(i), fresh);
    }
    IntFunction<String> typed = i -> "CAST(c" + i + " AS " + types.get(i) + ") AS c" + i;
    // A column that changes its kind has no values, and may have no cast.
    String oldItems =
        list(
            columns.size(),
            i ->
                i < own.size() && own.get(i).type().sameAs(columns.get(i).type())
                    ? typed.apply(i)
                    : "CAST(NULL AS " + types.get(i) + ") AS c" + i);
    String newItems = list(columns.size(), typed);
    String all =
        edit.updated() == 0
            ? "SELECT %s FROM %s UNION ALL SELECT %s FROM %s"
                .formatted(oldItems, old, newItems, fresh)
            : """
              SELECT * FROM (SELECT %1$s, row_number() OVER () - 1 AS place FROM %2$s) WHERE place NOT IN (SELECT c0 FROM %5$s)
              UNION ALL SELECT %3$s, COALESCE(place, %6$d + %4$s.rowid) FROM %4$s
                LEFT JOIN (SELECT rowid AS turn, c0 AS place FROM %5$s) ON turn = %4$s.rowid
              ORDER BY place"""
                .formatted(oldItems, old, newItems, fresh, stored(edit.positions()), count());
    engine.nativeQuery(
        "COPY (SELECT %s FROM (%s)) TO %s (FORMAT parquet, USE_TMP_FILE false%s)"
            .formatted(
                list(
                    columns.size(),
                    i -> "c" + i + " AS " + Dialect.DUCKDB.identifier(columns.get(i).name())),
                all,
                Dialect.DUCKDB.string(draft.toAbsolutePath().toString()),
                keptOptions()));
  }

  /** The file's compression, and the notes in its footer but for those that describe its rows. */
  private String keptOptions() {
    StringBuilder options = new StringBuilder();
    engine
        .nativeQuery(
            "SELECT compression FROM parquet_metadata(%s) WHERE compression IN ('UNCOMPRESSED', 'GZIP', 'ZSTD', 'BROTLI', 'LZ4_RAW') LIMIT 1"
                .formatted(path))
        .forEach(row -> options.append(", COMPRESSION ").append(row.get(0)));
    List<List<@Nullable Object>> notes =
        engine.nativeQuery(
            "SELECT decode(key), COALESCE(hex(value), '') FROM parquet_kv_metadata(%s) WHERE decode(key) NOT IN (%s)"
                .formatted(path, DESCRIBING_ROWS));
    IntFunction<String> note =
        i ->
            "%s: unhex('%s')"
                .formatted(
                    Dialect.DUCKDB.string(String.valueOf(notes.get(i).get(0))),
                    notes.get(i).get(1));
    return options + (notes.isEmpty() ? "" : ", KV_METADATA {" + list(notes.size(), note) + "}");
  }

  private void requireExact(
      Column column, String value, String offered, String stored, String fresh) {
    if (offered.equals(stored)) {
      return;
    }
    List<List<@Nullable Object>> lost =
        engine.nativeQuery(
            "SELECT CAST(%1$s AS VARCHAR) FROM %2$s WHERE TRY_CAST(TRY_CAST(%1$s AS %3$s) AS %4$s) IS DISTINCT FROM %1$s LIMIT 1"
                .formatted(value, fresh, stored, offered));
    if (!lost.isEmpty()) {
      throw table.misfit(
          Text.format(
              "{} is stored as {} there, which cannot hold {}",
              column.name(),
              stored,
              Text.quoted(column.name(), String.valueOf(lost.get(0).get(0)))));
    }
  }

  /** The engine's name for a table of these rows, whose columns are c0, c1 and so on. */
  private String stored(Query query) {
    return ((Table.Stored) engine.materialiseInOrder(query).storage()).relation();
  }

  private static String list(int count, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(", "));
  }
}
