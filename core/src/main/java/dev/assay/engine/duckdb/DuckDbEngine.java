package dev.assay.engine.duckdb;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.engine.EngineSettings;
import dev.assay.engine.FileFormat;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.ErrorMark;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** DuckDB, in this process and in memory, spilling to the scratch folder. */
public final class DuckDbEngine implements Engine {
  /** DuckDB's SQL that stops a scan, so that its source is read in full and the job runs again. */
  public static final String UNTIDY =
      "error('" + ErrorMark.ofSignal(EngineException.Failure.UNTIDY.name()) + "')";

  private static final long CELLS_PER_PAGE = 1_000_000;
  private final Database database;
  private final Statements statements;
  private final Memo memo;
  private final JavaTables javaTables = new JavaTables();
  private final AtomicInteger queries = new AtomicInteger();
  private final Consumer<Query> watcher;

  public DuckDbEngine(EngineSettings settings) {
    watcher = settings.watcher();
    database = new Database(settings);
    statements = new Statements(database);
    memo = new Memo(settings.scratch());
  }

  /**
   * Answers from a cache until {@link #dropAll}. The state names every file that queries can read
   * from here on; without one, nothing is cached.
   */
  public void useCache(Optional<Answers> answers, String state) {
    memo.use(answers, state);
  }

  /**
   * Loads the native library and the compiler beside the caller, who has other work to do first.
   */
  public static void preload() {
    Thread loader =
        new Thread(
            () -> {
              try {
                Class.forName("org.duckdb.DuckDBNative");
              } catch (ClassNotFoundException | LinkageError e) {
                /* Opening the engine reports it. */
              }
              Sql.compile(
                  Sql.query(
                      "SELECT COUNT(*), CAST(MIN(DATE '2000-01-01') AS STRING) FROM (SELECT 1 AS n) WHERE n > 0"),
                  Dialect.DUCKDB);
            });
    loader.setDaemon(true);
    loader.start();
  }

  @Override
  public boolean can(Capability capability) {
    return !EnumSet.of(Capability.OWN_TABLES, Capability.NATIVE_GOOGLESQL, Capability.INLINE_ROWS)
        .contains(capability);
  }

  @Override
  public Dialect dialect() {
    return Dialect.DUCKDB;
  }

  @Override
  public Rows query(Query query) {
    Compiled compiled = compile(query);
    Optional<String> key = memo.keyOf(compiled);
    Function<@Nullable Object[], Row> factory = Row.factory(compiled.schema());
    Optional<List<@Nullable Object[]>> known = key.flatMap(memo::rows);
    if (known.isPresent()) {
      return new Rows(compiled.schema(), known.get().stream().map(factory).toList());
    }
    List<Row> rows = new ArrayList<>();
    fetch(compiled, rows::add);
    key.ifPresent(found -> memo.remember(found, rows));
    return new Rows(compiled.schema(), rows);
  }

  /**
   * The driver's own streaming loses errors, so the result is stored, which can spill, and paged.
   */
  @Override
  public void stream(Query query, Consumer<Row> consumer) {
    Table result = materialiseInOrder(query);
    long page = Math.max(100, CELLS_PER_PAGE / result.schema().columns().size());
    Expr position = Sql.column(result.schema().name(result.schema().all().size() - 1));
    long[] seen = {0};
    for (long first = 0; first == seen[0]; first += page) {
      fetch(
          compile(
              Sql.query(
                  "SELECT * FROM {0} WHERE {1} >= {2} AND {1} < {3}",
                  result, position, first, first + page)),
          row -> {
            seen[0]++;
            consumer.accept(row);
          });
    }
    drop(result);
  }

  /**
   * The finite numbers or times of a query's one column, {@linkplain dev.assay.engine.PackedType
   * packed}. It is empty if they cannot be, or if answers are cached, which these would not be.
   */
  public Optional<long[]> packed(Query query, int mostRows) {
    Compiled compiled = compile(query);
    if (memo.keyOf(compiled).isPresent()) {
      return Optional.empty();
    }
    memo.beforeRunning(compiled);
    return statements.packed(compiled, mostRows);
  }

  /** The same engine's text for a path or other string. */
  public static String string(String text) {
    return Dialect.DUCKDB.string(text);
  }

  private void fetch(Compiled compiled, Consumer<Row> consumer) {
    memo.beforeRunning(compiled);
    statements.fetch(compiled, consumer);
  }

