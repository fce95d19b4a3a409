package dev.assay.connector.database;

import dev.assay.error.AssayException;
import dev.assay.session.Engines;
import java.sql.SQLException;
import java.util.Optional;

/** One transaction that writes. Several targets may share it, and the first to commit ends it. */
final class Transaction {
  private final WritableVendor vendor;
  private final String name;
  private final DatabaseLink link;
  private int users;
  private boolean committed;

  Transaction(WritableVendor vendor, String name, Engines engines) {
    this.vendor = vendor;
    this.name = name;
    link =
        new DatabaseLink(
            vendor,
            vendor::openTransaction,
            failure -> DatabaseErrors.writing(name, failure),
            engines);
  }

  WritableVendor vendor() {
    return vendor;
  }

  DatabaseLink link() {
    return link;
  }

  Transaction join() {
    users++;
    return this;
  }

  boolean isOpen() {
    return users > 0;
  }

  /** The last statement may itself commit, as MySQL's CREATE TABLE does. */
  void commit(Optional<String> last) {
    if (committed) {
      return;
    }
    committed = true;
    link.run(
        connection -> {
          try {
            if (last.isPresent()) {
              JdbcRows.execute(connection, last.get());
            }
            connection.commit();
            return true;
          } catch (SQLException e) {
            if (DatabaseErrors.isCut(e)) {
              throw new AssayException(
                  "The connection to "
                      + name
                      + " was cut during the commit, so the outcome is unknown: the table has all of the write or none of it. It is safe to run again.");
            }
            throw e;
          }
        });
  }

  /** Closing a connection rolls back what it has not committed. */
  void leave() {
    if (--users == 0) {
      link.close();
    }
  }
}
