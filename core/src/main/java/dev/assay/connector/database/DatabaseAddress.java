package dev.assay.connector.database;

import dev.assay.report.Addresses;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/**
 * A location that is a database, and perhaps after {@code #} one of its tables.
 *
 * @param database the part before the table, secrets included
 */
record DatabaseAddress(String database, Optional<String> table, Path base) {
  private static final Set<String> SCHEMES =
      Set.of("postgresql", "postgres", "mysql", "mariadb", "jdbc");

  static DatabaseAddress of(SourceSpec spec) {
    String database = Addresses.withoutTable(spec.address());
    return new DatabaseAddress(
        database,
        Optional.of(spec.address().substring(database.length()))
            .filter(rest -> rest.length() > 1)
            .map(rest -> rest.substring(1)),
        spec.base());
  }

  /** Whether this is a server's address, or a file that is or is named as a SQLite database. */
  boolean isDatabase() {
    return Addresses.scheme(database)
        .map(SCHEMES::contains)
        .orElseGet(
            () ->
                !database.contains("\0")
                    && Sqlite.isDatabase(base.resolve(database), table.isPresent()));
  }

  /** The same for every table of one database, however a file's path is written. */
  DatabaseAddress withoutTable() {
    return Addresses.scheme(database).isPresent()
        ? new DatabaseAddress(database, Optional.empty(), Path.of(""))
        : new DatabaseAddress(
            base.resolve(database).normalize().toString(), Optional.empty(), Path.of(""));
  }

  /** The database, as it may be shown. */
  String shown() {
    return Addresses.withoutSecrets(database);
  }

  Vendor vendor(Session session) {
    Optional<String> scheme = Addresses.scheme(database);
    if (scheme.isEmpty()) {
      return new Sqlite(session.folder().allow(base.resolve(database)));
    }
    String address = session.folder().allowAddress(database);
    return switch (scheme.get()) {
      case "postgresql", "postgres" -> new Postgres(address, session.environment());
      case "mysql", "mariadb" -> new MySql(address, session.environment());
      default -> new OtherDatabase(address, session.environment());
    };
  }

  @Override
  public String toString() {
    return shown() + table.map(name -> "#" + name).orElse("");
  }
}
