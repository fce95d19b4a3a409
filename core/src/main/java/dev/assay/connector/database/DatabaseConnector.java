package dev.assay.connector.database;

import dev.assay.connector.Connector;
import dev.assay.connector.ListedTable;
import dev.assay.connector.ShippedSource;
import dev.assay.connector.Target;
import dev.assay.connector.TargetSpec;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.TableScan;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/** The tables of databases. The embedded engine does the work, so any engine can read them. */
public final class DatabaseConnector implements Connector {
  private static final String NAME_A_TABLE = " is a database. Name one of its tables after a #.";
  private final Session session;
  private final Map<DatabaseAddress, DatabaseLink> snapshots = new HashMap<>();
  private final Map<DatabaseAddress, Transaction> shared = new HashMap<>();
  private final List<TableReader> readers = new CopyOnWriteArrayList<>();

  public DatabaseConnector(Session session) {
    this.session = session;
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return DatabaseAddress.of(spec).isDatabase();
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    session.engines().startEmbedded();
    DatabaseAddress address = DatabaseAddress.of(spec);
    DatabaseLink snapshot = snapshot(address);
    TableName table =
        address.table().flatMap(snapshot::find).orElseThrow(() -> noTable(address, snapshot));
    TableReader reader = reader(spec, snapshot, table, Misfits.STOP);
    return Optional.of(
        ShippedSource.ifNeeded(
            new DatabaseSource(spec, snapshot, table, reader, session.engines().embedded()),
            session));
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    if (spec.kind() != TargetSpec.Kind.TABLE || !serves(spec.place())) {
      return Optional.empty();
    }
    DatabaseAddress address = DatabaseAddress.of(spec.place());
    String typed = address.table().orElseThrow(() -> new AssayException(address + NAME_A_TABLE));
    Transaction transaction = transaction(address.withoutTable()).join();
    try {
      DatabaseLink link = transaction.link();
      Optional<TableName> found = DatabaseTarget.hold(transaction, typed, spec.location());
      return Optional.of(
          new DatabaseTarget(
              spec.location(),
              session,
              transaction,
              found.orElseGet(() -> link.run(open -> TableName.toMake(typed, open))),
              found.map(table -> reader(spec.place(), link, table, Misfits.STAND_IN)),
              () ->
                  Optional.ofNullable(snapshots.get(address.withoutTable()))
                      .ifPresent(DatabaseLink::close)));
    } catch (RuntimeException e) {
      transaction.leave();
      throw e;
    }
  }

  private Transaction transaction(DatabaseAddress database) {
    if (!(database.vendor(session) instanceof WritableVendor vendor)) {
      throw new AssayException(
          "Assay only reads through a jdbc: address. It writes PostgreSQL, MySQL, MariaDB and SQLite.");
    }
    Transaction own = new Transaction(vendor, database.shown(), session.engines());
    return vendor.locksWholeDatabase()
        ? shared.merge(database, own, (earlier, fresh) -> earlier.isOpen() ? earlier : fresh)
        : own;
  }

  private TableReader reader(SourceSpec spec, DatabaseLink link, TableName table, Misfits misfits) {
    TableReader reader = new TableReader(spec.location(), session, link, table, misfits);
    readers.add(reader);
    return reader;
  }

  @Override
  public Optional<List<ListedTable>> list(SourceSpec spec) {
    DatabaseAddress address = DatabaseAddress.of(spec);
    return address.table().isPresent()
        ? Optional.empty()
        : Optional.of(
            snapshot(address).tables().stream()
                .map(table -> new ListedTable(table.toString(), table.kind(), Optional.empty()))
                .toList());
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    return Optional.empty();
  }

  @Override
  public void beforeQuery(Query query) {
    if (!readers.isEmpty()) {
      List<TableScan> scans = Sql.scans(query);
      readers.forEach(reader -> reader.prepare(scans));
    }
  }

  @Override
  public void release() {
    snapshots.values().forEach(DatabaseLink::close);
  }

  private DatabaseLink snapshot(DatabaseAddress address) {
    return snapshots.computeIfAbsent(
        address.withoutTable(), database -> DatabaseLink.snapshot(database, session));
  }

  private static AssayException noTable(DatabaseAddress address, DatabaseLink snapshot) {
    List<String> names = snapshot.tables().stream().map(TableName::toString).toList();
    String problem =
        address
            .table()
            .map(name -> "There is no table " + name + " in " + address.shown() + ".")
            .orElse(address.shown() + NAME_A_TABLE);
    return new AssayException(
        problem
            + (names.isEmpty()
                ? " It has no tables."
                : Schema.hint(address.table().orElse(""), names)));
  }
}
