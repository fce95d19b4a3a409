package dev.assay.recipe.execute;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.recipe.StepAccount;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlannedColumns;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Stores a pipeline's rows, and counts in one query what the steps since the last time did. */
final class StepCounter {
  private final Execution execution;
  private final PipelinePlan plan;
  private final MarkedRows rows;
  private final List<UncountedStep> uncounted = new ArrayList<>();
  private final List<StepAccount> accounts = new ArrayList<>();

  StepCounter(Execution execution, PipelinePlan plan, MarkedRows rows) {
    this.execution = execution;
    this.plan = plan;
    this.rows = rows;
  }

  void add(UncountedStep step) {
    uncounted.add(step);
  }

  int uncounted() {
    return uncounted.size();
  }

  List<StepAccount> accounts() {
    return List.copyOf(accounts);
  }

  /** Goes on with the rows that are left, and without the counted marks but for {@code kept}. */
  void storeAndCount(Optional<Symbol> kept) {
    execution.announce(plan, uncounted.get(0).step(), uncounted.get(uncounted.size() - 1).step());
    Table stored = store();
    List<Symbol> flags = uncounted.stream().flatMap(UncountedStep::flags).toList();
    List<Symbol> amounts =
        uncounted.stream().flatMap(step -> step.amount().stream()).distinct().toList();
    Rows counts = count(stored, flags, amounts);
    for (UncountedStep step : uncounted) {
      Optional<StepAccount> last =
          accounts.isEmpty() ? Optional.empty() : Optional.of(accounts.get(accounts.size() - 1));
      StepAccount account = step.account(last, counts);
      accounts.add(account);
      if (step.step() == 0
          ? !plan.source().misfits().isEmpty()
          : !planned(step.step()).stage().rejections().isEmpty()) {
        execution.reject(rejected(stored, step.step(), account.counts().rejected()));
      }
    }
    uncounted.clear();
    Set<String> counted =
        Stream.concat(flags.stream(), amounts.stream())
            .filter(mark -> !kept.equals(Optional.of(mark)))
            .map(Symbol::name)
            .collect(Collectors.toSet());
    List<String> names =
        stored.schema().all().stream()
            .filter(column -> !column.hidden() || column.name().equals(Symbol.ROW.name()))
            .map(Column::name)
            .filter(name -> !counted.contains(name))
            .toList();
    boolean allAlive = counts.stream().allMatch(row -> row.getLong(Fates.FATE) == Fates.ALIVE);
    rows.become(
        Sql.query(
            "SELECT {0} FROM {1} WHERE {2}",
            Sql.columns(names), stored, allAlive ? Sql.TRUE : Fates.IS_ALIVE));
  }

  private Rows count(Table stored, List<Symbol> flags, List<Symbol> amounts) {
    return execution
        .engine()
        .query(
            Sql.query(
                "SELECT {0}, {1}, COUNT(*) AS {2}, {3}, {4} FROM {5} GROUP BY 1, 2",
                Fates.FATE,
                Sql.as(
                    stored.schema().has(UncountedStep.GROUP)
                        ? UncountedStep.GROUP.column()
                        : Sql.nullOf(Type.STRING),
                    UncountedStep.GROUP),
                UncountedStep.COUNT,
                flags.stream().map(mark -> Sql.as(Sql.expr("COUNTIF({0})", mark), mark)).toList(),
                amounts.stream().map(mark -> Sql.as(Sql.expr("SUM({0})", mark), mark)).toList(),
                stored));
  }

  private PlannedStep planned(int number) {
    return plan.steps().get(number - 1);
  }

  private RejectedRows rejected(Table stored, int step, long count) {
    boolean main = execution.isMain(plan);
    PlannedColumns held = plan.after(Math.max(0, step - 1));
    return new RejectedRows(
        step,
        main ? String.valueOf(step) : plan.source().shown() + " " + step,
        step == 0 ? plan.pipeline().place() : planned(step).step().place(),
        held.schema().names(),
        held.varying().columns(),
        count,
        Sql.view(
            "rejected",
            Sql.query(
                "SELECT {0}, {1}, {2} FROM {3} WHERE {4} = {5}",
                RejectedRows.CELLS,
                RejectedRows.REASON,
                Sql.as(execution.sourceRow(plan, step, stored), RejectedRows.NUMBER),
                stored,
                Fates.FATE,
                Fates.rejectedAt(step))));
  }

  private Table store() {
    UncountedStep last = uncounted.get(uncounted.size() - 1);
    try {
      return execution.store(rows.table(), plan.after(last.step()));
    } catch (EngineException e) {
      if (e.failure() != EngineException.Failure.VALUE) {
        throw e;
      }
      throw placed(e, last);
    }
  }

  /** Running the steps one by one to find the one at fault would be billed on a remote engine. */
  private AssayException placed(EngineException failure, UncountedStep last) {
    boolean searches = execution.engine().can(Capability.CHEAP_QUERIES);
    int step =
        uncounted.subList(0, uncounted.size() - 1).stream()
            .filter(each -> searches ? fails(each.rows()) : each.step() > 0)
            .findFirst()
            .orElse(last)
            .step();
    Text words = CellException.statementOf(failure);
    if (step > 0) {
      String label =
          "Step " + step + (searches || step == last.step() ? ": " : " or a later one: ");
      return new CellException(
          failure.place().orElse(planned(step).step().place()),
          Text.of(label).plus(words),
          failure);
    }
    return execution
        .measurePlace()
        .filter(place -> execution.isMain(plan))
        .<AssayException>map(
            place ->
                new CellException(
                    place, Text.of("Reading the source and its measure: ").plus(words), failure))
        .orElse(failure);
  }

  private boolean fails(Table stage) {
    Engine engine = execution.engine();
    try {
      engine.drop(engine.materialise(Sql.query("SELECT * FROM {0}", stage)));
      return false;
    } catch (EngineException e) {
      return true;
    }
  }
}
