package dev.assay.recipe.execute;

import dev.assay.destination.Batch;
import dev.assay.destination.RunStopped;
import dev.assay.engine.Engine;
import dev.assay.recipe.StepAccount;
import dev.assay.recipe.plan.MeasureTrail;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.recipe.step.StepInput;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs one pipeline. Steps are laid on one another as layers of a query, and the rows are stored
 * and counted only where a step must not see those that have left, and at the end.
 */
final class PipelineRun {
  /** An engine's planning grows faster than the depth of a query. */
  private static final int MOST_STEPS_AT_ONCE = 24;

  private final Execution execution;
  private final PipelinePlan plan;
  private final MarkedRows rows;
  private final Fates fates = new Fates();
  private final ChanceMarks chance;
  private final StepTotals totals;
  private final StepCounter counter;
  private boolean sorted = true;

  PipelineRun(
      Execution execution,
      PipelinePlan plan,
      Optional<MeasureTrail> measure,
      Optional<String> group) {
    this.execution = execution;
    this.plan = plan;
    rows = new MarkedRows(plan.source().raw());
    chance = new ChanceMarks(rows);
    totals = new StepTotals(rows, measure, group);
    counter = new StepCounter(execution, plan, rows);
  }

  /** Leaves the result in {@link #rows}, and gives the source's account and then each step's. */
  List<StepAccount> run() {
    RowStage reading = plan.source().stage();
    List<Expr> items = new ArrayList<>(reading.items());
    items.addAll(fates.after(0, reading, plan.source().raw().schema().columns()));
    rows.become(reading.select(items, null));
    note(0, new CellCounts(rows), new ArrayList<>(), Optional.empty());
    plan.steps().forEach(this::apply);
    store();
    return counter.accounts();
  }

  MarkedRows rows() {
    return rows;
  }

  /** Whether a plain scan gives the rows in the order of their numbers. */
  boolean isSorted() {
    return sorted;
  }

  Expr byChance() {
    return chance.any(plan.result());
  }

  private void apply(PlannedStep step) {
    if (!step.keepsOrder() || counter.uncounted() > MOST_STEPS_AT_ONCE) {
      store();
    }
    sorted &= step.keepsOrder();
    if (!step.keepsRows() && !rows.has(Batch.SOURCE_ROW) && execution.isMain(plan)) {
      Expr number = execution.sourceRow(plan, step.number() - 1, rows.table());
      rows.extend(List.of(Sql.as(number, Batch.SOURCE_ROW)), List.of());
    }
    Stage stage = step.step().action().plan(input(step));
    stage.guards().forEach(guard -> enforce(guard, step));
    totals.follow(step);
    if (stage instanceof RowStage each) {
      applyToRows(step, each);
    } else {
      rebuild(step, (Stage.Rebuilt) stage);
    }
  }

  /** A step that rebuilds rows passes hidden columns on, unless it makes one row of several. */
  private StepInput input(PlannedStep step) {
    StepInput input =
        plan.input(step, rows.from(), rows.has(Symbol.ROW), true, execution::sideTable);
    return step.stage() instanceof Stage.Rebuilt && rows.has(Batch.SOURCE_ROW)
        ? input.withHidden(Batch.SOURCE_ROW)
        : input;
  }

  private void enforce(Stage.Guard guard, PlannedStep step) {
    execution.announce(plan, step.number(), step.number());
    Engine engine = execution.engine();
    if (guard.suspicion().filter(query -> engine.query(query).isEmpty()).isPresent()) {
      return;
    }
    List<Text> examples =
        engine.query(guard.examples()).stream()
            .map(row -> Text.raw(String.valueOf(row.get(Stage.Guard.EXAMPLE))))
            .toList();
    if (!examples.isEmpty()) {
      throw new RunStopped(
          step.step().place(),
          Text.format(
              "Step {}: {}{}{}",
              step.number(),
              guard.opening(),
              Text.list(examples),
              guard.advice()));
    }
  }

