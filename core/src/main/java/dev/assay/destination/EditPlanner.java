package dev.assay.destination;

import dev.assay.connector.Change;
import dev.assay.connector.TableTarget;
import dev.assay.destination.Destination.Late;
import dev.assay.destination.Destination.Mode;
import dev.assay.destination.Destination.Take;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The modes that keep the stored rows: which rows of a batch are added, and which replace one. */
final class EditPlanner {
  private enum Fate {
    INSERTED,
    UPDATED,
    SKIPPED,
    LATE
  }

  /** Above every stored row's position. */
  private static final long NEW_ROWS = 1L << 50;

  private final Job job;
  private final Destination destination;
  private final TableTarget target;
  private final Engine engine;
  private final OldRows old;
  private final Table batch;
  private final Schema schema;
  private final VolatileColumns volatility;
  private final List<Column> key;
  private final RowMatcher matcher;

  /** {@code batch} has been fitted, and has the columns that {@link RowMatcher} asks for. */
  EditPlanner(
      Job job,
      Destination destination,
      TableTarget target,
      OldRows old,
      Table batch,
      VolatileColumns volatility) {
    this.job = job;
    this.destination = destination;
    this.target = target;
    engine = target.engine();
    this.old = old;
    this.batch = batch;
    this.volatility = volatility;
    schema =
        new Schema(batch.schema().columns().stream().filter(each -> !each.isInternal()).toList());
    key = destination.key().stream().map(schema::require).toList();
    // Without a key, a row that has only gained a column is still the row that was loaded.
    boolean comparesNewColumns = !key.isEmpty() || destination.holdsRejects();
    List<Column> compared =
        schema.columns().stream()
            .filter(each -> comparesNewColumns || old.has(each.name()))
            .toList();
    matcher = new RowMatcher(old, batch, compared, volatility);
  }

  WritePlan plan(long rows) {
    if (rows > 0 && destination.mode() != Mode.APPEND) {
      return planByFate(rows);
    }
    if (rows > 0 && !destination.allowsRepeat()) {
      requireNoRepeat();
    }
    Table all =
        view("SELECT *, {0} AS $fate, 0 AS $position FROM {1}", Fate.INSERTED.ordinal(), batch);
    return plan(all, Map.of(Fate.INSERTED, rows), rows);
  }

  private void requireNoRepeat() {
    Set<String> ignored = new HashSet<>(volatility.columns());
    schema.names().stream().filter(name -> !old.has(name)).map(Schema::key).forEach(ignored::add);
    if (!old.stored().mayHold(select(batch), ignored)) {
      return;
    }
    Table matched =
        engine.materialise(
            Sql.query("SELECT $row, $same, $all FROM {0}", matcher.byContent(Sql.TRUE)));
    long equal = RepeatCheck.require(destination, engine, matched, old.stored());
    if (equal > 0) {
      job.notice(
          Figures.count(
                  equal, "appended row equals one that was", "appended rows equal ones that were")
              + " in "
              + destination.name()
              + " before.");
    }
  }

