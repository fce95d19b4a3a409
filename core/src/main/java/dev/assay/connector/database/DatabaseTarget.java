package dev.assay.connector.database;

import dev.assay.connector.Change;
import dev.assay.connector.PendingCommit;
import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.engine.Engine;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.Transfers;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** A database's table, held for writing. It is changed by DML alone, so its definition stays. */
final class DatabaseTarget implements TableTarget {
  private final String shown;
  private final Session session;
  private final Transaction transaction;
  private final TableName name;
  private final Optional<TableReader> old;
  private final Runnable beforeWriting;

  /** {@code beforeWriting} ends the job's own reading, which could stand in the way. */
  DatabaseTarget(
      String shown,
      Session session,
      Transaction transaction,
      TableName name,
      Optional<TableReader> old,
      Runnable beforeWriting) {
    this.shown = shown;
    this.session = session;
    this.transaction = transaction;
    this.name = name;
    this.old = old;
    this.beforeWriting = beforeWriting;
  }

  /** Waits for the turn of the table that a user named, and finds it if it exists. */
  static Optional<TableName> hold(Transaction transaction, String typed, String shown) {
    WritableVendor vendor = transaction.vendor();
    return transaction
        .link()
        .run(
            connection -> {
              vendor.awaitTurn(connection, TableName.toMake(typed, connection));
              Optional<TableName> found = TableName.find(typed, connection);
              if (found.isPresent() && found.get().kind().equals("view")) {
                throw new AssayException(shown + " is a view. Write to a table.");
              }
              if (found.isPresent()) {
                vendor.hold(connection, found.get());
              }
              return found;
            });
  }

  @Override
  public Engine engine() {
    return session.engines().embedded();
  }

  @Override
  public boolean keepsDefinition() {
    return true;
  }

  @Override
  public Optional<StoredTable> describe() {
    return old.map(
        reader ->
            new StoredRows(
                reader,
                transaction
                    .link()
                    .run(
                        open ->
                            new TableDefinition(open, transaction.vendor(), name).defaulted())));
  }

  @Override
  public PendingCommit write(Change change) {
    TableWriter writer =
        new TableWriter(shown, session, transaction.vendor(), name, old.map(TableReader::columns));
    Change local = onEmbeddedEngine(change);
    writer.requireFit(local);
    beforeWriting.run();
    Optional<String> last = transaction.link().run(connection -> writer.write(connection, local));
    return new PendingCommit() {
      @Override
      public void commit() {
        transaction.commit(last);
      }

      @Override
      public void close() {}
    };
  }

  private Change onEmbeddedEngine(Change change) {
    DuckDbEngine embedded = session.engines().embedded();
    return change instanceof Change.Replace replace && !replace.engine().equals(embedded)
        ? new Change.Replace(
            replace.schema(), embedded, Transfers.fetch(replace.engine(), replace.rows(), embedded))
        : change;
  }

  @Override
  public void close() {
    transaction.leave();
  }

  private record StoredRows(TableReader reader, Set<String> defaulted) implements StoredTable {
    @Override
    public Schema schema() {
      return reader.table().schema();
    }

    /** A decimal of no declared digits needs those of all its values, to be compared exactly. */
    @Override
    public Table rows() {
      if (!unbounded().isEmpty()) {
        reader.judgeAllRows();
      }
      return reader.table();
    }

    @Override
    public long count() {
      return reader.count();
    }

    @Override
    public Set<String> unbounded() {
      return reader.columns().stream()
          .filter(column -> column.type().equals(DatabaseColumn.ANY_DECIMAL))
          .map(column -> Schema.key(column.name()))
          .collect(Collectors.toSet());
    }
  }
}
