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
  private @Nullable Footprint footprint;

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

  /** Whether a source is the table of a database at this place, or shares its rows. */
  public static boolean reads(Session session, SourceSpec source, SourceSpec place) {
    return of(session, source).flatMap(read -> of(session, place).filter(read::reads)).isPresent();
  }

  /** The servers are asked only where the spellings leave it open. */
  public boolean isSame(DatabaseTable other) {
    if (typed.equals(other.typed) && address.withoutTable().equals(other.address.withoutTable())) {
      return true;
    }
    return lastName().equals(other.lastName()) && footprint().isSame(other.footprint());
  }

  private String lastName() {
    return Schema.key(typed.substring(typed.lastIndexOf('.') + 1));
  }

  private Footprint footprint() {
    if (footprint == null) {
      footprint =
          ask((vendor, open) -> Footprint.of(typed, vendor, open))
              .orElseGet(() -> Footprint.alone(spelling(), Schema.key(typed)));
    }
    return footprint;
  }

  private String spelling() {
    return Addresses.scheme(address.database()).isPresent()
        ? address.shown()
        : Locations.real(address.base().resolve(address.database())).toString();
  }

  /** Whether a write of the other table can change its rows. It refuses where it cannot tell. */
  public boolean reads(DatabaseTable other) {
    Footprint own = footprint();
    if (isSame(other) || own.sharesRows(other.footprint())) {
      return true;
    }
    if (own.hidden().isPresent() && own.server().equals(other.footprint().server())) {
      throw new AssayException(
          "Cannot tell whether writing %s changes the source %s, since this user may not see how %s is defined. Grant SELECT and SHOW VIEW on that, or read the tables themselves."
              .formatted(other.address, address, own.hidden().get()));
    }
    return false;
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
}
