package dev.assay.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.ParquetOptions;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.WriteChannelConfiguration;
import dev.assay.engine.EngineException;
import dev.assay.engine.EngineSettings;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** BigQuery's own temporary results, or expiring tables if a dataset is named for them. */
final class ScratchTables {
  private static final int MOST_CHARACTERS_INLINE = 20_000;
  private static final Duration SCRATCH_LIFE = Duration.ofDays(1);

  private final BigQueryEngine engine;
  private final EngineSettings settings;

  /** By the name that SQL calls them. */
  private final Map<String, TableId> scratch = new ConcurrentHashMap<>();

  ScratchTables(BigQueryEngine engine, EngineSettings settings) {
    this.engine = engine;
    this.settings = settings;
  }

  Table materialise(Query query) {
    Schema schema = Sql.schemaOf(query).withoutWrittenText();
    List<String> held = IntStream.range(0, schema.columns().size()).mapToObj(i -> "c" + i).toList();
    UnaryOperator<Query> byPosition = whole -> renamed(whole, held);
    if (!settings.options().containsKey("scratch-dataset")) {
      QueryJobConfiguration done = engine.submit(query, byPosition, sql -> sql).getConfiguration();
      return scratchTable(done.getDestinationTable(), schema, held);
    }
    TableId table = newScratchTable();
    engine.submit(
        query,
        byPosition,
        sql -> "CREATE TABLE " + TableNames.quoted(table) + " " + expiring() + " AS\n" + sql);
    return scratchTable(table, schema, held);
  }

  private static Query renamed(Query query, List<String> names) {
    Table rows = Sql.view("result", query);
    return Sql.query(
        "SELECT {0} FROM {1}",
        IntStream.range(0, names.size())
            .mapToObj(i -> Sql.as(Sql.column(rows.schema().names().get(i)), names.get(i)))
            .toList(),
        rows);
  }

  Table upload(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    Query values = Sql.values(schema, rows);
    int size = Sql.compile(values, Dialect.BIGQUERY).text().getBytes(UTF_8).length;
    if (size <= MOST_CHARACTERS_INLINE) {
      return Sql.view("values", values);
    }
    if (size <= BigQueryEngine.MOST_SQL_BYTES / 2 || rows.size() == 1) {
      return materialise(values);
    }
    int half = rows.size() / 2;
    return Sql.view(
        "values",
        Sql.query(
            "SELECT * FROM {0} UNION ALL SELECT * FROM {1}",
            upload(schema, rows.subList(0, half)),
            upload(schema, rows.subList(half, rows.size()))));
  }

  Table load(Path parquet, Schema schema) {
    if (!settings.options().containsKey("scratch-dataset")) {
      throw new AssayException("A local file of this size must be loaded into BigQuery.")
          .advising(
              Remedy.Kind.SCRATCH_DATASET,
              "Name a dataset for it with --scratch-dataset; the table expires in a day.");
    }
    TableId table = newScratchTable();
    // Made first, so that it expires even if this process is killed.
    engine.execute("CREATE TABLE " + TableNames.quoted(table) + " (c0 STRING) " + expiring());
    engine
        .jobs()
        .load(
            WriteChannelConfiguration.newBuilder(table)
                .setFormatOptions(ParquetOptions.newBuilder().setEnableListInference(true).build())
                .setWriteDisposition(JobInfo.WriteDisposition.WRITE_TRUNCATE)
                .build(),
            parquet);
    List<Field> fields =
        new FoundTable(engine.jobs(), engine.jobs().metadata(table).orElseThrow()).fields();
    return scratchTable(
        table,
        schema,
        IntStream.range(0, fields.size())
            .mapToObj(i -> BigQueryValues.held(fields.get(i), schema.all().get(i).type()))
            .toList());
  }

  boolean has(String relation) {
    return scratch.containsKey(relation);
  }

  void deleteAll() {
    List.copyOf(scratch.keySet()).forEach(this::delete);
  }

  /** BigQuery removes its own temporary results, and one that cannot be deleted now expires. */
  void delete(String name) {
    TableId table = scratch.remove(name);
    try {
      if (table != null && settings.options().containsKey("scratch-dataset")) {
        engine.jobs().ask(() -> engine.jobs().client.delete(table));
      }
    } catch (EngineException e) {
      settings
          .notices()
          .accept("The scratch table " + name + " stays until it expires. " + e.getMessage());
    }
  }

  private TableId newScratchTable() {
    return TableNames.require(
        settings.options().get("scratch-dataset")
            + ".assay_"
            + UUID.randomUUID().toString().replace("-", ""),
        engine.jobs().project());
  }

  private Table scratchTable(TableId table, Schema schema, List<String> columns) {
    scratch.put(TableNames.quoted(table), table);
    return new Table(table.getTable(), schema, new Table.Stored(TableNames.quoted(table), columns));
  }

  private static String expiring() {
    long expiry = Instant.now().plus(SCRATCH_LIFE).toEpochMilli();
    return "OPTIONS (expiration_timestamp = TIMESTAMP_MILLIS(" + expiry + "))";
  }
}
