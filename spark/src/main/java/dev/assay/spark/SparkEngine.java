package dev.assay.spark;

import static java.util.stream.Collectors.joining;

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
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.net.URI;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Observation;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Spark, through a session of Assay's own beside the caller's. */
final class SparkEngine implements RemoteEngine, TableStore {
  /** What the generated SQL relies on, and a cluster might have set otherwise. */
  private static final Map<String, String> SETTINGS =
      Map.ofEntries(
          Map.entry("spark.sql.ansi.enabled", "true"),
          Map.entry("spark.sql.ansi.doubleQuotedIdentifiers", "false"),
          Map.entry("spark.sql.sources.partitionOverwriteMode", "STATIC"),
          Map.entry("spark.sql.caseSensitive", "false"),
          Map.entry("spark.sql.session.timeZone", "UTC"),
          Map.entry("spark.sql.datetime.java8API.enabled", "true"),
          Map.entry("spark.sql.legacy.timeParserPolicy", "CORRECTED"),
          Map.entry("spark.sql.parser.escapedStringLiterals", "false"),
          Map.entry("spark.sql.variable.substitute", "false"),
          Map.entry("spark.sql.csv.parser.columnPruning.enabled", "false"),
          Map.entry("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"),
          Map.entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
          Map.entry("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"),
          Map.entry("spark.sql.constraintPropagation.enabled", "false"));

  private static final int MOST_ROWS_INLINE = 200;

  private final SparkSession callers;
  private final SparkSession spark;
  private final EngineSettings settings;
  private final Staging staging;
  private final String id = "assay_" + UUID.randomUUID().toString().replace("-", "");
  private final AtomicInteger queries = new AtomicInteger();
  private final AtomicInteger tables = new AtomicInteger();
  private final Set<String> scratch = ConcurrentHashMap.newKeySet();
  private final SourceViews sources;

  SparkEngine(SparkSession callers, EngineSettings settings) {
    this.callers = callers;
    this.settings = settings;
    spark = callers.newSession();
    CollectionConverters.asJava(callers.conf().getAll()).entrySet().stream()
        .filter(setting -> setting.getKey().startsWith("spark.sql.catalog."))
        .forEach(setting -> spark.conf().set(setting.getKey(), setting.getValue()));
    SETTINGS.forEach(spark.conf()::set);
    // Spark's default of 200 spends a small cluster's time on empty tasks.
    if (!callers.sparkContext().getConf().contains("spark.sql.shuffle.partitions")) {
      spark
          .conf()
          .set(
              "spark.sql.shuffle.partitions",
              Math.max(2, callers.sparkContext().defaultParallelism()) * 2L);
    }
    AssayOnSpark.registerFunctions(spark);
    if (!callers.sparkContext().isLocal()) {
      Stream.of(JavaCall.class, AssayOnSpark.class)
          .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
          .filter(jar -> jar.endsWith(".jar"))
          .map(URI::create)
          .forEach(spark::addArtifact);
    }
    sources = new SourceViews(spark);
    staging = new Staging(callers, settings.scratch());
  }

  @Override
  public boolean can(Capability capability) {
    return capability == Capability.OWN_TABLES;
  }

  @Override
  public Dialect dialect() {
    return Dialect.SPARK;
  }

  @Override
  public Rows query(Query query) {
    Compiled compiled = compile(query);
    return new Rows(
        compiled.schema(),
        run(compiled, () -> spark.sql(compiled.text()).collectAsList()).stream()
            .map(reader(compiled.schema()))
            .toList());
  }

  /** The driver holds one partition at a time. */
  @Override
  public void stream(Query query, Consumer<Row> consumer) {
    Compiled compiled = compile(query);
    Function<org.apache.spark.sql.Row, Row> reader = reader(compiled.schema());
    Iterator<org.apache.spark.sql.Row> rows =
        run(compiled, () -> spark.sql(compiled.text()).toLocalIterator());
    while (run(compiled, rows::hasNext)) {
      consumer.accept(reader.apply(rows.next()));
    }
  }

  @Override
  public Table materialise(Query query) {
    Compiled compiled = compile(query);
    String name = newName();
    scratch.add(name);
    return run(
        compiled,
        () -> {
          Dataset<?> rows =
              spark.sql(compiled.text()).toDF(positions(compiled.schema()).toArray(String[]::new));
          return register(name, compiled.schema(), stage(rows, staging.path(name)));
        });
  }

