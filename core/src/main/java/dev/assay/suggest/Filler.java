package dev.assay.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.fill.Example;
import dev.assay.suggest.fill.Inputs;
import dev.assay.suggest.fill.Synthesiser;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.step.Suggestion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The job behind {@code assay fill}. */
public final class Filler {
  private static final int MOST_EXAMPLES = 200;
  private static final int ROWS_STUDIED = 500;
  private static final int MOST_INPUTS = 40;

  private Filler() {}

  public static Filled fill(Job job, SourceSpec spec, String column, Optional<Path> output) {
    output.ifPresent(ExportFormat::of);
    return job.read(
        () -> {
          Table raw = job.catalog().open(spec).source().table();
          Column target = raw.schema().require(column, null);
          Table rows = job.engines().numbered(Sql.columns(raw.schema().names()), raw);
          Expr given = Sql.expr("NULLIF({0}, '')", text(target));
          List<Column> inputs = inputs(raw.schema(), target.name());
          Expr position =
              rows.schema().find(Engine.ROW).isPresent()
                  ? Sql.column(Engine.ROW)
                  : Sql.literal(0L, Type.INT64);
          Function<Expr, Rows> select =
              condition ->
                  job.engine()
                      .query(
                          Sql.query(
                              "SELECT {0}, {1} AS assay_given, {2} AS assay_place FROM {3} WHERE {4} ORDER BY assay_place LIMIT {5}",
                              inputs.stream().map(Filler::text).toList(),
                              given,
                              position,
                              rows,
                              condition,
                              ROWS_STUDIED));
          List<Example> examples =
              select.apply(Sql.expr("{0} IS NOT NULL", given)).stream()
                  .limit(MOST_EXAMPLES)
                  .map(
                      row ->
                          new Example(
                              inputsOf(row, inputs.size()),
                              requireNonNull(row.getString("assay_given"))))
                  .toList();
          if (examples.isEmpty()) {
            throw new AssayException(
                "Column "
                    + target.name()
                    + " has no filled cell to learn from. Fill one to three of them.");
          }
          List<Inputs> others =
              select.apply(Sql.expr("{0} IS NULL", given)).stream()
                  .map(row -> inputsOf(row, inputs.size()))
                  .toList();
          Synthesiser.Learned learned =
              new Synthesiser(inputs.stream().map(Filler::text).toList())
                  .learn(examples, others)
                  .orElseThrow(() -> nothingFits(target.name()));
          Expr answer = learned.program().text();
          Row counts =
              job.engine()
                  .query(
                      Sql.query(
                          "SELECT COUNT({0}) AS examples, COUNTIF({0} IS NOT NULL AND {0} IS DISTINCT FROM {1}) AS wrong, COUNTIF({0} IS NULL AND {1} IS NOT NULL) AS filled, COUNTIF({0} IS NULL AND {1} IS NULL) AS unfilled FROM {2}",
                          given, answer, rows))
                  .single();
          if (counts.getLong("wrong") > 0) {
            throw nothingFits(target.name());
          }
          output.ifPresent(
              file ->
                  Exports.write(
                      job,
                      Sql.query(
                          "SELECT * REPLACE (IFNULL({0}, {1}) AS {2}) FROM {3} ORDER BY {4}",
                          given, answer, Sql.column(target.name()), rows, position),
                      file,
                      Audience.MACHINES));
          List<Integer> read =
              Sql.analyse(answer, raw.schema()).columns().stream()
                  .map(name -> inputs.stream().map(Column::name).toList().indexOf(name))
                  .toList();
          List<Suggestion.Change> samples =
              others.stream()
                  .map(
                      row ->
                          new Suggestion.Change(
                              read.stream()
                                  .map(i -> requireNonNullElse(row.cells().get(i), "NULL"))
                                  .collect(joining(", ")),
                              learned.program().inJava().apply(row)))
                  .distinct()
                  .limit(5)
                  .toList();
          return new Filled(
              target.name(),
              Sql.text(learned.program().value()),
              Optional.of(learned.program().note()).filter(note -> !note.isEmpty()),
              counts.getLong("examples"),
              counts.getLong("filled"),
              counts.getLong("unfilled"),
              learned.doubtfulRow().stream().mapToLong(row -> row.row() + 1).findFirst(),
              samples);
        });
  }

  /**
   * The step that some edited cells imply, from a table's rows as text. The edits are by row, from
   * 0.
   */
  public static Optional<Proposal> ofEdits(
      Schema schema, List<List<@Nullable String>> rows, String column, Map<Integer, String> edits) {
    List<Column> inputs =
        Stream.concat(Stream.of(schema.require(column, null)), inputs(schema, column).stream())
            .toList();
    List<Inputs> all =
        IntStream.range(
                0,
                Math.min(rows.size(), Math.max(ROWS_STUDIED, Collections.max(edits.keySet()) + 1)))
            .mapToObj(
                row -> {
                  List<@Nullable String> cells = new ArrayList<>();
                  inputs.forEach(
                      input -> cells.add(rows.get(row).get(schema.columns().indexOf(input))));
                  return new Inputs(row, cells);
                })
            .toList();
    List<Example> examples =
        edits.entrySet().stream()
            .filter(edit -> edit.getKey() < all.size())
            .map(edit -> new Example(all.get(edit.getKey()), edit.getValue()))
            .toList();
    List<Expr> texts = inputs.stream().map(Filler::text).toList();
    // The edited column itself is the likeliest input, so the others are tried only without a fit.
    return Stream.of(1, inputs.size())
        .filter(count -> !examples.isEmpty())
        .map(
            count ->
                new Synthesiser(texts.subList(0, count))
                    .learn(
                        examples,
                        all.stream().filter(row -> !edits.containsKey((int) row.row())).toList()))
        .flatMap(Optional::stream)
        .findFirst()
        .map(
            learned ->
                Proposal.of(
                    column,
                    "As in your "
                        + Figures.plural(edits.size(), "edit")
                        + (learned.program().note().isEmpty()
                            ? ""
                            : ": " + learned.program().note()),
                    new ProposedStep.Assign(column, learned.program().value()),
                    Proposal.Purpose.REQUESTED));
  }

  private static List<Column> inputs(Schema schema, String target) {
    return schema.columns().stream()
        .filter(column -> !column.name().equalsIgnoreCase(target) && column.type().isOrderable())
        .limit(MOST_INPUTS)
        .toList();
  }

  private static Expr text(Column column) {
    return column.type().is(Kind.STRING)
        ? Sql.column(column.name())
        : Sql.expr("CAST({0} AS STRING)", Sql.column(column.name()));
  }

  private static Inputs inputsOf(Row row, int count) {
    List<@Nullable String> cells = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      cells.add((String) row.get(i));
    }
    return new Inputs(row.getLong("assay_place"), cells);
  }

  private static AssayException nothingFits(String column) {
    return new AssayException(
        "No expression that Assay knows gives the filled cells of "
            + column
            + " from the other columns. Check them for slips, or write the expression in a recipe.");
  }
}
