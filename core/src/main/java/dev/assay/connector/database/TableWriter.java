package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.connector.Change;
import dev.assay.error.AssayException;
import dev.assay.report.CellException;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** Makes one change to a database's table, inside a transaction that it does not commit. */
final class TableWriter {
  private static final AtomicInteger STAGED = new AtomicInteger();

  private final String shown;
  private final Session session;
  private final WritableVendor vendor;
  private final TableName name;
  private final String table;
  private final boolean exists;
  private final Map<String, DatabaseColumn> stored = new HashMap<>();

  /** {@code columns} is empty if the table is to be made. */
  TableWriter(
      String shown,
      Session session,
      WritableVendor vendor,
      TableName name,
      Optional<List<DatabaseColumn>> columns) {
    this.shown = shown;
    this.session = session;
    this.vendor = vendor;
    this.name = name;
    table = vendor.quoted(name);
    exists = columns.isPresent();
    columns.orElse(List.of()).forEach(column -> stored.put(Schema.key(column.name()), column));
  }

  /** Stops at a value that the database would take, but not keep as it is. */
  void requireFit(Change change) {
    List<Query> parts =
        change instanceof Change.Edit edit
            ? List.of(edit.inserts(), edit.updates())
            : List.of(((Change.Replace) change).rows());
    for (Column column : change.schema().columns()) {
      Optional<DatabaseColumn> own = Optional.ofNullable(stored.get(Schema.key(column.name())));
      String declared = own.map(DatabaseColumn::declared).orElseGet(() -> declaration(column));
      for (ColumnLimit limit :
          own.map(vendor::limits).orElseGet(() -> vendor.limitsOfNew(column))) {
        for (Query rows : parts) {
          Optional<Object> changed =
              limit.firstChanged(rows, column.name(), session.engines().embedded());
          if (changed.isPresent()) {
            throw new CellException(
                null,
                Text.format(
                    "{} is {} in {}, which would not keep {} as it is. Change the value in a step, or widen the column.",
                    column.name(),
                    declared,
                    shown,
                    Text.quoted(column.name(), Values.text(changed.get()))));
          }
        }
      }
    }
  }

  /** Gives the statement, if any, that is still to be run because it commits by itself. */
  Optional<String> write(Connection connection, Change change) throws SQLException, IOException {
    List<Column> added =
        change.schema().columns().stream()
            .filter(column -> !stored.containsKey(Schema.key(column.name())))
            .toList();
    requireNames(connection, added);
    if (!exists) {
      return create(connection, ((Change.Replace) change).rows(), added);
    }
    for (Column column : added) {
      JdbcRows.execute(connection, "ALTER TABLE " + table + " ADD COLUMN " + definition(column));
    }
    if (change instanceof Change.Edit edit) {
      update(connection, edit);
      requireCount(edit.inserted(), load(connection, table, edit.inserts()));
    } else {
      requireNoCascade(connection);
      JdbcRows.execute(connection, "DELETE FROM " + table);
      loadAll(connection, table, ((Change.Replace) change).rows());
    }
    return Optional.empty();
  }

  private Optional<String> create(Connection connection, Query rows, List<Column> columns)
      throws SQLException, IOException {
    String definitions = columns.stream().map(this::definition).collect(joining(", ", " (", ")"));
    if (vendor.hasTransactionalDefinitions()) {
      JdbcRows.execute(connection, "CREATE TABLE " + table + definitions);
      loadAll(connection, table, rows);
      return Optional.empty();
    }
    String staged = stagingName();
    JdbcRows.execute(connection, "CREATE TEMPORARY TABLE " + staged + definitions);
    loadAll(connection, staged, rows);
    return Optional.of("CREATE TABLE " + table + definitions + " SELECT * FROM " + staged);
  }

  /** The new rows wait in a temporary table, which goes with the connection. */
  private void update(Connection connection, Change.Edit edit) throws SQLException, IOException {
    if (edit.updated() == 0) {
      return;
    }
    List<DatabaseColumn> key =
        edit.key().stream().map(column -> requireNonNull(stored.get(Schema.key(column)))).toList();
    List<String> names = edit.schema().names();
    String staged = stagingName();
    JdbcRows.execute(
        connection,
        "CREATE TEMPORARY TABLE "
            + staged
            + vendor.stagingIndex(key)
            + " AS SELECT "
            + list(names)
            + " FROM "
            + table
            + " WHERE 1 = 0");
    requireCount(edit.updated(), load(connection, staged, edit.updates()));
    List<String> set =
        names.stream()
            .filter(column -> key.stream().noneMatch(part -> part.name().equalsIgnoreCase(column)))
            .toList();
    requireCount(
        edit.updated(), JdbcRows.execute(connection, vendor.update(table, staged, set, key)));
  }

  private void loadAll(Connection connection, String into, Query rows)
      throws SQLException, IOException {
    Query count = Sql.query("SELECT COUNT(*) AS n FROM {0}", rows);
    requireCount(
        session.engines().embedded().query(count).single().getLong("n"),
        load(connection, into, rows));
  }

  private long load(Connection connection, String into, Query rows)
      throws SQLException, IOException {
    return vendor.load(
        connection, into + " (" + list(Sql.schemaOf(rows).names()) + ")", rows, session);
  }

  private void requireCount(long sent, long written) {
    if (sent != written) {
      throw new AssayException(
          shown
              + " took "
              + Figures.count(written, "row")
              + " where "
              + Figures.count(sent)
              + " were sent, so nothing was changed. Check its triggers and row policies.");
    }
  }

  private void requireNoCascade(Connection connection) throws SQLException {
    List<String> dependent = new TableDefinition(connection, vendor, name).changedByDeleting();
    if (!dependent.isEmpty()) {
      throw new AssayException(
          "Replacing the rows of "
              + shown
              + " would delete or change rows of "
              + Figures.list(dependent)
              + ", whose foreign key cascades. Use mode: merge.");
    }
  }

  /** PostgreSQL cuts a long name short without an error. */
  private void requireNames(Connection connection, List<Column> added) throws SQLException {
    int most = connection.getMetaData().getMaxColumnNameLength();
    List<String> names = new ArrayList<>(added.stream().map(Column::name).toList());
    names.add(name.name());
    for (String each : names) {
      if (most > 0 && each.getBytes(UTF_8).length > most) {
        throw new AssayException(
            "A name in "
                + vendor.product()
                + " has at most "
                + most
                + " bytes, and "
                + each
                + " has more. Rename it.");
      }
    }
  }

  private String definition(Column column) {
    return vendor.quoted(column.name()) + " " + declaration(column);
  }

  private String declaration(Column column) {
    return vendor
        .declaration(column.type())
        .orElseThrow(
            () ->
                new AssayException(
                    vendor.product()
                        + " has no type for "
                        + column.name()
                        + ", which is "
                        + column.type()
                        + ". Flatten it, or set it to TO_JSON_STRING of itself."));
  }

  private String list(List<String> names) {
    return names.stream().map(vendor::quoted).collect(joining(", "));
  }

  private String stagingName() {
    return vendor.quoted("assay staging " + STAGED.incrementAndGet());
  }
}
