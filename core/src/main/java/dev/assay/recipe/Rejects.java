package dev.assay.recipe;

import dev.assay.destination.Batch;
import dev.assay.destination.Destination;
import dev.assay.destination.Publisher;
import dev.assay.destination.RunStopped;
import dev.assay.destination.VolatileColumns;
import dev.assay.destination.WritePlan;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.error.Remedy;
import dev.assay.job.Job;
import dev.assay.recipe.execute.Execution;
import dev.assay.recipe.execute.RejectedRows;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.source.SetAside;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that one run could not use, each whole, with its step and reason. */
final class Rejects {
  /** The step of the rows that the destination rejects. */
  private static final int LATE = 100_000;

  private final Job job;
  private final Recipe recipe;
  private final Source source;
  private final Execution.Result run;
  private final Optional<Publisher> target;
  private final List<RejectedRows> groups;
  private final List<SetAside> damaged;

  /** The labels of the steps from the first that makes new rows. */
  private final List<String> afterNewRows;

  Rejects(Job job, RecipePlan plan, Execution.Result run, Optional<Publisher> target) {
    this.job = job;
    this.run = run;
    this.target = target;
    recipe = plan.recipe();
    source = plan.pipeline().source().typed().source();
    groups = new ArrayList<>(run.rejected());
    damaged = run.damaged();
    afterNewRows =
        plan.pipeline().steps().stream()
            .dropWhile(PlannedStep::keepsRows)
            .map(step -> String.valueOf(step.number()))
            .toList();
  }

  void addLate(WritePlan.LateRows late) {
    // A number is spelled one way, since the same row may come again in a batch with other types.
    List<Expr> cells =
        late.rows().schema().columns().stream()
            .filter(each -> !each.isInternal())
            .map(
                each ->
                    Sql.as(
                        Sql.expr(
                            each.type().isNumber() ? "CAST({0} AS STRING)" : "{0}",
                            Sql.column(each.name())),
                        each.name()))
            .toList();
    Table spelled =
        Sql.view(
                "late", Sql.query("SELECT {0}, {1} FROM {2}", cells, Batch.SOURCE_ROW, late.rows()))
            .hiding(Batch.SOURCE_ROW);
    Schema schema = spelled.schema();
    Query rows =
        Sql.query(
            "SELECT {0}, {1}, {2} FROM {3}",
            Sql.as(RejectedRows.cellsOf(schema.columns()), RejectedRows.CELLS),
            Sql.as("late: " + late.column() + " is below the high mark", RejectedRows.REASON),
            Sql.as(Batch.SOURCE_ROW.column(), RejectedRows.NUMBER),
            spelled);
    groups.add(
        new RejectedRows(
            LATE,
            "destination",
            recipe.destination().orElseThrow().place(),
            schema.names(),
            run.batch().volatility().columns(),
            late.count(),
            Sql.view("late", rows)));
  }

  long count() {
    return groups.stream().mapToLong(RejectedRows::count).sum() + damaged.size();
  }

  long damagedInSource() {
    return source.reading().damaged().size();
  }

  private long rowsIn() {
    return run.accounts().get(0).counts().rowsIn() + damagedInSource();
  }

  boolean areTooMany() {
    return count() > recipe.mostRejected() * rowsIn();
  }

  /** Too many rejects stop the run, and are written all the same, to be looked at. */
  void requireFew() {
    if (target.isEmpty() && count() > 0) {
      throw stop();
    }
    if (target.isPresent() && areTooMany()) {
      Destination place = recipe.rejects().orElseThrow();
      stage();
      target.get().commit();
      throw new RunStopped(
              place.place(),
              "%s of %s are rejected, which is more than %s. They are in %s."
                  .formatted(
                      Figures.count(count()),
                      Figures.count(rowsIn(), "row"),
                      Figures.percent(recipe.mostRejected()),
                      place.name()))
          .advising(Remedy.Kind.MOST_REJECTS, "Fix them, or raise 'max' under rejects.");
    }
  }

  /** Makes the rejects ready for the commit, if they have a place. */
  void stage() {
    target.ifPresent(publisher -> publisher.stage(publisher.plan(batch())));
  }

