package dev.assay.connector.database;

import static java.util.Objects.requireNonNullElse;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.sql.tree.Schema;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A table or view as its database spells it; the schema is empty where the database has none. */
record TableName(String schema, String name, String kind) {
  /** The tables and views that the connection can see, but for the database's own. */
  static List<TableName> list(Connection connection) throws SQLException {
    List<TableName> tables = new ArrayList<>();
    try (ResultSet found =
        connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
      while (found.next()) {
        String kind = Schema.key(String.valueOf(found.getString("TABLE_TYPE")));
        if (kind.matches("(?!system|temporary).*(table|view)")) {
          tables.add(
              new TableName(
                  requireNonNullElse(found.getString("TABLE_SCHEM"), ""),
                  found.getString("TABLE_NAME"),
                  kind.endsWith("view") ? "view" : "table"));
        }
      }
    }
    tables.sort(Comparator.comparing(TableName::toString));
    return tables;
  }

  /**
   * The table that a user's name means: with its schema or in the default one, spelt exactly or
   * else in another case.
   */
  static Optional<TableName> find(String typed, Connection connection) throws SQLException {
    List<TableName> tables = list(connection);
    String defaultSchema = requireNonNullElse(connection.getSchema(), "");
    List<Predicate<TableName>> readings =
        List.of(
            table -> table.toString().equals(typed),
            table -> table.schema.equals(defaultSchema) && table.name.equals(typed),
            table -> table.toString().equalsIgnoreCase(typed),
            table -> table.schema.equals(defaultSchema) && table.name.equalsIgnoreCase(typed));
    for (Predicate<TableName> reading : readings) {
      List<TableName> found = tables.stream().filter(reading).toList();
      if (found.size() > 1) {
        throw new AssayException(
            typed
                + " could be "
                + Figures.list(found.stream().map(TableName::toString).toList())
                + ". Spell it as the database does.");
      }
      if (found.size() == 1) {
        return Optional.of(found.get(0));
      }
    }
    return Optional.empty();
  }

  @Override
  public String toString() {
    return schema.isEmpty() ? name : schema + "." + name;
  }

  /** Where a new table of this name would go. */
  static TableName toMake(String typed, Connection connection) throws SQLException {
    int dot =
        connection.getMetaData().supportsSchemasInTableDefinitions() ? typed.indexOf('.') : -1;
    return new TableName(
        dot < 0 ? requireNonNullElse(connection.getSchema(), "") : typed.substring(0, dot),
        typed.substring(dot + 1),
        "table");
  }
}