  private void applyToRows(PlannedStep step, RowStage stage) {
    Schema before = step.before().schema();
    List<String> carried = new ArrayList<>(rows.internal());
    before.all().stream().filter(Column::hidden).forEach(column -> carried.add(column.name()));
    List<Expr> items = new ArrayList<>(stage.itemsCarrying(carried));
    items.replaceAll(this::ifAlive);
    CellCounts cells = new CellCounts(rows);
    cells.remember(stage.assignments(), before, items);
    chance.follow(step, stage, fates::ifAlive, items);
    Optional<Symbol> unmatched = stage.unmatched().map(test -> rows.mark(test, items));
    fates.after(step.number(), stage, before.columns()).forEach(mark -> replace(mark, items));
    rows.become(Query.Select.of(items, stage.from(), null, List.of()));
    if (!step.keepsRows()) {
      // Rows that a join has added come with no marks.
      rows.become(
          Sql.query(
              "SELECT * REPLACE (IFNULL({0}, {1}) AS {0}) FROM {2}",
              Fates.FATE, Fates.ALIVE, rows.table()));
    }
    note(step.number(), cells, new ArrayList<>(), unmatched);
  }

  private Expr ifAlive(Expr item) {
    if (item instanceof Expr.Star star) {
      List<Expr.Alias> replaced =
          star.replace().stream().map(each -> (Expr.Alias) ifAlive(each)).toList();
      return new Expr.Star(star.of(), star.except(), replaced, star.renamed(), star.spot());
    }
    Expr.Alias named = (Expr.Alias) item;
    return Sql.as(fates.ifAlive(named.value()), named.name());
  }

  /** Puts a mark into a select list, in the place of its old value. */
  private static void replace(Expr.Alias mark, List<Expr> items) {
    if (items.get(0) instanceof Expr.Star star) {
      List<String> except = Stream.concat(star.except().stream(), Stream.of(mark.name())).toList();
      items.set(0, new Expr.Star(star.of(), except, star.replace(), star.renamed(), star.spot()));
    }
    items.removeIf(item -> item instanceof Expr.Alias old && old.name().equals(mark.name()));
    items.add(mark);
  }

  private void rebuild(PlannedStep step, Stage.Rebuilt stage) {
    Table input = rows.table();
    fates.startAfresh();
    chance.forget();
    RowStage all =
        RowStage.of(
            new From.Derived(stage.query(), null), List.of(Expr.Star.ALL), RowStage.Reach.OWN_ROW);
    rows.become(
        Sql.query(
            "SELECT *, {0} FROM {1}", fates.after(step.number(), all, List.of()), all.from()));
    sorted = !stage.numbered();
    CellCounts cells = new CellCounts(rows);
    List<Expr> items = new ArrayList<>();
    if (stage.mayLoseCells()) {
      List<String> shared =
          step.after().schema().names().stream()
              .filter(name -> step.before().find(name).isPresent())
              .toList();
      cells.compareNulls(shared, input, execution.engine(), items);
    }
    note(step.number(), cells, items, Optional.empty());
  }

  /** Marks what a step has just done, to be counted when the rows are next stored. */
  private void note(int number, CellCounts cells, List<Expr> items, Optional<Symbol> unmatched) {
    List<Symbol> served = cells.compare(items);
    totals.mark(number, plan.after(number).schema(), fates::ifAlive, items);
    rows.extend(items, served);
    Optional<Step> step =
        Optional.of(number).filter(n -> n > 0).map(n -> plan.steps().get(n - 1).step());
    counter.add(
        new UncountedStep(
            number,
            step.map(Step::verb).orElse("read"),
            step.map(Step::subject).orElseGet(() -> plan.source().shown()),
            rows.table(),
            totals.amount(),
            cells.changed(),
            cells.nulled(),
            unmatched));
  }

  private void store() {
    counter.storeAndCount(totals.amount());
    fates.swept();
  }
}
