package dev.assay.connector.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds the tables behind a view of MySQL or MariaDB. MariaDB keeps no list of them, but both store
 * a view in a form of their own, which names each table in full after its keyword.
 */
final class MySqlViews {
  private static final String NAME = "`((?:[^`]|``)++)`";

  /** Texts and other names are matched too, so that nothing inside them is taken for a table. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?is)(?:from|join) \\(*+%1$s\\.%1$s(?!\\.)|'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`"
              .formatted(NAME));

  private static final String DEFINITION =
      """
      SELECT IF(table_type = 'VIEW', (SELECT IFNULL(MAX(view_definition), '') FROM information_schema.views
        WHERE table_schema = ? AND table_name = ?), 'table')
      FROM information_schema.tables WHERE table_schema = ? AND table_name = ?""";

  private final Connection connection;
  private final Set<String> tables = new HashSet<>();
  private Optional<String> hidden = Optional.empty();

  private MySqlViews(Connection connection) {
    this.connection = connection;
  }

  static Footprint footprint(Connection connection, String table) throws SQLException {
    String server =
        JdbcRows.texts(connection, "SELECT CONCAT_WS(' ', @@hostname, @@port, @@datadir)").get(0);
    String database = connection.getCatalog();
    MySqlViews walk = new MySqlViews(connection);
    walk.visit(database, table);
    return new Footprint(server, database + "." + table, Set.copyOf(walk.tables), walk.hidden);
  }

  private void visit(String database, String table) throws SQLException {
    if (!tables.add(database + "." + table)) {
      return;
    }
    List<String> found = JdbcRows.texts(connection, DEFINITION, database, table, database, table);
    // What a view names but the user cannot see may be another view.
    if (found.isEmpty() ? tables.size() > 1 && isVisible(database) : found.get(0).isEmpty()) {
      hidden = Optional.of(database + "." + table);
    }
    for (MatchResult token : TOKEN.matcher(String.join(" ", found)).results().toList()) {
      if (token.group(1) != null) {
        visit(token.group(1).replace("``", "`"), token.group(2).replace("``", "`"));
      }
    }
  }

  /** In {@code extract(year from `t`.`day`)} the first name is no database. */
  private boolean isVisible(String database) throws SQLException {
    String query = "SELECT schema_name FROM information_schema.schemata WHERE schema_name = ?";
    return !JdbcRows.texts(connection, query, database).isEmpty();
  }
}
