package dev.assay.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.api.gax.paging.Page;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.ParquetOptions;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableResult;
import com.google.cloud.bigquery.WriteChannelConfiguration;
import dev.assay.connector.TableStore;
import dev.assay.connector.TableTarget;
import dev.assay.engine.Capability;
import dev.assay.engine.EngineException;
import dev.assay.engine.EngineSettings;
import dev.assay.engine.RemoteEngine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * BigQuery. Scratch tables are its own temporary results, or expiring tables if a dataset is named
 * for them.
 */
final class BigQueryEngine implements RemoteEngine, TableStore {
  private static final int MOST_SQL_BYTES = 1_000_000;
  private static final int MOST_CHARACTERS_INLINE = 20_000;
  private static final Duration SCRATCH_LIFE = Duration.ofDays(1);

  private final EngineSettings settings;
  private final Budget budget;
  private final CloudFiles cloudFiles = new CloudFiles();
  private final AtomicInteger queries = new AtomicInteger();

  /** By the name that SQL calls them. */
  private final Map<String, TableId> scratch = new ConcurrentHashMap<>();

  private final Map<String, TableId> listable = new ConcurrentHashMap<>();
  private final Map<TableId, Long> seenModified = new ConcurrentHashMap<>();
  private volatile @Nullable Jobs jobs;

  BigQueryEngine(EngineSettings settings) {
    this.settings = settings;
    budget = new Budget(settings);
  }

  private synchronized Jobs jobsFor(String location) {
    Jobs open =
        jobs == null ? new Jobs(settings.options(), TableNames.project(location), budget) : jobs;
    jobs = open;
    return open;
  }

  private Jobs jobs() {
    return jobsFor("");
  }

  @Override
  public boolean can(Capability capability) {
    return capability == Capability.OWN_TABLES || capability == Capability.NATIVE_GOOGLESQL;
  }

  @Override
  public Dialect dialect() {
    return Dialect.BIGQUERY;
  }

  @Override
  public void stream(Query query, Consumer<Row> consumer) {
    Compiled compiled = compile(query);
    read(results(jobs().query(job(compiled.text()).build())), compiled.schema(), consumer);
  }

  @Override
  public Optional<Rows> passThrough(String script) {
    queries.incrementAndGet();
    TableResult result = results(jobs().query(job(script).build()));
    Schema schema =
        BigQueryValues.schema(
            result.getSchema() == null ? List.of() : result.getSchema().getFields());
    List<Row> rows = new ArrayList<>();
    read(result, schema, rows::add);
    return Optional.of(new Rows(schema, rows));
  }

  @Override
  public boolean samplesBlocks(Table table) {
    return table.storage() instanceof Table.Stored stored
        && listable.containsKey(stored.relation())
        && Table.stored("", table.schema(), stored.relation(), Dialect.BIGQUERY)
            .storage()
            .equals(stored);
  }

  /** Listing a table's rows is free. */
  @Override
  public Optional<Rows> peek(Table table, int most) {
    return Optional.ofNullable(
            table.storage() instanceof Table.Stored stored ? listable.get(stored.relation()) : null)
        .map(
            id -> {
              TableResult page =
                  jobs()
                      .ask(
                          () ->
                              jobs()
                                  .client
                                  .listTableData(id, BigQuery.TableDataListOption.pageSize(most)));
              return new Rows(
                  table.schema(),
                  StreamSupport.stream(page.getValues().spliterator(), false)
                      .limit(most)
                      .map(BigQueryValues.reader(table.schema()))
                      .toList());
            })
        .filter(rows -> !rows.isEmpty());
  }

  private TableResult results(Job job) {
    return jobs()
        .ask(
            () -> {
              try {
                return job.getQueryResults();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw EngineException.cancelled();
              }
            });
  }

  /** Only the lack of a token ends a result: a page may be short, or empty. */
  private void read(Page<FieldValueList> first, Schema schema, Consumer<Row> consumer) {
    Function<FieldValueList, Row> reader = BigQueryValues.reader(schema);
    for (Page<FieldValueList> page = first;
        page != null;
        page = page.hasNextPage() ? jobs().ask(page::getNextPage) : null) {
      page.getValues().forEach(cells -> consumer.accept(reader.apply(cells)));
    }
  }

