package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads through plain JDBC. */
final class JdbcRows {
  private static final int ROWS_AT_A_TIME = 2000;

  /** Makes something of the row at which a result stands. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Makes something of one column of a result, counted from 1. */
  interface ColumnReader<T> {
    T read(ResultSetMetaData columns, int position) throws SQLException;
  }

  private JdbcRows() {}

  /** A small result, whole. */
  static <T> List<T> list(Connection connection, String sql, RowReader<T> reader)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return list(statement.executeQuery(sql), reader);
    }
  }

  /** The first column of a small result. */
  static List<String> texts(Connection connection, String sql, String... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      return list(statement.executeQuery(), row -> row.getString(1));
    }
  }

  /** Runs a statement, and gives the number of rows that it changed. */
  static long execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
      return statement.getUpdateCount();
    }
  }

  /** Reads a result to its end, and closes it. */
  static <T> List<T> list(ResultSet result, RowReader<T> reader) throws SQLException {
    try (result) {
      List<T> items = new ArrayList<>();
      while (result.next()) {
        items.add(reader.read(result));
      }
      return items;
    }
  }

  /** A table's columns, as the driver describes a result that has no rows. */
  static <T> List<T> columns(Connection connection, String table, ColumnReader<T> reader)
      throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
      ResultSetMetaData described = none.getMetaData();
      List<T> columns = new ArrayList<>();
      for (int position = 1; position <= described.getColumnCount(); position++) {
        columns.add(reader.read(described, position));
      }
      return columns;
    }
  }

  static void copy(Connection connection, Selection selection, Spool spool, Vendor vendor)
      throws SQLException, IOException {
    List<DatabaseColumn> columns = selection.columns();
    StringBuilder line = new StringBuilder();
    try (PreparedStatement statement = connection.prepareStatement(selection.sql())) {
      statement.setMaxRows((int) Math.min(Integer.MAX_VALUE, selection.limit().orElse(0)));
      statement.setFetchSize(selection.limit().isPresent() ? 0 : ROWS_AT_A_TIME);
      try (ResultSet row = statement.executeQuery()) {
        while (row.next()) {
          line.setLength(0);
          line.append('0');
          for (int i = 0; i < columns.size(); i++) {
            String text = vendor.text(row, i + 2, columns.get(i));
            line.append(',');
            if (text != null) {
              line.append('"').append(text.replace("\"", "\"\"")).append('"');
            }
          }
          spool.add(line.append('\n').toString().getBytes(UTF_8));
        }
      }
    }
  }

  static @Nullable String text(ResultSet row, int position, Type type) throws SQLException {
    if (type.is(Kind.BYTES)) {
      byte[] bytes = row.getBytes(position);
      return bytes == null ? null : HexFormat.of().formatHex(bytes);
    }
    if (type.isDecimal()) {
      BigDecimal number = row.getBigDecimal(position);
      // A wide column pads its values with zeros, which would use up the digits that there are.
      return number == null
          ? null
          : type.equals(DatabaseColumn.ANY_DECIMAL) ? Values.text(number) : number.toPlainString();
    }
    if (type.is(Kind.FLOAT64)) {
      Object number = row.getObject(position);
      return number == null ? null : number.toString();
    }
    return row.getString(position);
  }

  /** A number or a date as standard SQL writes it, if it is of the column's own type. */
  static Optional<String> exactConstant(Type type, Object value) {
    if ((type.is(Kind.INT64) || type.isDecimal())
        && (value instanceof Long || value instanceof BigDecimal)) {
      return Optional.of(Values.text(value));
    }
    if (type.is(Kind.DATE) && value instanceof LocalDate) {
      return Optional.of("DATE '" + value + "'");
    }
    return (type.is(Kind.DATETIME) && value instanceof LocalDateTime)
        ? Optional.of("TIMESTAMP '" + Values.text(value).replace('T', ' ') + "'")
        : Optional.empty();
  }
}
