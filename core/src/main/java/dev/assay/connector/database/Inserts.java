package dev.assay.connector.database;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Loads rows by INSERTs of many rows each, for databases whose file loaders forgive bad values. */
final class Inserts {
  private static final int MOST_VALUES = 10_000;

  /** Well below the smallest packet that a server takes by default. */
  private static final int MOST_CHARACTERS = 1 << 20;

  private final Connection connection;
  private final String start;
  private final int width;
  private final List<@Nullable Object> values = new ArrayList<>();
  private long characters;
  private long loaded;

  private Inserts(Connection connection, String start, int width) {
    this.connection = connection;
    this.start = start;
    this.width = width;
  }

  /** {@code bound} gives the object that the driver is handed for a value. */
  static long load(
      Connection connection, String into, Query rows, Engine engine, UnaryOperator<Object> bound)
      throws SQLException {
    Inserts inserts =
        new Inserts(
            connection, "INSERT INTO " + into + " VALUES ", Sql.schemaOf(rows).columns().size());
    try {
      engine.stream(rows, row -> inserts.add(row, bound));
      inserts.send();
    } catch (Failed e) {
      throw (SQLException) requireNonNull(e.getCause());
    }
    return inserts.loaded;
  }

  private void add(Row row, UnaryOperator<Object> bound) {
    for (Object value : row.values()) {
      Object given = value == null ? null : bound.apply(value);
      values.add(given);
      characters +=
          given instanceof String text
              ? text.length()
              : given instanceof byte[] bytes ? bytes.length : 0;
    }
    if (values.size() >= MOST_VALUES || characters >= MOST_CHARACTERS) {
      send();
    }
  }

  private void send() {
    if (values.isEmpty()) {
      return;
    }
    String row = "(" + String.join(",", Collections.nCopies(width, "?")) + ")";
    String sql = start + String.join(",", Collections.nCopies(values.size() / width, row));
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.size(); i++) {
        statement.setObject(i + 1, values.get(i));
      }
      loaded += statement.executeUpdate();
      // A warning here says that a value was changed to make it fit.
      SQLWarning warning = statement.getWarnings();
      if (warning != null) {
        throw new SQLException(warning.getMessage(), "22000");
      }
    } catch (SQLException e) {
      throw new Failed(e);
    }
    values.clear();
    characters = 0;
  }

  /** Carries a failure out through the engine's callback. */
  private static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Failed(SQLException cause) {
      super(cause);
    }
  }
}