  @Override
  public Table materialise(Query query) {
    Schema schema = Sql.schemaOf(query);
    Table named = Sql.view("result", query);
    String sql =
        compile(
                Sql.query(
                    "SELECT {0} FROM {1}",
                    IntStream.range(0, schema.columns().size())
                        .mapToObj(i -> Sql.as(Sql.column(schema.names().get(i)), "c" + i))
                        .toList(),
                    named))
            .text();
    TableId table;
    if (settings.options().containsKey("scratch-dataset")) {
      table = newScratchTable();
      jobs()
          .query(
              job("CREATE TABLE "
                      + TableNames.quoted(table)
                      + " OPTIONS (expiration_timestamp = TIMESTAMP_MILLIS("
                      + expiry()
                      + ")) AS\n"
                      + sql)
                  .build());
    } else {
      table =
          jobs()
              .query(job(sql).build())
              .<QueryJobConfiguration>getConfiguration()
              .getDestinationTable();
    }
    return scratchTable(
        table, schema, IntStream.range(0, schema.columns().size()).mapToObj(i -> "c" + i).toList());
  }

  @Override
  public Table upload(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    Query values = Sql.values(schema, rows);
    int size = Sql.compile(values, Dialect.BIGQUERY).text().getBytes(UTF_8).length;
    if (size <= MOST_CHARACTERS_INLINE) {
      return Sql.view("values", values);
    }
    if (size <= MOST_SQL_BYTES / 2 || rows.size() == 1) {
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

  @Override
  public Table load(Path parquet, Schema schema) {
    if (!settings.options().containsKey("scratch-dataset")) {
      throw new AssayException(
          "A local file of this size must be loaded into BigQuery. Name a dataset for it with --scratch-dataset; the table expires in a day.");
    }
    TableId table = newScratchTable();
    // Made first, so that it expires even if this process is killed.
    jobs()
        .query(
            job("CREATE TABLE "
                    + TableNames.quoted(table)
                    + " (c0 STRING) OPTIONS (expiration_timestamp = TIMESTAMP_MILLIS("
                    + expiry()
                    + "))")
                .build());
    jobs()
        .load(
            WriteChannelConfiguration.newBuilder(table)
                .setFormatOptions(ParquetOptions.newBuilder().setEnableListInference(true).build())
                .setWriteDisposition(JobInfo.WriteDisposition.WRITE_TRUNCATE)
                .build(),
            parquet);
    List<Field> fields = fieldsOf(metadata(table).orElseThrow());
    return scratchTable(
        table,
        schema,
        IntStream.range(0, fields.size())
            .mapToObj(i -> BigQueryValues.held(fields.get(i), schema.all().get(i).type()))
            .toList());
  }

  @Override
  public Optional<Table> find(String location) {
    if (location.startsWith("gs://")) {
      return Optional.of(cloudFiles.open(location, jobs()));
    }
    String project = jobsFor(location).project();
    Optional<TableId> id =
        location.startsWith("bq://")
            ? Optional.of(TableNames.require(location, project))
            : TableNames.parse(location, project);
    return id.flatMap(this::metadata)
        .map(
            table -> {
              if (table.getDefinition() instanceof StandardTableDefinition stored) {
                jobs().follow(stored.getLocation());
                listable.put(TableNames.quoted(id.get()), id.get());
              }
              seenModified.put(id.get(), requireNonNullElse(table.getLastModifiedTime(), 0L));
              List<Field> fields = fieldsOf(table);
              return new Table(
                  location,
                  BigQueryValues.schema(fields),
                  new Table.Stored(
                      TableNames.quoted(id.get()),
                      fields.stream()
                          .map(field -> BigQueryValues.held(field, BigQueryValues.type(field)))
                          .toList()));
            });
  }

  @Override
  public TableTarget target(String location) {
    return new BigQueryTarget(this, location, settings.notices());
  }

  void publish(String location, Query query, boolean asView) {
    TableId table = TableNames.require(location, jobsFor(location).project());
    Compiled compiled = compile(query);
    compiled.schema().names().stream()
        .filter(name -> !Dialect.BIGQUERY.columnName(name).equals(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new AssayException(
                  "BigQuery refuses the column name " + name + ". Add a rename step for it.");
            });
    if (asView) {
      if (scratch.keySet().stream().anyMatch(compiled.text()::contains)
          || job(compiled.text()).build().getTableDefinitions() != null) {
        throw new AssayException(
            "A BigQuery view cannot read files. Load them into tables, or write a table instead.");
      }
      jobs()
          .query(
              job("CREATE OR REPLACE VIEW " + TableNames.quoted(table) + " AS\n" + compiled.text())
                  .build());
      return;
    }
    Long seen = seenModified.remove(table);
    if (seen != null
        && metadata(table)
            .filter(now -> seen.equals(requireNonNullElse(now.getLastModifiedTime(), 0L)))
            .isEmpty()) {
      throw new AssayException(
          location + " was changed while this run read it, so nothing was written. Run it again.");
    }
    // Truncating is atomic, and keeps the table's partitioning and access rules.
    jobs()
        .query(
            job(compiled.text())
                .setDestinationTable(table)
                .setWriteDisposition(JobInfo.WriteDisposition.WRITE_TRUNCATE)
                .build());
  }

  @Override
  public Optional<Estimate> estimate(Query query) {
    long bytes =
        Jobs.bytesOf(jobs().dryRun(job(Sql.compile(query, Dialect.BIGQUERY).text()).build()));
    return Optional.of(new Estimate(bytes, budget::dollars));
  }

  @Override
  public void requireBudget(Query query, int passes) {
    budget.require(estimate(query).orElseThrow().bytes() * passes);
  }

  @Override
  public OptionalLong bytesBilled() {
    return OptionalLong.of(budget.billed());
  }

  @Override
  public void drop(Table table) {
    if (table.storage() instanceof Table.Stored stored) {
      delete(stored.relation());
    }
  }

  @Override
  public void dropAll() {
    List.copyOf(scratch.keySet()).forEach(this::delete);
  }

  /** BigQuery removes its own temporary results, and one that cannot be deleted now expires. */
  private void delete(String name) {
    TableId table = scratch.remove(name);
    try {
      if (table != null && settings.options().containsKey("scratch-dataset")) {
        jobs().ask(() -> jobs().client.delete(table));
      }
    } catch (EngineException e) {
      settings
          .notices()
          .accept("The scratch table " + name + " stays until it expires. " + e.getMessage());
    }
  }

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  @Override
  public void cancel() {
    Jobs open = jobs;
    if (open != null) {
      open.cancel();
    }
  }

  @Override
  public int queriesRun() {
    return queries.get();
  }

  @Override
  public void close() {
    dropAll();
  }

  private Compiled compile(Query query) {
    queries.incrementAndGet();
    Compiled compiled = Sql.compile(query, Dialect.BIGQUERY);
    settings.watcher().accept(query);
    return compiled;
  }

  private QueryJobConfiguration.Builder job(String sql) {
    if (sql.getBytes(UTF_8).length > MOST_SQL_BYTES) {
      throw new AssayException(
          "The job needs a query of more than 1 MB, which is BigQuery's limit. Take fewer columns or rules at a time.");
    }
    return cloudFiles.job(sql);
  }

  private Optional<com.google.cloud.bigquery.Table> metadata(TableId table) {
    return jobs().ask(() -> Optional.ofNullable(jobs().client.getTable(table)));
  }

  private static List<Field> fieldsOf(com.google.cloud.bigquery.Table table) {
    com.google.cloud.bigquery.Schema schema = table.getDefinition().getSchema();
    return schema == null ? List.of() : schema.getFields();
  }

  private TableId newScratchTable() {
    return TableNames.require(
        settings.options().get("scratch-dataset")
            + ".assay_"
            + UUID.randomUUID().toString().replace("-", ""),
        jobs().project());
  }

  private Table scratchTable(TableId table, Schema schema, List<String> columns) {
    scratch.put(TableNames.quoted(table), table);
    return new Table(table.getTable(), schema, new Table.Stored(TableNames.quoted(table), columns));
  }

  private static long expiry() {
    return Instant.now().plus(SCRATCH_LIFE).toEpochMilli();
  }
}
