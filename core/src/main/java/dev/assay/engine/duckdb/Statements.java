package dev.assay.engine.duckdb;

import dev.assay.engine.EngineException;
import dev.assay.engine.Row;
import dev.assay.sql.Compiled;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Runs SQL text through the driver, and reads its results. With ASSAY_TRACE set, it times each. */
final class Statements {
  private static final boolean TRACING = System.getenv("ASSAY_TRACE") != null;
  private static final int WIDE = 1000;
  private static final int VERY_WIDE = 5000;

  private final Database database;

  Statements(Database database) {
    this.database = database;
  }

  void fetch(Compiled compiled, Consumer<Row> consumer) {
    List<Column> columns = compiled.schema().columns();
    long started = System.nanoTime();
    Function<@Nullable Object[], Row> rows = Row.factory(compiled.schema());
    EngineException.placing(
        compiled,
        () ->
            database.run(
                (connection, statement) -> {
                  try (ResultSet result = statement.executeQuery(DuckDbValues.readable(compiled))) {
                    while (result.next()) {
                      @Nullable Object[] values = new Object[columns.size()];
                      for (int i = 0; i < values.length; i++) {
                        values[i] = DuckDbValues.read(result, i + 1, columns.get(i).type());
                      }
                      consumer.accept(rows.apply(values));
                    }
                  }
                  return true;
                }));
    trace(started, compiled.text());
  }

  Optional<long[]> packed(Compiled compiled, int mostRows) {
    Type type = compiled.schema().columns().get(0).type();
    long started = System.nanoTime();
    Optional<long[]> values =
        database.run(
            (connection, statement) -> PackedFetch.of(statement, compiled.text(), type, mostRows));
    trace(started, compiled.text());
    return values;
  }

  /** The rows as the driver gives them; none for a statement without a result. */
  List<List<@Nullable Object>> nativeRows(String sql) {
    return database.run(
        (connection, statement) -> {
          List<List<@Nullable Object>> rows = new ArrayList<>();
          if (statement.execute(sql)) {
            try (ResultSet result = statement.getResultSet()) {
              int width = result.getMetaData().getColumnCount();
              while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(width);
                for (int i = 1; i <= width; i++) {
                  row.add(result.getObject(i));
                }
                rows.add(row);
              }
            }
          }
          return rows;
        });
  }

  /** Adds rows to a table whose columns are all text. */
  void append(String table, List<? extends List<? extends @Nullable Object>> rows) {
    database.run(
        (connection, statement) -> {
          try (DuckDBAppender appender =
              connection.createAppender(DuckDBConnection.DEFAULT_SCHEMA, table)) {
            for (List<? extends @Nullable Object> row : rows) {
              DuckDbValues.append(appender, row);
            }
          }
          return true;
        });
  }

  /** Runs a statement that is made of a query, whose errors then get their place. */
  void execute(Compiled query, String sql) {
    EngineException.placing(
        query,
        () -> {
          if (query.schema().all().size() > VERY_WIDE) {
            database.makeRoomForWideTables();
          }
          // A narrow result may be made of many columns, as a digest of rows is.
          if (query.schema().all().size() > WIDE
              || query.tables().stream().anyMatch(table -> table.schema().all().size() > WIDE)) {
            executeWide(sql);
          } else {
            execute(sql);
          }
          return true;
        });
  }

  /** DuckDB's search for common subexpressions grows with the square of a projection's width. */
  private void executeWide(String sql) {
    execute("SET disabled_optimizers = 'common_subexpressions," + Database.LOSES_ORDER + "'");
    try {
      execute(sql);
    } finally {
      execute("SET disabled_optimizers = '" + Database.LOSES_ORDER + "'");
    }
  }

  void execute(String sql) {
    long started = System.nanoTime();
    database.run((connection, statement) -> statement.execute(sql));
    trace(started, sql);
  }

  private static void trace(long started, String sql) {
    if (TRACING) {
      System.err.println(
          "-- at "
              + java.lang.management.ManagementFactory.getRuntimeMXBean().getUptime()
              + " ms, took "
              + (System.nanoTime() - started) / 1_000_000
              + " ms: "
              + sql.replace('\n', ' '));
    }
  }
}