  /** The stop for a run that has rejects and nowhere to put them. */
  private AssayException stop() {
    String advice = "Fix the data, or add rejects: {path: rejects.csv} to set such rows aside.";
    if (!damaged.isEmpty()) {
      return new RunStopped(
              new Place(damaged.get(0).file(), (int) damaged.get(0).line(), 0),
              Figures.count(damaged.size(), "line is", "lines are")
                  + " damaged, starting here: "
                  + damaged.get(0).reason()
                  + ".")
          .advising(Remedy.Kind.REJECTS, advice);
    }
    RejectedRows first =
        groups.stream()
            .filter(group -> group.count() > 0)
            .min(Comparator.comparingInt(RejectedRows::step))
            .orElseThrow();
    if (first.step() == LATE) {
      return new RunStopped(
              first.place(),
              Figures.count(first.count(), "row is", "rows are")
                  + " late: new or changed, and below the destination's high mark.")
          .advising(
              Remedy.Kind.LATE_ROWS,
              "Set late: load or late: skip, give a lookback, or add rejects: {path: rejects.csv}.");
    }
    Row row =
        job.engine()
            .query(
                Sql.query(
                    "SELECT * FROM {0} ORDER BY `row` LIMIT 1",
                    select(first, List.of(), Schema.of())))
            .single();
    String reason = String.valueOf(row.getString("reason"));
    boolean stated =
        recipe.pipeline().actions().stream()
            .anyMatch(action -> action.statedReasons().contains(reason));
    return new RunStopped(
            first.place(),
            Text.format(
                "{} rejects {}, starting with {}: {}.",
                first.step() == 0 ? "Reading the source" : "Step " + first.label(),
                Figures.count(first.count(), "row"),
                row.isNull("row") ? "one" : "row " + row.getLong("row"),
                stated ? Text.sql(reason) : Text.raw(reason)))
        .advising(Remedy.Kind.REJECTS, advice);
  }

  /**
   * All of them, in the order of the source. Each has the columns that it had when it was rejected.
   */
  Batch batch() {
    Map<String, String> names = new LinkedHashMap<>();
    Stream.concat(
            groups.stream().flatMap(group -> group.columns().stream()),
            groups.isEmpty() ? source.table().schema().names().stream() : Stream.empty())
        .forEach(name -> names.putIfAbsent(Schema.key(name), name));
    List<String> columns = List.copyOf(names.values());
    Schema taken = new Schema(columns.stream().map(name -> new Column(name, Type.STRING)).toList());
    List<Query> parts =
        groups.stream()
            .map(group -> select(group, columns, taken))
            .collect(Collectors.toCollection(ArrayList::new));
    parts.add(damagedLines(columns, taken));
    Table all =
        Sql.view(
            "rejects",
            Sql.query(
                "SELECT *, IFNULL({1}, {2}) AS {3} FROM {0}",
                Sql.unionAll(parts), own("row", taken), 1L << 45, Symbol.ROW));
    Set<String> moving = new HashSet<>();
    groups.forEach(group -> moving.addAll(group.varying()));
    String row = Schema.key(taken.unused("row"));
    Set<String> partlyMoving = Set.of();
    Expr unnumbered = Sql.FALSE;
    // Where inputs may overlap, a row that has moved in its file is still the same row.
    if (recipe.destination().filter(found -> found.mode() == Destination.Mode.APPEND).isEmpty()) {
      moving.add(row);
    } else if (!afterNewRows.isEmpty()) {
      // Stored rejects of these steps may have no number, and must be known again all the same.
      moving.add(row);
      partlyMoving = Set.of(row);
      unnumbered =
          Sql.expr(
              "{0} IN ({1})", own("step", taken), afterNewRows.stream().map(Sql::literal).toList());
    }
    return new Batch(
        all.hiding(Symbol.ROW),
        count(),
        false,
        new VolatileColumns(moving, partlyMoving),
        unnumbered,
        Sql.nullOf(Type.INT64));
  }

  private static Query select(RejectedRows group, List<String> columns, Schema taken) {
    List<String> keys = group.columns().stream().map(Schema::key).toList();
    List<Expr> cells =
        columns.stream()
            .map(
                name ->
                    Sql.as(
                        keys.contains(Schema.key(name))
                            ? Sql.expr(
                                "NULLIF({0}[SAFE_OFFSET({1})], '')",
                                RejectedRows.CELLS, keys.indexOf(Schema.key(name)))
                            : Sql.nullOf(Type.STRING),
                        name))
            .toList();
    return Sql.query(
        "SELECT {0}, {1} AS {2}, {3} AS {4}, {5} AS {6} FROM {7}",
        cells,
        group.label(),
        own("step", taken),
        RejectedRows.REASON,
        own("reason", taken),
        RejectedRows.NUMBER,
        own("row", taken),
        group.rows());
  }

  private static Expr own(String name, Schema taken) {
    return Sql.column(taken.unused(name));
  }

  /** The whole line stands in the first column. */
  private Query damagedLines(List<String> columns, Schema taken) {
    Table lines =
        job.engine()
            .upload(
                Schema.of(new Column("reason", Type.STRING), new Column("text", Type.STRING)),
                damaged.stream()
                    .map(
                        line ->
                            List.of(
                                job.session().secrets().mask(line.file())
                                    + ":"
                                    + line.line()
                                    + ": "
                                    + line.reason(),
                                line.text()))
                    .toList());
    List<Expr> cells =
        IntStream.range(0, columns.size())
            .mapToObj(
                i -> Sql.as(i == 0 ? Sql.column("text") : Sql.nullOf(Type.STRING), columns.get(i)))
            .toList();
    return Sql.query(
        "SELECT {0}, '0' AS {1}, reason AS {2}, CAST(NULL AS INT64) AS {3} FROM {4}",
        cells, own("step", taken), own("reason", taken), own("row", taken), lines);
  }
}
