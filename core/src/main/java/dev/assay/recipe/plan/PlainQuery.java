package dev.assay.recipe.plan;

import dev.assay.error.Names;
import dev.assay.recipe.step.Action;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.recipe.step.StepInput;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A pipeline as one query, with a named CTE for each step. Rows that leave are simply gone. */
public final class PlainQuery {
  public static final String NO_FILE_ORDER =
      "A table has no file order, so the other columns decide which row stays. Give the dedupe an order_by.";

  private final Function<SourceRows, RowStage> start;
  private final List<Query.Cte> tables = new ArrayList<>();
  private final Set<String> taken = new HashSet<>(Set.of("input", "source"));
  private final Stops stops = new Stops();
  private final List<StepInput> stages;

  /** {@code start} reads a source. The rows are numbered if it gives them a {@link Symbol#ROW}. */
  public PlainQuery(PipelinePlan plan, Function<SourceRows, RowStage> start) {
    this.start = start;
    plan.withOthers()
        .forEach(each -> taken.add(Schema.key(SourceNames.plain(each.source().shown()))));
    plan.allSteps()
        .flatMap(step -> step.step().action().tablesNamed().stream())
        .forEach(name -> taken.add(Schema.key(name)));
    stages = add(plan, "source_rows", "step");
  }

  /** The rows after so many steps. */
  public StepInput after(int steps) {
    return stages.get(steps);
  }

  public StepInput last() {
    return stages.get(stages.size() - 1);
  }

  /** A query that can name the steps. */
  public Query around(Query body) {
    return new Query.With(false, List.copyOf(tables), body);
  }

  public Query result() {
    return around(shown(Sql.TRUE));
  }

  /** The errors of a run, to which more can be added before {@link #guardedResult}. */
  public Stops stops() {
    return stops;
  }

  /** The result, or else the error that would stop a run. */
  public Query guardedResult() {
    Optional<Query> problems = stops.problems();
    if (problems.isEmpty()) {
      return result();
    }
    String name = unused("problems");
    List<Query.Cte> all = new ArrayList<>(tables);
    all.add(
        new Query.Cte(name, problems.get(), "Any of these stops the query, as it stops a run."));
    return new Query.With(false, all, shown(Stops.noneIn(named(name))));
  }

  private Query shown(Expr condition) {
    List<String> own = new ArrayList<>(last().hidden());
    if (last().numbered()) {
      own.add(Symbol.ROW.name());
    }
    return Query.Select.of(
        List.of(new Expr.Star(null, own, List.of(), List.of(), Spot.NONE)),
        last().from(),
        condition.equals(Sql.TRUE) ? null : condition,
        List.of());
  }

  private List<StepInput> add(PipelinePlan plan, String sourceName, String prefix) {
    RowStage reading = start.apply(plan.source());

    stops.add("Reading " + SourceNames.plain(plan.source().shown()), reading);
    stops.countRowsOf(reading.from());
    List<StepInput> inputs = new ArrayList<>();
    inputs.add(
        add(
            sourceName,
            reading.query(List.of()),
            "",
            plan.start(),
            !reading.hides(Symbol.ROW.name())));
    for (PlannedStep planned : plan.steps()) {
      StepInput last = inputs.get(inputs.size() - 1);
      StepInput input = plan.input(planned, last.from(), last.numbered(), false, this::other);
      Step step = planned.step();
      Stage stage = step.action().plan(input);
      stops.add("Step " + planned.number(), stage);
      boolean unordered = step.action().orderUse() == Action.OrderUse.DECISIVE && !input.numbered();
      // A run numbers the rows of a query as they come, and a later step may go by that.
      boolean renumbers =
          input.numbered() && stage instanceof Stage.Rebuilt made && !made.numbered();
      Query query = stage.query(input);
      inputs.add(
          add(
              prefix + "_" + planned.number() + "_" + step.verb(),
              renumbers
                  ? Sql.query("SELECT *, ROW_NUMBER() OVER () AS $row FROM {0}", query)
                  : query,
              unordered ? (step.why() + " " + NO_FILE_ORDER).strip() : step.why(),
              planned.after(),
              renumbers
                  || (stage instanceof Stage.Rebuilt made ? made.numbered() : input.numbered())));
    }
    return inputs;
  }

  private StepInput other(PipelinePlan plan) {
    String name = SourceNames.plain(plan.source().shown());
    List<StepInput> inputs = add(plan, name + "_rows", name);
    return inputs.get(inputs.size() - 1);
  }

  private StepInput add(
      String wanted, Query query, String why, PlannedColumns columns, boolean numbered) {
    String name = unused(wanted);
    tables.add(new Query.Cte(name, query, why));
    return new StepInput(named(name), columns.schema(), numbered, false, StepInput.Context.NONE);
  }

  private String unused(String wanted) {
    return Names.numberedIfTaken(wanted, name -> taken.add(Schema.key(name)));
  }

  private static From named(String cte) {
    return new From.Named(cte, null, Catalog.EMPTY, Spot.NONE);
  }
}
