package dev.assay.destination;

import com.google.common.base.Suppliers;
import dev.assay.connector.Change;
import dev.assay.connector.FileTarget;
import dev.assay.connector.PendingCommit;
import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.connector.Target;
import dev.assay.connector.ViewTarget;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.Transfers;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one destination in three stages: a plan, which can be audited; a change that is made
 * ready; and its commit, when the job has run its last query.
 */
public final class Publisher implements PendingCommit {
  /**
   * What a run did to its destination. {@code skipped} rows were there already, or left out; {@code
   * late} ones are rejected.
   */
  public record Outcome(
      String name,
      Destination.Mode mode,
      long rows,
      long inserted,
      long updated,
      long skipped,
      long late,
      boolean changed) {
    public Json json() {
      return Json.object()
          .put("name", name)
          .put("mode", Schema.key(mode.name()))
          .put("rows", rows)
          .put("inserted", inserted)
          .put("updated", updated)
          .put("skipped", skipped)
          .put("late", late)
          .put("changed", changed);
    }
  }

  private final Job job;
  private final Destination destination;
  private final Target target;
  private final TableTarget table;
  private final Supplier<Optional<StoredTable>> stored;
  private @Nullable PendingCommit ready;

  private Publisher(Job job, Destination destination, Target target) {
    this.job = job;
    this.destination = destination;
    this.target = target;
    table =
        target instanceof FileTarget file
            ? new FileTable(job, destination, file)
            : (TableTarget) target;
    stored =
        Suppliers.memoize(
            () -> {
              job.catalog().stopCaching();
              return table.describe();
            });
  }

  /** Refuses a destination that the open sources include. */
  public static void requireApartFromSources(Job job, Destination destination) {
    destination.file().map(job.folder()::allow).ifPresent(job.catalog().guard()::requireNotASource);
    if (destination.file().isEmpty() && job.catalog().guard().reads(destination.target().place())) {
      throw new AssayException(
          destination.place(),
          destination.name()
              + " is a source of this run, or would become part of one. Write it somewhere else.");
    }
  }

  /**
   * Waits for the destination's turn, and keeps it until the job's work ends. Destinations are
   * committed in the order in which they were opened.
   */
  public static Publisher open(Job job, Destination destination) {
    Publisher publisher =
        new Publisher(job, destination, job.catalog().target(destination.target()));
    job.defer(publisher);
    destination.file().ifPresent(job.folder()::noteDestination);
    // Asked for now, so that a large file is read beside the run.
    Optional<StoredTable> unused = publisher.mustFit();
    return publisher;
  }

  /**
   * The columns of a result, in lower case, that should come as they were written: it holds text.
   */
  public Set<String> textColumns(Schema result) {
    return mustFit()
        .map(found -> new ColumnFit(destination, table, found).textColumns(result))
        .orElse(Set.of());
  }

  /** Works out what a batch does to the destination, or stops the run. */
  public WritePlan plan(Batch batch) {
    KeyChecks.requireSteadyKey(destination, job.engine(), batch);
    Optional<StoredTable> old = mustFit();
    List<Expr> items =
        old.map(
                found ->
                    new ColumnFit(destination, table, found).items(batch.table(), job.engine()))
            .orElseGet(() -> Sql.columns(batch.table().schema().names()));
    if (destination.appendsOnce() && batch.rows() > 0) {
      table.noteAppend(
          Sql.query("SELECT {0} FROM {1}", items, batch.table()), batch.volatility().columns());
    }
    return old.isPresent() && destination.mode().adds()
        ? edit(batch, items, old.get())
        : replace(batch, items);
  }

  /** Makes a plan's change ready for the commit. */
  public void stage(WritePlan plan) {
    ready = plan.write().map(Supplier::get).orElse(null);
  }

  /** Keeps what has been staged here in step with a destination that is committed after it. */
  public void keepInStepWith(Publisher other) {
    if (ready != null
        && other.ready != null
        && target instanceof FileTarget own
        && other.target instanceof FileTarget theirs) {
      own.dependOn(theirs.draft());
    }
  }