  /** Where each worker has a disk of its own, Spark would lose the rows without a word. */
  private Dataset<?> stage(Dataset<?> rows, String path) {
    boolean doubtful = !spark.sparkContext().isLocal() && staging.isOnOwnDisk();
    Observation written = new Observation();
    (doubtful ? rows.observe(written, functions.count(functions.lit(1)).as("n")) : rows)
        .write()
        .parquet(path);
    Dataset<?> stored = spark.read().schema(rows.schema()).parquet(path);
    try {
      if (doubtful
          && written.getAsJava().get("n") instanceof Long count
          && count != stored.count()) {
        throw staging.notShared();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssayException("The job was interrupted.", e);
    }
    return stored;
  }

  @Override
  public Table upload(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    if (rows.size() <= MOST_ROWS_INLINE
        || !schema.columns().stream()
            .allMatch(column -> column.type().isOrderable() && !column.type().is(Kind.BYTES))) {
      return Sql.view(newName(), Sql.values(schema, rows));
    }
    String name = newName();
    scratch.add(name);
    StructType texts =
        StructType.fromDDL(
            positions(schema).stream().map(column -> column + " STRING").collect(joining(", ")));
    List<org.apache.spark.sql.Row> cells =
        rows.stream()
            .map(
                row ->
                    org.apache.spark.sql.RowFactory.create(
                        row.stream()
                            .map(value -> value == null ? null : Values.text(value))
                            .toArray()))
            .toList();
    return run(() -> register(name, schema, typed(spark.createDataFrame(cells, texts), schema)));
  }

  @Override
  public Table load(Path parquet, Schema schema) {
    String name = newName();
    scratch.add(name);
    staging.copy(parquet.toUri(), name);
    return run(
        () -> register(name, schema, typed(spark.read().parquet(staging.path(name)), schema)));
  }

  @Override
  public Optional<Table> find(String location) {
    return run(
        () ->
            SparkSources.find(location.contains("://") ? spark : callers, location)
                .map(rows -> sources.add(newName(), location, rows)));
  }

  @Override
  public boolean needsNoCopy(Table table) {
    return sources.isColumnar(table);
  }

  @Override
  public TableTarget target(String location) {
    if (!SparkSources.isTableName(location)) {
      throw new AssayException(
          location + " is not the name of a Spark table. Write database.table.");
    }
    // The name must mean here what it means to the caller.
    run(
        () -> {
          spark.catalog().setCurrentCatalog(callers.catalog().currentCatalog());
          if (!callers.catalog().currentDatabase().isEmpty()) {
            spark.catalog().setCurrentDatabase(callers.catalog().currentDatabase());
          }
          return true;
        });
    return new SparkTarget(this, new SparkTable(spark, location), callers, settings.notices());
  }

  /** Stores a query's rows under their own names. */
  Dataset<org.apache.spark.sql.Row> stored(Query query) {
    Table rows = materialise(query);
    return run(() -> spark.table(rows.name()).toDF(rows.schema().names().toArray(String[]::new)));
  }

  String viewStatement(String view, Query query) {
    return sources.viewStatement(view, compile(query));
  }

  @Override
  public void drop(Table table) {
    if (scratch.remove(table.name())) {
      remove(table.name());
    }
  }

  @Override
  public void dropAll() {
    List.copyOf(scratch).forEach(this::remove);
    scratch.clear();
  }

  private void remove(String name) {
    spark.catalog().dropTempView(name);
    staging.remove(name);
  }

  @Override
  public Optional<Rows> passThrough(String script) {
    return Optional.empty();
  }

  @Override
  public Optional<Estimate> estimate(Query query) {
    return Optional.empty();
  }

  @Override
  public void requireBudget(Query query, int passes) {
    /* Spark bills nothing. */
  }

  @Override
  public OptionalLong bytesBilled() {
    return OptionalLong.empty();
  }

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  @Override
  public void cancel() {
    spark.sparkContext().cancelJobsWithTag(id);
  }

  @Override
  public int queriesRun() {
    return queries.get();
  }

  @Override
  public void close() {
    sources.close();
    staging.close();
  }

  private <T> T run(Compiled query, Supplier<T> work) {
    return EngineException.placing(query, () -> run(work));
  }

  private Compiled compile(Query query) {
    queries.incrementAndGet();
    Compiled compiled = Sql.compile(query, Dialect.SPARK);
    settings.watcher().accept(query);
    return compiled;
  }

  /** No name is the start of another. */
  private String newName() {
    return id + "_" + tables.incrementAndGet() + "_rows";
  }

  private static Table register(String name, Schema schema, Dataset<?> rows) {
    rows.createOrReplaceTempView(name);
    return new Table(name, schema, new Table.Stored(name, positions(schema)));
  }

  private static Dataset<?> typed(Dataset<?> rows, Schema schema) {
    return rows.selectExpr(
        IntStream.range(0, schema.all().size())
            .mapToObj(
                i ->
                    "CAST(c"
                        + i
                        + " AS "
                        + Dialect.SPARK.typeName(schema.all().get(i).type())
                        + ") AS c"
                        + i)
            .toArray(String[]::new));
  }

  private static List<String> positions(Schema schema) {
    return IntStream.range(0, schema.all().size()).mapToObj(i -> "c" + i).toList();
  }

  private static Function<org.apache.spark.sql.Row, Row> reader(Schema schema) {
    Function<@Nullable Object[], Row> rows = Row.factory(schema);
    List<Column> columns = schema.columns();
    return row -> {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = SparkValues.value(row.get(i), columns.get(i).type());
      }
      return rows.apply(values);
    };
  }

  <T> T run(Supplier<T> work) {
    spark.sparkContext().addJobTag(id);
    try {
      return work.get();
    } catch (AssayException e) {
      throw e;
    } catch (Exception e) {
      throw SparkErrors.explain(e);
    } finally {
      spark.sparkContext().removeJobTag(id);
    }
  }
}
