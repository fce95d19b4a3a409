package dev.assay.connector.database;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.source.feed.CellFeed;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.TableScan;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A database's table, as a view of the embedded engine that is filled just before a query scans it.
 * The first rows propose the types, and {@link #judgeAllRows} settles them.
 */
final class TableReader {
  private static final AtomicInteger VIEWS = new AtomicInteger();
  private static final int SAMPLE_CELLS = 40_000;
  private static final int LEAST_SAMPLE_ROWS = 100;

  private final String shown;
  private final Session session;
  private final DatabaseLink link;
  private final TableName name;
  private final Misfits misfits;
  private final Selection whole;
  private final String view = "database_" + VIEWS.incrementAndGet();
  private final Fetched first;
  private List<Type> types;
  private @Nullable Fetched fetched;
  private boolean judged;
  private volatile long rows = -1;

  private record Fetched(Selection selection, Spool spool) {}

  TableReader(String shown, Session session, DatabaseLink link, TableName name, Misfits misfits) {
    this.shown = shown;
    this.session = session;
    this.link = link;
    this.name = name;
    this.misfits = misfits;
    Vendor vendor = link.vendor();
    whole =
        link.run(
            open ->
                new Selection(
                    vendor.scan(open, name),
                    distinctlyNamed(vendor.columns(open, name)),
                    List.of(),
                    OptionalLong.empty()));
    long most = Math.max(LEAST_SAMPLE_ROWS, SAMPLE_CELLS / columns().size());
    first = fetch(new Selection(whole.from(), columns(), List.of(), OptionalLong.of(most)));
    types = TypeChoice.of(columns(), scan(first), engine(), misfits);
    if (first.spool().rows() < most) {
      use(new Fetched(whole, first.spool()));
    }
  }

  private List<DatabaseColumn> distinctlyNamed(List<DatabaseColumn> columns) {
    Set<String> seen = new HashSet<>();
    for (DatabaseColumn column : columns) {
      if (!seen.add(Schema.key(column.name()))) {
        throw new AssayException(
            shown
                + " has two columns called "
                + column.name()
                + " but for case, which GoogleSQL cannot tell apart. Read a view that renames one.");
      }
    }
    if (columns.isEmpty()) {
      throw new AssayException(shown + " has no columns.");
    }
    return columns;
  }

  List<DatabaseColumn> columns() {
    return whole.columns();
  }

  synchronized Table table() {
    return table(view);
  }

  /** The first rows, which are here already. */
  synchronized Query firstRows() {
    return Sql.query(
        "SELECT * FROM {0} LIMIT {1}", table("(" + typed(first) + ")"), first.spool().rows());
  }

  boolean firstRowsAreAll() {
    return first.spool().rows() < first.selection().limit().orElseThrow();
  }

  long count() {
    if (rows < 0) {
      String count = "SELECT COUNT(*) FROM " + link.vendor().quoted(name);
      rows = link.run(open -> JdbcRows.list(open, count, row -> row.getLong(1)).get(0));
    }
    return rows;
  }

  /** Fetches everything and chooses the types again. It says whether anything has changed. */
  synchronized boolean judgeAllRows() {
    if (judged) {
      return false;
    }
    judged = true;
    boolean complete = fetched != null && fetched.selection().covers(whole);
    Fetched all = complete ? requireNonNull(fetched) : fetch(whole);
    List<Type> proposed = types;
    types = TypeChoice.of(columns(), scan(all), engine(), misfits);
    use(all);
    return !complete || !types.equals(proposed);
  }

  /** Fetches what these scans need of this table, unless it is here. */
  synchronized void prepare(List<TableScan> scans) {
    List<TableScan> own = scans.stream().filter(scan -> isOwn(scan.table())).toList();
    if (own.isEmpty()) {
      return;
    }
    require(Pushdown.of(own, whole, types, link.vendor()));
  }

  /** The cells of some columns in all rows, as the database writes them. */
  synchronized Optional<CellFeed> feed(List<String> wanted) {
    Set<String> names = Set.copyOf(wanted);
    require(
        new Selection(
            whole.from(),
            columns().stream().filter(column -> names.contains(column.name())).toList(),
            List.of(),
            OptionalLong.empty()));
    Fetched from = requireNonNull(fetched);
    List<DatabaseColumn> present = from.selection().columns();
    return from.spool().feed(present.size(), columns().stream().map(present::indexOf).toList());
  }

  private void require(Selection needed) {
    if (fetched == null) {
      use(fetch(needed));
    } else if (!fetched.selection().covers(needed)) {
      // Asking for all the second time keeps a job of many queries to two transfers.
      use(fetch(whole));
    }
  }

  private boolean isOwn(Table table) {
    return table.storage() instanceof Table.Stored stored && stored.relation().equals(view);
  }

  private Fetched fetch(Selection selection) {
    try (Spool spool = new Spool(session.scratch().file("csv"))) {
      return link.run(
          open -> {
            link.vendor().fetch(open, selection, spool);
            return new Fetched(selection, spool);
          },
          () ->
              rows > 0 ? OptionalDouble.of(spool.rows() / (double) rows) : OptionalDouble.empty());
    } catch (IOException e) {
      throw DatabaseErrors.reading(shown, e);
    }
  }

  private void use(Fetched now) {
    fetched = now;
    if (now.selection().conditions().isEmpty() && now.selection().limit().isEmpty()) {
      rows = now.spool().rows();
    }
    engine().nativeQuery("CREATE OR REPLACE VIEW " + view + " AS " + typed(now));
  }

  private String scan(Fetched from) {
    Set<DatabaseColumn> present = Set.copyOf(from.selection().columns());
    return from.spool()
        .scan(
            IntStream.range(0, columns().size())
                .filter(i -> present.contains(columns().get(i)))
                .mapToObj(TypeChoice::cell)
                .toList());
  }

  /** A column that was not fetched fails if it is read, so that it cannot pass for NULL. */
  private String typed(Fetched from) {
    Set<DatabaseColumn> present = Set.copyOf(from.selection().columns());
    StringJoiner items = new StringJoiner(", ", "SELECT ", " FROM " + scan(from));
    for (int i = 0; i < columns().size(); i++) {
      String cell = TypeChoice.cell(i);
      Type type = types.get(i);
      items.add(
          (present.contains(columns().get(i))
                  ? TextForms.checkedValue(cell, type, misfits.value(type))
                  : Misfits.STOP.value(type))
              + " AS "
              + cell);
    }
    return items.toString();
  }

  private Table table(String relation) {
    List<Integer> positions = IntStream.range(0, types.size()).boxed().toList();
    return new Table(
        shown,
        new Schema(
            positions.stream()
                .map(i -> new Column(columns().get(i).name(), types.get(i)))
                .toList()),
        new Table.Stored(relation, positions.stream().map(TypeChoice::cell).toList()));
  }

  private DuckDbEngine engine() {
    return session.engines().embedded();
  }
}
