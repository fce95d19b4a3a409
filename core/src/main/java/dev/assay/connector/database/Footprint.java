package dev.assay.connector.database;

import dev.assay.source.Locations;
import dev.assay.sql.tree.Schema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where the rows of a table or view are kept, in names that are the same through every address and
 * driver.
 *
 * @param server the same for all connections that can reach these names, and for no other
 * @param tables itself, and the tables behind its views or among its partitions
 * @param hidden a view or table among them whose definition the user may not see
 */
record Footprint(String server, String name, Set<String> tables, Optional<String> hidden) {
  private static final String BEHIND_IN_POSTGRES =
      """
      WITH RECURSIVE used(id) AS (
        SELECT ?::regclass::oid
        UNION SELECT child FROM used JOIN (
          SELECT ev_class, refobjid FROM pg_rewrite r
            JOIN pg_depend ON objid = r.oid AND classid = 'pg_rewrite'::regclass
              AND refclassid = 'pg_class'::regclass
            WHERE ev_type = '1'
          UNION ALL SELECT inhparent, inhrelid FROM pg_inherits) AS link(parent, child) ON parent = used.id)
      SELECT nspname || '.' || relname FROM used
        JOIN pg_class c ON c.oid = used.id JOIN pg_namespace n ON n.oid = relnamespace
      """;

  /** Of a table of which nothing is known but its name. */
  static Footprint alone(String server, String name) {
    return new Footprint(server, name, Set.of(name), Optional.empty());
  }

  /** The make is the connection's own word, since a jdbc: address can lead to any of them. */
  static Footprint of(String typed, Vendor vendor, Connection connection) throws SQLException {
    Optional<TableName> found = TableName.find(typed, connection);
    // A table that is yet to be made will be found in any case of letters.
    String name =
        found.isPresent()
            ? found.get().toString()
            : Schema.key(TableName.toMake(typed, connection).toString());
    Optional<String> quoted = found.map(vendor::quoted);
    return switch (connection.getMetaData().getDatabaseProductName()) {
      case "PostgreSQL" -> inPostgres(connection, name, quoted);
      case "MySQL", "MariaDB" -> MySqlViews.footprint(connection, name);
      case "SQLite" -> inSqlite(connection, name, quoted);
      default -> alone(connection.getMetaData().getURL(), name);
    };
  }

  private static Footprint inPostgres(Connection connection, String name, Optional<String> quoted)
      throws SQLException {
    String server =
        JdbcRows.texts(
                connection,
                "SELECT concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()), current_database())")
            .get(0);
    return quoted.isEmpty()
        ? alone(server, name)
        : over(server, name, JdbcRows.texts(connection, BEHIND_IN_POSTGRES, quoted.get()));
  }

  /** SQLite keeps no list of what a view reads, but a query's program opens each by its page. */
  private static Footprint inSqlite(Connection connection, String name, Optional<String> quoted)
      throws SQLException {
    String file =
        JdbcRows.texts(connection, "SELECT file FROM pragma_database_list WHERE name = 'main'")
            .get(0);
    String server = Locations.real(Path.of(file)).toString();
    if (quoted.isEmpty()) {
      return alone(server, name);
    }
    List<String> pages =
        JdbcRows.list(
            connection,
            "EXPLAIN SELECT * FROM " + quoted.get(),
            row ->
                row.getString("opcode").matches("OpenRead|ReopenIdx")
                    ? row.getString("p2")
                    : "NULL");
    String owners =
        "SELECT tbl_name FROM sqlite_master WHERE rootpage IN (" + String.join(", ", pages) + ")";
    return over(server, name, JdbcRows.texts(connection, owners));
  }

  private static Footprint over(String server, String name, Collection<String> tables) {
    return new Footprint(server, name, Set.copyOf(tables), Optional.empty());
  }

  boolean isSame(Footprint other) {
    return server.equals(other.server) && name.equals(other.name);
  }

  boolean sharesRows(Footprint other) {
    return server.equals(other.server) && tables.stream().anyMatch(other.tables::contains);
  }
}
