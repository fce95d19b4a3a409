package dev.assay.connector.database;

import static java.util.Objects.requireNonNullElse;

import dev.assay.source.Constraints;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Schema;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's keys and constraints, as JDBC describes them. */
final class TableDefinition {
  private final Connection connection;
  private final Vendor vendor;
  private final TableName table;
  private final DatabaseMetaData described;
  private final @Nullable String catalog;
  private final @Nullable String schema;

  private record IndexPart(String index, @Nullable String column, boolean partial) {}

  private record ReferencePart(
      @Nullable String name, int position, String column, TableName other, String theirs) {}

  TableDefinition(Connection connection, Vendor vendor, TableName table) throws SQLException {
    this.connection = connection;
    this.vendor = vendor;
    this.table = table;
    described = connection.getMetaData();
    catalog = connection.getCatalog();
    schema = table.schema().isEmpty() ? null : table.schema();
  }

  Constraints constraints(SourceSpec spec, List<DatabaseColumn> columns) throws SQLException {
    List<String> key = key();
    Map<String, List<String>> allowed = new LinkedHashMap<>();
    for (DatabaseColumn column : columns) {
      List<String> values = vendor.allowedValues(connection, table, column);
      if (!values.isEmpty()) {
        allowed.put(column.name(), values);
      }
    }
    Set<String> names = columns.stream().map(DatabaseColumn::name).collect(Collectors.toSet());
    return new Constraints(
        key,
        columns(row -> row.getInt("NULLABLE") == DatabaseMetaData.columnNoNulls),
        unique().stream()
            .filter(set -> names.containsAll(set) && !Set.copyOf(set).equals(Set.copyOf(key)))
            .toList(),
        references(spec),
        allowed);
  }

  /** The columns of the primary key, in its order. */
  List<String> key() throws SQLException {
    return JdbcRows.list(
            described.getPrimaryKeys(catalog, schema, table.name()),
            row -> Map.entry(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME")))
        .stream()
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** The columns, in lower case, that the table fills by itself. */
  Set<String> defaulted() throws SQLException {
    return columns(
            row -> {
              String value = row.getString("COLUMN_DEF");
              return (value != null && !value.equalsIgnoreCase("NULL"))
                  || "YES".equals(row.getString("IS_AUTOINCREMENT"))
                  || "YES".equals(row.getString("IS_GENERATEDCOLUMN"));
            })
        .stream()
        .map(Schema::key)
        .collect(Collectors.toSet());
  }

  /** The other tables whose rows follow when rows of this one are deleted. */
  List<String> changedByDeleting() throws SQLException {
    List<Integer> refusing =
        List.of(DatabaseMetaData.importedKeyNoAction, DatabaseMetaData.importedKeyRestrict);
    return JdbcRows.list(
            described.getExportedKeys(catalog, schema, table.name()),
            row ->
                refusing.contains(row.getInt("DELETE_RULE"))
                    ? table.name()
                    : row.getString("FKTABLE_NAME"))
        .stream()
        .filter(other -> !other.equals(table.name()))
        .distinct()
        .toList();
  }

  private List<String> columns(JdbcRows.RowReader<Boolean> wanted) throws SQLException {
    // The table's name is a pattern here, so an underscore in it would match other tables.
    return JdbcRows.list(
            described.getColumns(catalog, schema, table.name(), "%"),
            row ->
                row.getString("TABLE_NAME").equals(table.name()) && wanted.read(row)
                    ? Optional.of(row.getString("COLUMN_NAME"))
                    : Optional.<String>empty())
        .stream()
        .flatMap(Optional::stream)
        .toList();
  }

  /** An index with a condition promises nothing of the other rows. */
  private List<List<String>> unique() throws SQLException {
    Map<String, List<IndexPart>> indexes = new LinkedHashMap<>();
    try (ResultSet row = described.getIndexInfo(catalog, schema, table.name(), true, true)) {
      while (row.next()) {
        String index = row.getString("INDEX_NAME");
        if (index != null && !row.getBoolean("NON_UNIQUE")) {
          indexes
              .computeIfAbsent(index, unused -> new ArrayList<>())
              .add(
                  new IndexPart(
                      index,
                      row.getString("COLUMN_NAME"),
                      row.getString("FILTER_CONDITION") != null));
        }
      }
    }
    Set<String> partial = vendor.partialIndexes(connection, table);
    return indexes.values().stream()
        .filter(parts -> !parts.get(0).partial() && !partial.contains(parts.get(0).index()))
        .map(parts -> parts.stream().map(part -> String.valueOf(part.column())).toList())
        .distinct()
        .toList();
  }

  private List<Constraints.ForeignKey> references(SourceSpec spec) throws SQLException {
    Map<List<Object>, List<ReferencePart>> keys = new LinkedHashMap<>();
    List<ReferencePart> parts =
        JdbcRows.list(
            described.getImportedKeys(catalog, schema, table.name()),
            row ->
                new ReferencePart(
                    row.getString("FK_NAME"),
                    row.getInt("KEY_SEQ"),
                    row.getString("FKCOLUMN_NAME"),
                    new TableName(
                        requireNonNullElse(row.getString("PKTABLE_SCHEM"), ""),
                        row.getString("PKTABLE_NAME"),
                        "table"),
                    row.getString("PKCOLUMN_NAME")));
    // Keys that have no names are told apart by their place among those to the same table.
    Map<List<Object>, Integer> seen = new HashMap<>();
    for (ReferencePart part : parts) {
      String name = String.valueOf(part.name());
      int nth = seen.merge(List.of(name, part.other(), part.position()), 1, Integer::sum);
      keys.computeIfAbsent(List.of(name, part.other(), nth), unused -> new ArrayList<>()).add(part);
    }
    String database = DatabaseAddress.of(spec).database();
    return keys.values().stream()
        .map(
            key ->
                new Constraints.ForeignKey(
                    key.stream().map(ReferencePart::column).toList(),
                    new SourceSpec(
                        database + "#" + key.get(0).other(), spec.base(), ReadOptions.NONE),
                    key.stream().map(ReferencePart::theirs).toList()))
        .toList();
  }
}