  /** The plan for a view of the batch, in the one of its two forms that the place stores. */
  public WritePlan planView(Batch batch, Supplier<Query> query, Supplier<Json> definition) {
    if (!(target instanceof ViewTarget views)) {
      throw new AssayException(
          destination.place(), destination.name() + " cannot be a view. Choose another mode.");
    }
    return new WritePlan(
        Optional.of(() -> views.writeView(query, definition)),
        new Outcome(
            shownName(job, destination), destination.mode(), batch.rows(), 0, 0, 0, 0, true),
        batch::table,
        Optional.empty());
  }

  @Override
  public void commit() {
    if (ready != null) {
      ready.commit();
    }
  }

  @Override
  public void close() {
    try (table) {
      if (ready != null) {
        ready.close();
      }
    }
  }

  static String shownName(Job job, Destination destination) {
    return job.session().secrets().mask(destination.name());
  }

  /** What is stored, if the batch has to fit it. */
  private Optional<StoredTable> mustFit() {
    boolean fits =
        destination.mode().adds()
            || (destination.mode() == Destination.Mode.REPLACE && table.keepsDefinition());
    return fits ? stored.get() : Optional.empty();
  }

  private WritePlan replace(Batch batch, List<Expr> items) {
    if (batch.rows() == 0
        && !destination.allowsEmpty()
        && stored.get().filter(old -> old.count() > 0).isPresent()) {
      throw new RunStopped(
              destination.place(),
              "The result has no rows, and " + destination.name() + " has some.")
          .advising(Remedy.Kind.ALLOW_EMPTY, "To empty it, set allow_empty: true.");
    }
    KeyChecks.requireUniqueKeys(destination, job.engine(), batch.table());
    destination
        .column()
        .filter(name -> destination.take() != Destination.Take.UNSEEN)
        .map(batch.table().schema()::require)
        .ifPresent(
            column -> HighMark.requireOrder(destination, job.engine(), batch.table(), column));
    Query rows =
        table.keepsDefinition() && !job.engine().can(Capability.ROW_ORDER)
            ? Sql.query("SELECT {0} FROM {1}", items, batch.table())
            : batch.select(items);
    return new WritePlan(
        Optional.of(() -> table.write(new Change.Replace(Sql.schemaOf(rows), job.engine(), rows))),
        new Outcome(
            shownName(job, destination),
            destination.mode(),
            batch.rows(),
            batch.rows(),
            0,
            0,
            0,
            true),
        batch::table,
        Optional.empty());
  }

  private WritePlan edit(Batch batch, List<Expr> items, StoredTable found) {
    Engine engine = table.engine();
    Table fitted = numbered(batch, items);
    KeyChecks.requireUniqueKeys(destination, engine, fitted);
    OldRows old = OldRows.of(destination, engine, found);
    if (!destination.holdsRejects() && !destination.allowsRepeat()) {
      fitted.schema().columns().stream()
          .filter(column -> !isDeclared(column) && !batch.volatility().varies(column.name()))
          .forEach(column -> old.requireSameSpelling(fitted, column));
    }
    return new EditPlanner(job, destination, table, old, fitted, batch.volatility())
        .plan(batch.rows());
  }

  private boolean isDeclared(Column column) {
    return job.catalog().sources().stream()
        .anyMatch(source -> source.declaredType(column.name()).isPresent());
  }

  /** The fitted batch on the target's engine, with the columns that {@link RowMatcher} asks for. */
  private Table numbered(Batch batch, List<Expr> fitted) {
    List<Expr> items = new ArrayList<>(fitted);
    items.add(Sql.as(Sql.expr("{0} IS TRUE", batch.byChance()), Symbol.of("by_chance")));
    items.add(Sql.as(batch.sourceRow(), Batch.SOURCE_ROW));
    if (!table.engine().can(Capability.LOCAL_FILES)) {
      Object row = batch.table().schema().has(Symbol.ROW) ? Symbol.ROW : 0;
      return Sql.view(
          "batch", Sql.query("SELECT {0}, {1} AS $row FROM {2}", items, row, batch.table()));
    }
    DuckDbEngine embedded = job.engines().embedded();
    Query rows = batch.select(items);
    Table stored =
        embedded.materialiseInOrder(
            job.engine().equals(embedded) ? rows : Transfers.fetch(job.engine(), rows, embedded));
    return Sql.view("batch", Sql.query("SELECT *, $row FROM {0}", stored));
  }
}
