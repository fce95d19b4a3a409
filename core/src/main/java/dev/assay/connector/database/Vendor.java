package dev.assay.connector.database;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One database, with what its make does in its own way. The defaults are plain JDBC. */
interface Vendor {
  /** Such as PostgreSQL. */
  String product();

  /** A connection in a transaction that cannot write, and that sees the data of one moment. */
  Connection openSnapshot() throws SQLException;

  /** The columns of a table, in order. */
  List<DatabaseColumn> columns(Connection connection, TableName table) throws SQLException;

  default String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  default String quoted(TableName table) {
    return (table.schema().isEmpty() ? "" : quoted(table.schema()) + ".") + quoted(table.name());
  }

  /** What follows FROM, such that every choice of columns gives the rows in one order. */
  default String scan(Connection connection, TableName table) throws SQLException {
    return quoted(table);
  }

  /**
   * The constant in this database's SQL, if comparing the column with it there means just what it
   * means in GoogleSQL.
   */
  Optional<String> constant(DatabaseColumn column, Object value);

  /** Writes the rows of a selection to the spool. */
  default void fetch(Connection connection, Selection selection, Spool spool)
      throws SQLException, IOException {
    JdbcRows.copy(connection, selection, spool, this);
  }

  /** A cell as the text from which the embedded engine makes a value of the column's type. */
  default @Nullable String text(ResultSet row, int position, DatabaseColumn column)
      throws SQLException {
    return JdbcRows.text(row, position, column.type());
  }

  /** The values that a column of an enumerated type can hold; otherwise none. */
  default List<String> allowedValues(Connection connection, TableName table, DatabaseColumn column)
      throws SQLException {
    return List.of();
  }

  /** The indexes that hold only some rows, where the driver does not say so. */
  default Set<String> partialIndexes(Connection connection, TableName table) throws SQLException {
    return Set.of();
  }

  /** Interrupts the statement that is running. Any thread may call it. */
  default void interrupt(Connection connection) throws SQLException {
    connection.abort(Runnable::run);
  }
}
