package dev.assay.engine.duckdb;

import dev.assay.engine.EngineException;
import dev.assay.engine.EngineSettings;
import dev.assay.error.AssayException;
import dev.assay.sql.runtime.JavaCall;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.UnaryOperator;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** One in-memory DuckDB database, with a connection for each statement that is running. */
final class Database implements AutoCloseable {
  /** The optimizer that makes a join of a long IN, after which rows come in any order. */
  static final String LOSES_ORDER = "in_clause";

  /** The rest of the process's memory is the JVM's, and what DuckDB does not account for. */
  private static final int MEMORY_PERCENT = 60;

  /** DuckDB sets 128 KB aside for each column that it loads, which few rows leave untouched. */
  private static final int WIDE_MEMORY_PERCENT = 80;

  /** Work on a connection, through a statement that can be watched and cancelled. */
  interface Work<T> {
    T run(DuckDBConnection connection, Statement statement) throws SQLException;
  }

  private final OptionalLong memory;
  private final DuckDBConnection root;
  private final Deque<DuckDBConnection> idle = new ConcurrentLinkedDeque<>();
  private final Set<DuckDBPreparedStatement> running = ConcurrentHashMap.newKeySet();

  private final Set<String> ownFunctions = new HashSet<>();
  private boolean registered;
  private boolean readsJavaTables;

  Database(EngineSettings settings) {
    Properties properties = new Properties();
    properties.setProperty("autoinstall_known_extensions", "false");
    properties.setProperty("autoload_known_extensions", "false");
    properties.setProperty("enable_external_file_cache", "false");
    properties.setProperty("disabled_optimizers", LOSES_ORDER);
    properties.setProperty("temp_directory", settings.scratch().resolve("spill").toString());
    memory = settings.memory();
    properties.setProperty("memory_limit", memoryLimit(MEMORY_PERCENT));

    try {
      root = DuckDBConnection.newConnection("jdbc:duckdb:", false, null, properties);
      idle.push(prepared(root));
    } catch (SQLException | LinkageError e) {
      throw new AssayException("The embedded engine did not start: " + e, e);
    }
  }

  /** Lets DuckDB have more of the memory from now on, for a table of thousands of columns. */
  void makeRoomForWideTables() {
    run(
        (connection, statement) ->
            statement.execute("SET memory_limit = '" + memoryLimit(WIDE_MEMORY_PERCENT) + "'"));
  }

  private String memoryLimit(int percent) {
    return memory.isPresent() ? memory.getAsLong() / 100 * percent + "B" : percent + "%";
  }

  /** Makes the functions that are written in Java callable, on first need. */
  synchronized void registerJavaCall() {
    if (registered) {
      return;
    }
    Class<?>[] texts = new Class<?>[1 + JavaCall.MOST_ARGUMENTS];
    Arrays.fill(texts, String.class);
    run(
        (connection, statement) -> {
          try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
            return builder
                .withName(JavaCall.NAME)
                .withParameters(texts)
                .withReturnType(String.class)
                .withVectorizedFunction(Database::callJava)
                .register(connection);
          }
        });
    registered = true;
  }

  /** Lets queries read the tables that Java holds, on first need. */
  synchronized void register(JavaTables tables) {
    if (readsJavaTables) {
      return;
    }
    run(
        (connection, statement) -> {
          try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
            return builder
                .withName(JavaTables.NAME)
                .withParameter(Long.class)
                .withProjectionPushdown()
                .withFunction(tables)
                .register(connection);
          }
        });
    readsJavaTables = true;
  }

  /** Makes a function from text to text callable. A name keeps the body that it was first given. */
  synchronized void register(String name, UnaryOperator<String> body) {
    if (!ownFunctions.add(name)) {
      return;
    }
    run(
        (connection, statement) -> {
          try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
            return builder
                .withName(name)
                .withParameters(String.class)
                .withReturnType(String.class)
                .withFunction((@Nullable String text) -> text == null ? null : body.apply(text))
                .register(connection);
          }
        });
  }

  private static void callJava(DuckDBDataChunkReader input, DuckDBWritableVector output) {

    JavaCall call = JavaCall.of(input.vector(0).getString(0));
    @Nullable String[] texts = new String[call.arity()];
    for (int row = 0; row < input.rowCount(); row++) {
      for (int i = 0; i < texts.length; i++) {
        texts[i] = input.vector(i + 1L).getString(row);
      }
      String result = call.apply(texts);
      if (result == null) {
        output.setNull(row);
      } else {
        output.setString(row, result);
      }
    }
  }

  <T> T run(Work<T> work) {
    try {
      // The latest connection is taken first, so one thread keeps seeing its temporary tables.
      DuckDBConnection connection = idle.poll();
      if (connection == null) {
        connection = prepared(root.duplicate());
      }
      try (DuckDBPreparedStatement statement = new DuckDBPreparedStatement(connection)) {
        running.add(statement);
        try {
          return work.run(connection, statement);
        } finally {
          running.remove(statement);
        }
      } finally {
        idle.push(connection);
      }
    } catch (SQLException e) {
      throw DuckDbErrors.explain(e);
    }
  }

  OptionalDouble progress() {
    for (DuckDBPreparedStatement statement : running) {
      try {
        double percent = statement.getQueryProgress().getPercentage();
        if (percent >= 0) {
          return OptionalDouble.of(Math.min(1, percent / 100));
        }
      } catch (SQLException e) {
        // The statement has just finished.
      }
    }
    return OptionalDouble.empty();
  }

  void cancel() {
    for (DuckDBPreparedStatement statement : running) {
      try {
        statement.cancel();
      } catch (SQLException e) {
        // The statement has just finished.
      }
    }
  }

  @Override
  public void close() {
    cancel();
    try {
      for (DuckDBConnection connection : idle) {
        connection.close();
      }
      root.close();
    } catch (SQLException e) {
      throw new EngineException(
          EngineException.Failure.OTHER, "The embedded engine did not close.", e);
    }
  }

  private static DuckDBConnection prepared(DuckDBConnection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // With delim_join_as_cte, planning takes hours for a few dozen correlated subqueries.
      statement.execute(
          "SET delim_join_as_cte = false; SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; SET enable_progress_bar_print = false;"
              + " SET enable_progress_bar = true; SET progress_bar_time = 0");
    }
    return connection;
  }
}
