package dev.assay.connector.database;

import dev.assay.engine.Activity;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.session.Engines;
import dev.assay.session.Session;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection to a database, opened on first use, whose work can be watched and cancelled. */
final class DatabaseLink implements AutoCloseable {
  /** Something done on a connection. */
  interface Work<T> {
    T run(Connection connection) throws SQLException, IOException;
  }

  /** Opens a connection, and begins its transaction. */
  interface Opener {
    Connection open() throws SQLException;
  }

  private final Vendor vendor;
  private final Opener opener;
  private final Function<Exception, AssayException> explain;
  private final Engines engines;
  private volatile @Nullable Connection connection;
  private volatile boolean cancelled;

  DatabaseLink(
      Vendor vendor, Opener opener, Function<Exception, AssayException> explain, Engines engines) {
    this.vendor = vendor;
    this.opener = opener;
    this.explain = explain;
    this.engines = engines;
  }

  /** A link that only reads, and sees the data of one moment. */
  static DatabaseLink snapshot(DatabaseAddress database, Session session) {
    Vendor vendor = database.vendor(session);
    return new DatabaseLink(
        vendor,
        vendor::openSnapshot,
        failure -> DatabaseErrors.reading(database.shown(), failure),
        session.engines());
  }

  Vendor vendor() {
    return vendor;
  }

  <T> T run(Work<T> work) {
    return run(work, OptionalDouble::empty);
  }

  /** After {@link #close}, work is done in a new transaction. */
  synchronized <T> T run(Work<T> work, Supplier<OptionalDouble> progress) {
    cancelled = false;
    return engines.during(
        Activity.of(progress, this::cancel),
        () -> {
          try {
            Connection open = connection == null ? opener.open() : connection;
            connection = open;
            return work.run(open);
          } catch (SQLException | IOException e) {
            throw cancelled ? EngineException.cancelled() : explain.apply(e);
          }
        });
  }

  List<TableName> tables() {
    return run(TableName::list);
  }

  Optional<TableName> find(String typed) {
    return run(open -> TableName.find(typed, open));
  }

  private void cancel() {
    cancelled = true;
    Connection open = connection;
    try {
      if (open != null) {
        vendor.interrupt(open);
      }
    } catch (SQLException e) {
      // The work has just ended.
    }
  }

  @Override
  public synchronized void close() {
    try (Connection open = connection) {
      connection = null;
    } catch (SQLException e) {
      // The server rolls back for a connection that is already cut.
    }
  }
}
