package dev.assay.connector.database;

import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.report.Addresses;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table of a database, which need not exist, however its address is spelt: with or without its
 * schema, as another user, or by another name of the server.
 */
public final class DatabaseTable {
  private final Session session;
  private final DatabaseAddress address;
  private final String typed;
  private @Nullable List<String> identity;
  private @Nullable List<DatabaseTable> behind;

  private DatabaseTable(Session session, DatabaseAddress address, String typed) {
    this.session = session;
    this.address = address;
    this.typed = typed;
  }

  /** Empty if the location is no table of a database. It makes no connection. */
  public static Optional<DatabaseTable> of(Session session, SourceSpec spec) {
    DatabaseAddress address = DatabaseAddress.of(spec);
    return address
        .table()
        .filter(typed -> address.isDatabase())
        .map(typed -> new DatabaseTable(session, address, typed));
  }

  /** Whether both locations are one table of a database. */
  public static boolean isSame(Session session, SourceSpec one, SourceSpec other) {
    return of(session, one).flatMap(table -> of(session, other).filter(table::isSame)).isPresent();
  }

  /** Whether a source is the table of a database at this place, or a view of it. */
  public static boolean reads(Session session, SourceSpec source, SourceSpec place) {
    return of(session, source).flatMap(read -> of(session, place).filter(read::reads)).isPresent();
  }

  /** The servers are asked only where the spellings leave it open. */
  public boolean isSame(DatabaseTable other) {
    if (typed.equals(other.typed) && address.withoutTable().equals(other.address.withoutTable())) {
      return true;
    }
    return lastName().equals(other.lastName()) && identity().equals(other.identity());
  }

  private List<String> identity() {
    if (identity == null) {
      identity = identify();
    }
    return identity;
  }

  private String lastName() {
    return Schema.key(typed.substring(typed.lastIndexOf('.') + 1));
  }

  private List<String> identify() {
    if (Addresses.scheme(address.database()).isEmpty()) {
      return List.of(
          Locations.real(address.base().resolve(address.database())).toString(), Schema.key(typed));
    }
    return ask((vendor, open) -> List.of(vendor.identity(open), nameIn(open)))
        .orElseGet(() -> List.of(address.shown(), Schema.key(typed)));
  }

  /** Whether it is the other table, or a view of it. */
  public boolean reads(DatabaseTable other) {
    return isSame(other) || behind().stream().anyMatch(other::isSame);
  }

  private List<DatabaseTable> behind() {
    if (behind == null) {
      behind =
          ask(this::namesBehind).orElse(List.of()).stream()
              .map(name -> new DatabaseTable(session, address, name))
              .toList();
    }
    return behind;
  }

  private List<String> namesBehind(Vendor vendor, Connection connection) throws SQLException {
    Optional<TableName> view =
        TableName.find(typed, connection).filter(found -> found.kind().equals("view"));
    return view.isPresent() ? vendor.tablesBehind(connection, view.get()) : List.of();
  }

  /** The columns that it has now; none if it is yet to be made. */
  public List<String> columnNames() {
    return ask(this::columnsIn).orElse(List.of()).stream().map(DatabaseColumn::name).toList();
  }

  private List<DatabaseColumn> columnsIn(Vendor vendor, Connection connection) throws SQLException {
    Optional<TableName> found = TableName.find(typed, connection);
    return found.isPresent() ? vendor.columns(connection, found.get()) : List.of();
  }

  private interface Question<T> {
    T ask(Vendor vendor, Connection connection) throws SQLException;
  }

  /** Empty if the database does not answer. Whatever reads or writes the table will say why. */
  private <T> Optional<T> ask(Question<T> question) {
    try (DatabaseLink link = DatabaseLink.snapshot(address, session)) {
      return Optional.of(link.run(open -> question.ask(link.vendor(), open)));
    } catch (AssayException e) {
      if (e instanceof EngineException failure && failure.isCancelled()) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** A table that is yet to be made will be found in any case of letters. */
  private String nameIn(Connection connection) throws SQLException {
    Optional<TableName> found = TableName.find(typed, connection);
    return found.isPresent()
        ? found.get().toString()
        : Schema.key(TableName.toMake(typed, connection).toString());
  }
}