  private WritePlan planByFate(long rows) {
    Table judged = engine.materialise(judged());
    Expr addsValues =
        Sql.or(
            schema.columns().stream()
                .filter(column -> !old.has(column.name()))
                .map(old::wouldHoldValue)
                .toList());
    Map<Fate, Long> counts = new EnumMap<>(Fate.class);
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT $fate AS fate, COUNT(*) AS n, COUNTIF($copies > 1) AS ambiguous, COUNTIF($same AND {0}) AS extended FROM {1} GROUP BY 1",
                addsValues, judged))) {
      Fate fate = Fate.values()[(int) row.getLong("fate")];
      counts.put(fate, row.getLong("n"));
      if (fate == Fate.UPDATED && row.getLong("ambiguous") > 0) {
        throw new RunStopped(
            destination.place(),
            Figures.count(row.getLong("ambiguous"), "key")
                + " of the batch would replace several rows of "
                + destination.name()
                + " each. Widen the key, or rebuild the destination.");
      }
      if (key.isEmpty() && destination.take() == Take.NEW && row.getLong("extended") > 0) {
        throw new RunStopped(
            destination.place(),
            Figures.count(row.getLong("extended"), "row is", "rows are")
                + " in "
                + destination.name()
                + " already, without the new columns. Give a key, so that they are updated, or rebuild the destination.");
      }
    }
    return plan(judged, counts, rows);
  }

  private Query judged() {
    Optional<Column> marked = destination.column().map(schema::require);
    Table matched = batch;
    List<Expr> cases = new ArrayList<>();
    BiConsumer<Expr, Fate> when =
        (test, fate) -> cases.addAll(List.of(test, Sql.literal(fate.ordinal())));
    switch (destination.take()) {
      case GREATER -> {
        matched = view("SELECT *, FALSE AS $same, 0 AS $copies, 0 AS $position FROM {0}", batch);
        when.accept(Sql.expr("NOT {0}", window(marked)), Fate.SKIPPED);
      }
      case UNSEEN -> {
        matched = matcher.byKey(List.of(marked.orElseThrow()));
        when.accept(Sql.expr("$copies > 0"), Fate.SKIPPED);
      }
      case NEW -> {
        matched = key.isEmpty() ? matcher.byContent(candidates(marked)) : matcher.byKey(key);
        Expr late =
            destination.late() == Late.LOAD ? Sql.FALSE : Sql.expr("NOT {0}", window(marked));
        when.accept(Sql.expr("$current OR ($same AND {0})", late), Fate.SKIPPED);
        when.accept(late, Fate.LATE);
        when.accept(Sql.expr("$copies > 0"), Fate.UPDATED);
      }
    }
    return Sql.query(
        "SELECT {0}, $row, $source_row, $same, $copies, $position, {1}, {2} AS $fate FROM {3}",
        Sql.columns(schema.names()),
        key.isEmpty() ? List.of() : List.of(Symbol.of("key").column()),
        Sql.caseWhen(cases, Sql.literal(Fate.INSERTED.ordinal())),
        matched);
  }

  private Expr window(Optional<Column> marked) {
    return marked
        .filter(column -> !volatility.holdsNoData(column.name()))
        .map(column -> HighMark.window(destination, engine, old, batch, column))
        .orElse(Sql.TRUE);
  }

  /** Equal rows have equal marks, and a constant bound on the mark lets an engine skip the rest. */
  private Expr candidates(Optional<Column> marked) {
    Column column =
        marked
            .filter(each -> !volatility.varies(each.name()) && !each.type().is(Type.Kind.FLOAT64))
            .orElse(null);
    if (column == null) {
      return Sql.TRUE;
    }
    Query least =
        Sql.query(
            "SELECT IF(COUNT({0}) = COUNT(*), MIN({0}), NULL) FROM {1}",
            Sql.column(column.name()), batch);
    Object bound = engine.query(least).single().get(0);
    return bound == null ? Sql.TRUE : old.mayReach(column, bound);
  }

  private WritePlan plan(Table judged, Map<Fate, Long> counts, long rows) {
    long inserted = counts.getOrDefault(Fate.INSERTED, 0L);
    long updated = counts.getOrDefault(Fate.UPDATED, 0L);
    Optional<WritePlan.LateRows> late = lateRows(judged, counts.getOrDefault(Fate.LATE, 0L));
    Table updates = with(Fate.UPDATED, judged);
    Change edit =
        new Change.Edit(
            schema,
            sorted(Sql.columns(schema.names()), with(Fate.INSERTED, judged), Symbol.ROW),
            inserted,
            sorted(Sql.columns(schema.names()), updates, Symbol.of("position")),
            updated,
            key.stream().map(Column::name).toList(),
            sorted(List.of(Symbol.of("position").column()), updates, Symbol.of("position")));
    long rejected = late.map(WritePlan.LateRows::count).orElse(0L);
    boolean changed = inserted + updated > 0;
    return new WritePlan(
        changed ? Optional.of(() -> target.write(edit)) : Optional.empty(),
        new Publisher.Outcome(
            Publisher.shownName(job, destination),
            destination.mode(),
            old.stored().count() + inserted,
            inserted,
            updated,
            rows - inserted - updated - rejected,
            rejected,
            changed),
        () -> onJobsEngine(result(judged, updated > 0)),
        late);
  }

  private Optional<WritePlan.LateRows> lateRows(Table judged, long count) {
    if (count == 0) {
      return Optional.empty();
    }
    if (destination.late() == Late.SKIP) {
      job.notice(
          Figures.count(count, "late row was", "late rows were")
              + " left out of "
              + destination.name()
              + ".");
      return Optional.empty();
    }
    List<Expr> items = new ArrayList<>(Sql.columns(schema.names()));
    items.add(Batch.SOURCE_ROW.column());
    Table rows = Sql.view("late", sorted(items, with(Fate.LATE, judged), Symbol.ROW));
    return Optional.of(
        new WritePlan.LateRows(
            onJobsEngine(rows), count, destination.column().orElseThrow().name()));
  }

  private Table result(Table judged, boolean updates) {
    List<Expr> values = old.values(schema.columns());
    Table result =
        view(
            """
            SELECT {0}, {1} AS $row FROM {2} WHERE {3}
            UNION ALL SELECT {4}, IF($fate = {6}, $position, $row + {7}) FROM {5} WHERE $fate <= {6}""",
            IntStream.range(0, values.size())
                .mapToObj(i -> Sql.as(values.get(i), schema.names().get(i)))
                .toList(),
            old.position(),
            old.stored().rows(),
            updates ? matcher.hasOtherKey(key, with(Fate.UPDATED, judged)) : Sql.TRUE,
            Sql.columns(schema.names()),
            judged,
            Fate.UPDATED.ordinal(),
            NEW_ROWS);
    return old.stored().rows().schema().has(Symbol.ROW)
        ? result.hiding(Symbol.ROW)
        : Sql.view("the result", select(result));
  }

  private Table onJobsEngine(Table table) {
    return engine.equals(job.engine()) ? table : job.engines().ship(table, true);
  }

  private Query sorted(List<Expr> items, Table rows, Symbol order) {
    return Sql.query(
        "SELECT {0} FROM {1} ORDER BY {2}",
        items, rows, engine.can(Capability.ROW_ORDER) ? List.of(order.column()) : List.of());
  }

  private Query select(Table rows) {
    return Sql.query("SELECT {0} FROM {1}", Sql.columns(schema.names()), rows);
  }

  private static Table with(Fate fate, Table judged) {
    return view("SELECT * FROM {0} WHERE $fate = {1}", judged, fate.ordinal());
  }

  private static Table view(String template, Object... arguments) {
    return Sql.view("the result", Sql.query(template, arguments));
  }
}
