package dev.assay.connector.database;

import static java.util.stream.Collectors.joining;

import dev.assay.session.Session;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** A database that Assay can also write. */
interface WritableVendor extends Vendor {
  /** A connection in a transaction that can write, and that sees what others have committed. */
  Connection openTransaction() throws SQLException;

  /**
   * Whether one writer at a time has the whole database, so that its tables share a transaction.
   */
  default boolean locksWholeDatabase() {
    return false;
  }

  /** Whether CREATE and ALTER can be rolled back. */
  default boolean hasTransactionalDefinitions() {
    return true;
  }

  /** Waits until no other run writes the table of this name, which need not exist. */
  void awaitTurn(Connection connection, TableName table) throws SQLException;

  /**
   * Keeps other programs from changing a table that exists, and refuses one that is unsafe to
   * write.
   */
  void hold(Connection connection, TableName table) throws SQLException;

  /** How a new column of this type is declared; empty if the database has no type that holds it. */
  Optional<String> declaration(Type type);

  /** What the column would change in a value, without an error, although its type is right. */
  List<ColumnLimit> limits(DatabaseColumn column);

  /** The limits of a column as {@link #declaration} makes it. */
  default List<ColumnLimit> limitsOfNew(Column column) {
    return List.of();
  }

  /**
   * Adds the rows of a query, in order, to a table and its listed columns, and says how many there
   * were.
   */
  long load(Connection connection, String into, Query rows, Session session)
      throws SQLException, IOException;

  /** A format for the condition that one column of t is exactly that of s, or both are NULL. */
  String sameKey();

  default String match(List<DatabaseColumn> key) {
    return each(key.stream().map(DatabaseColumn::name).toList(), sameKey(), " AND ");
  }

  /** A statement that sets these columns of t from the row of s that has exactly its key. */
  default String update(
      String table, String staged, List<String> columns, List<DatabaseColumn> key) {
    return "UPDATE "
        + table
        + " AS t SET "
        + each(columns, "%1$s = s.%1$s", ", ")
        + " FROM "
        + staged
        + " AS s WHERE "
        + match(key);
  }

  /**
   * What follows the name of a new temporary table, if it needs an index to be found by its key.
   */
  default String stagingIndex(List<DatabaseColumn> key) {
    return "";
  }

  /** A format filled with each quoted name in turn. */
  default String each(List<String> names, String format, String separator) {
    return names.stream().map(name -> format.formatted(quoted(name))).collect(joining(separator));
  }
}
