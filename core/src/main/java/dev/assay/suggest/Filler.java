package dev.assay.suggest;

import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.privacy.Privacy;
import dev.assay.report.Figures;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.fill.Program;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.step.Suggestion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The job behind {@code assay fill}. */
public final class Filler {
  private static final int MOST_INPUTS = 40;

  private Filler() {}

  public static Filled fill(Job job, SourceSpec spec, String column, Optional<Path> output) {
    output.ifPresent(ExportFormat::of);
    return job.read(() -> fill(job, job.catalog().open(spec).source().table(), column, output));
  }

  private static Filled fill(Job job, Table raw, String column, Optional<Path> output) {
    Column target = raw.schema().require(column, null);
    Table rows = job.engines().numbered(Sql.columns(raw.schema().names()), raw);
    Expr given = Sql.expr("NULLIF({0}, '')", ExampleLearner.text(target));
    ExampleLearner learner =
        new ExampleLearner(job.engine(), rows, inputs(raw.schema(), target.name()), given);
    if (!learner.hasExamples()) {
      throw new AssayException(
          "Column "
              + target.name()
              + " has no filled cell to learn from. Fill one to three of them.");
    }
    ExampleLearner.Outcome outcome =
        learner
            .rule()
            .or(() -> learner.lookup(false))
            .orElseThrow(() -> nothingFits(target.name(), learner));
    Program program = outcome.program();
    List<Suggestion.Change> samples = learner.samples(program);
    Query filled =
        Sql.query(
            "SELECT * REPLACE (IFNULL({0}, {1}) AS {2}) FROM {3} ORDER BY {4}",
            given,
            ExampleLearner.answer(program),
            Sql.column(target.name()),
            rows,
            rows.schema().has(Symbol.ROW) ? List.of(Symbol.ROW.column()) : List.of());
    output.ifPresent(file -> Exports.write(job, filled, file, Audience.MACHINES));
    return new Filled(
        target.name(),
        Sql.text(program.value()),
        Optional.of(program.note()).filter(note -> !note.isEmpty()),
        outcome.examples(),
        outcome.filled(),
        outcome.unfilled(),
        learner.numbers(outcome.unfilledRows()),
        learner.numbers(outcome.doubtfulRow().stream().toList()).stream()
            .mapToLong(Long::longValue)
            .findFirst(),
        samples,
        Privacy.ofSources(job.catalog().sources()));
  }

  /** The step that some edited cells imply. The edits are by {@link Symbol#ROW}. */
  static Optional<Proposal> ofEdits(
      Engine engine, Table rows, String column, Map<Long, String> edits) {
    Column edited = rows.schema().require(column, null);
    if (edits.isEmpty() || !edited.type().isOrderable()) {
      return Optional.empty();
    }
    List<Expr> cases = new ArrayList<>();
    edits.forEach(
        (row, text) ->
            cases.addAll(List.of(Sql.expr("{0} = {1}", Symbol.ROW, row), Sql.literal(text))));
    Expr given = Sql.caseWhen(cases, Sql.nullOf(Type.STRING));
    List<Column> all =
        Stream.concat(Stream.of(edited), inputs(rows.schema(), column).stream()).toList();
    // The edited column itself is the likeliest input, so the others are tried only without a fit.
    ExampleLearner own = new ExampleLearner(engine, rows, List.of(edited), given);
    return Optional.of(own)
        .filter(ExampleLearner::hasExamples)
        .flatMap(
            learner ->
                learner
                    .rule()
                    .or(() -> new ExampleLearner(engine, rows, all, given).rule())
                    .or(
                        () ->
                            edited.type().is(Kind.STRING)
                                ? learner.lookup(true)
                                : Optional.empty()))
        .map(outcome -> proposal(edited.name(), outcome));
  }

  private static Proposal proposal(String column, ExampleLearner.Outcome outcome) {
    Program program = outcome.program();
    Proposal proposal =
        Proposal.of(
            column,
            "As in your "
                + Figures.plural(outcome.examples(), "edit")
                + (program.note().isEmpty() ? "" : ": " + program.note()),
            new ProposedStep.Assign(column, program.value()),
            Proposal.Purpose.REQUESTED);
    List<String> emptied =
        outcome.unfilledRows().stream()
            .filter(row -> row.cells().get(0) != null)
            .map(row -> String.valueOf(row.row() + 1))
            .toList();
    return emptied.isEmpty()
        ? proposal
        : proposal.asking(
            "It gives nothing for "
                + Figures.plural(emptied.size(), "row")
                + " "
                + Figures.list(emptied, 5)
                + ". Edit one of them to show what it should be.");
  }

  private static List<Column> inputs(Schema schema, String target) {
    return schema.columns().stream()
        .filter(column -> !column.name().equalsIgnoreCase(target) && column.type().isOrderable())
        .limit(MOST_INPUTS)
        .toList();
  }

  private static AssayException nothingFits(String column, ExampleLearner learner) {
    return new AssayException(
        "No expression that Assay knows follows from the filled cells of "
            + column
            + ". Check them for slips, "
            + learner
                .firstUnanswered()
                .map(row -> "fill another such as row " + row + ", ")
                .orElse("")
            + "or write the expression in a recipe.");
  }
}