  /** Lets {@link #nativeQuery} call a function from text to text. */
  public void defineFunction(String name, UnaryOperator<String> body) {
    database.register(name, body);
  }

  /** Runs DuckDB's own SQL, for what only its file readers can tell. Values are the driver's. */
  public List<List<@Nullable Object>> nativeQuery(String sql) {
    return statements.nativeRows(sql);
  }

  @Override
  public Table materialise(Query query) {
    return store(query, false);
  }

  /** Stores a result with a hidden {@link Symbol#ROW} that counts in the query's order. */
  public Table materialiseInOrder(Query query) {
    return store(query, true);
  }

  /** A table of columns that Java holds, until {@link #dropAll}. Its rows come in any order. */
  public Table view(List<JavaColumn> columns, int rows) {
    database.register(javaTables);
    String relation = javaTables.add(columns, rows);
    memo.addUnsteady(relation);
    return new Table(
        JavaTables.NAME,
        new Schema(
            columns.stream().map(column -> new Column(column.name(), column.type())).toList()),
        new Table.Stored(relation, DuckDbValues.positions(columns.size())));
  }

  @Override
  public Table upload(Schema schema, List<? extends List<? extends @Nullable Object>> rows) {
    if (!DuckDbValues.canAppend(schema) || rows.isEmpty()) {
      return materialise(Sql.values(schema, rows));
    }
    Table table =
        materialise(
            Sql.values(
                new Schema(
                    schema.names().stream().map(name -> new Column(name, Type.STRING)).toList()),
                List.of()));
    memo.beforeChanging(table.name());
    statements.append(table.name(), rows);
    return materialise(DuckDbValues.ofText(table, schema));
  }

  @Override
  public void drop(Table table) {
    if (!memo.isNeededLater(table.name())) {
      statements.execute("DROP TABLE IF EXISTS " + quoted(table.name(), '"'));
    }
  }

  @Override
  public void dropAll() {
    javaTables.clear();
    List<String> tables = memo.reset();
    if (!tables.isEmpty()) {
      statements.execute(
          tables.stream().map(table -> "DROP TABLE IF EXISTS " + table).collect(joining("; ")));
    }
  }

  /** Writes a result to one local file, in the query's order, replacing it (not atomically). */
  public void export(Query query, Path file, FileFormat format) {
    String options =
        switch (format) {
          case CSV -> "FORMAT csv, HEADER true, COMPRESSION none";
          case PARQUET -> "FORMAT parquet";
          case LINES -> "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', COMPRESSION none";
        };
    String target = quoted(file.toAbsolutePath().toString(), '\'');
    Compiled compiled = compile(query);
    memo.beforeRunning(compiled);
    String names =
        compiled.schema().names().stream().map(name -> quoted(name, '"')).collect(joining(", "));
    statements.execute(
        compiled,
        "COPY (SELECT * FROM ("
            + compiled.text()
            + "\n) AS result("
            + names
            + ")) TO "
            + target
            + " ("
            + options
            + ", USE_TMP_FILE false)");
  }

  @Override
  public Optional<Table> find(String location) {
    return Optional.empty();
  }

  @Override
  public OptionalDouble progress() {
    return database.progress();
  }

  @Override
  public void cancel() {
    database.cancel();
  }

  @Override
  public int queriesRun() {
    return queries.get();
  }

  @Override
  public void close() {
    database.close();
  }

  private Table store(Query query, boolean ordered) {
    Compiled compiled = compile(query);
    List<Column> columns = new ArrayList<>(compiled.schema().columns());
    // Stored by position, so that no user's column can hide rowid.
    List<String> stored = DuckDbValues.positions(columns.size());
    String positions = String.join(", ", stored);
    String name =
        memo.create(
            compiled,
            table ->
                statements.execute(
                    compiled,
                    "CREATE TABLE " + table + "(" + positions + ") AS " + compiled.text()));
    if (ordered) {
      columns.add(new Column(compiled.schema().unused(Symbol.ROW.name()), Type.INT64, true));
      stored.add("rowid");
    }
    return new Table(name, new Schema(columns), new Table.Stored(Memo.relation(name), stored));
  }

  private Compiled compile(Query query) {
    queries.incrementAndGet();
    Compiled compiled = Sql.compile(query, Dialect.DUCKDB);
    watcher.accept(query);
    if (compiled.callsJava()) {
      database.registerJavaCall();
    }
    return compiled;
  }

  private static String quoted(String text, char quote) {
    String mark = String.valueOf(quote);
    return mark + text.replace(mark, mark + mark) + mark;
  }
}
