package dev.assay.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.gax.paging.Page;
import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableResult;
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
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** BigQuery, through Google's client. */
final class BigQueryEngine implements RemoteEngine, TableStore {
  static final int MOST_SQL_BYTES = 1_000_000;

  private final EngineSettings settings;
  private final Budget budget;
  private final CloudFiles cloudFiles = new CloudFiles();
  private final AtomicInteger queries = new AtomicInteger();
  private final ScratchTables scratch;

  /** The tables, as opposed to views, by what a query reads of them. */
  private final Map<Table.Storage, FoundTable> found = new ConcurrentHashMap<>();

  private volatile @Nullable BigQueryJobs jobs;

  BigQueryEngine(EngineSettings settings) {
    this.settings = settings;
    budget = new Budget(settings);
    scratch = new ScratchTables(this, settings);
  }

  private synchronized BigQueryJobs jobsFor(String location) {
    BigQueryJobs open =
        jobs == null
            ? new BigQueryJobs(settings.options(), TableNames.project(location), budget)
            : jobs;
    jobs = open;
    return open;
  }

  BigQueryJobs jobs() {
    return jobsFor("");
  }

  @Override
  public boolean can(Capability capability) {
    return EnumSet.of(
            Capability.OWN_TABLES,
            Capability.NATIVE_GOOGLESQL,
            Capability.CHEAP_GROUPINGS,
            Capability.TIME_OF_DAY,
            Capability.INLINE_ROWS)
        .contains(capability);
  }

  @Override
  public Dialect dialect() {
    return Dialect.BIGQUERY;
  }

  @Override
  public void stream(Query query, Consumer<Row> consumer) {
    read(results(submit(query, sql -> sql)), Sql.schemaOf(query), consumer);
  }

  /** Runs a statement that is made of a query's text. A query that is too complex is split. */
  Job submit(Query query, UnaryOperator<String> statement) {
    return submit(query, whole -> whole, statement);
  }

  /** {@code finish} is applied to the query after any split. */
  Job submit(Query query, UnaryOperator<Query> finish, UnaryOperator<String> statement) {
    try {
      Compiled compiled = compile(finish.apply(query));
      QueryJobConfiguration job = job(statement.apply(compiled.text()), relations(compiled));
      return EngineException.placing(compiled, () -> jobs().query(job));
    } catch (QueryTooComplex e) {
      return submit(new QuerySplitter(this).simpler(query).orElseThrow(() -> e), finish, statement);
    }
  }

  Job execute(String statement) {
    return jobs().query(job(statement, Set.of()));
  }

  @Override
  public Optional<Rows> passThrough(String script) {
    queries.incrementAndGet();
    TableResult result = results(execute(script));
    Schema schema =
        BigQueryValues.schema(
            result.getSchema() == null ? List.of() : result.getSchema().getFields());
    List<Row> rows = new ArrayList<>();
    read(result, schema, rows::add);
    return Optional.of(new Rows(schema, rows));
  }

  @Override
  public boolean samplesBlocks(Table table) {
    return Optional.ofNullable(found.get(table.storage()))
        .filter(FoundTable::canBeSampled)
        .isPresent();
  }

  @Override
  public Optional<Rows> peek(Table table, int most) {
    return Optional.ofNullable(found.get(table.storage())).flatMap(own -> own.firstRows(most));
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
    return scratch.materialise(query);
  }

  @Override
  public Table upload(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    return scratch.upload(schema, rows);
  }

  @Override
  public Table load(Path parquet, Schema schema) {
    return scratch.load(parquet, schema);
  }

  @Override
  public Optional<Table> find(String location) {
    if (location.startsWith("gs://")) {
      return Optional.of(cloudFiles.open(location, jobs(), this));
    }
    String project = jobsFor(location).project();
    Optional<TableId> id =
        location.startsWith("bq://")
            ? Optional.of(TableNames.require(location, project))
            : TableNames.parse(location, project);
    return id.flatMap(this::find).map(table -> table.table(location));
  }

  Optional<FoundTable> find(TableId id) {
    Optional<FoundTable> table =
        jobs().metadata(id).map(metadata -> new FoundTable(jobs(), metadata));
    table.ifPresent(own -> jobs().follow(own.location()));
    table.filter(FoundTable::isStored).ifPresent(own -> found.put(own.table("").storage(), own));
    return table;
  }

  @Override
  public TableTarget target(String location) {
    TableId table = TableNames.require(location, jobsFor(location).project());
    return new BigQueryTarget(this, table, location, settings.notices());
  }

  /** The text of a query that is to outlast this command. */
  String lasting(Query query) {
    Compiled compiled = compile(query);
    if (relations(compiled).stream().anyMatch(each -> scratch.has(each) || cloudFiles.has(each))) {
      throw new AssayException(
          "A BigQuery view cannot read files. Load them into tables, or write a table instead.");
    }
    return compiled.text();
  }

  @Override
  public Optional<Estimate> estimate(Query query) {
    Compiled compiled = Sql.compile(query, Dialect.BIGQUERY);
    long bytes;
    try {
      bytes = jobs().quote(job(compiled.text(), relations(compiled))).bytes();
    } catch (QueryTooComplex e) {
      // A plain scan of each table costs no less.
      bytes =
          compiled.tables().stream()
              .distinct()
              .mapToLong(
                  table -> estimate(Sql.query("SELECT * FROM {0}", table)).orElseThrow().bytes())
              .sum();
    }
    return Optional.of(new Estimate(bytes, budget::dollars));
  }

  @Override
  public void requireBudget(Query query, int passes) {
    budget.expect(estimate(query).orElseThrow().bytes() * passes);
  }

  @Override
  public OptionalLong bytesBilled() {
    return budget.billed();
  }

  @Override
  public void drop(Table table) {
    if (table.storage() instanceof Table.Stored stored) {
      scratch.delete(stored.relation());
    }
  }

  @Override
  public void dropAll() {
    budget.forgetExpected();
    scratch.deleteAll();
  }

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  @Override
  public void cancel() {
    BigQueryJobs open = jobs;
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

  private static Set<String> relations(Compiled compiled) {
    return compiled.tables().stream()
        .map(table -> ((Table.Stored) table.storage()).relation())
        .collect(Collectors.toSet());
  }

  private QueryJobConfiguration job(String sql, Set<String> scanned) {
    if (sql.getBytes(UTF_8).length > MOST_SQL_BYTES) {
      throw new AssayException(
          "The job needs a query of more than 1 MB, which is BigQuery's limit. Take fewer columns or rules at a time.");
    }
    return cloudFiles.job(sql, scanned).build();
  }
}
