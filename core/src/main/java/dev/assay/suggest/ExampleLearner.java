package dev.assay.suggest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.fill.Example;
import dev.assay.suggest.fill.Inputs;
import dev.assay.suggest.fill.Lookup;
import dev.assay.suggest.fill.Program;
import dev.assay.suggest.fill.Synthesiser;
import dev.assay.suggest.step.Suggestion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns a program from a table's examples, and has the engine try it on every row. */
final class ExampleLearner {
  /**
   * A program that gives the examples when the engine runs it.
   *
   * @param unfilledRows the first rows for which it gives nothing, with their inputs
   */
  record Outcome(
      Program program,
      long examples,
      long filled,
      long unfilled,
      List<Inputs> unfilledRows,
      Optional<Inputs> doubtfulRow) {}

  private static final int ROWS_STUDIED = 500;
  private static final int ROWS_NAMED = 20;

  private final Engine engine;
  private final Table rows;
  private final List<Column> inputs;
  private final List<Expr> texts;
  private final Expr given;
  private final List<Example> examples;
  private final List<Inputs> others;

  /** {@code given} is a row's typed answer as text, and NULL where it has none. */
  ExampleLearner(Engine engine, Table rows, List<Column> inputs, Expr given) {
    this.engine = engine;
    this.rows = rows;
    this.inputs = inputs;
    this.given = given;
    texts = inputs.stream().map(ExampleLearner::text).toList();
    examples =
        select(given, Sql.expr("{0} IS NOT NULL", given), ROWS_STUDIED).stream()
            .map(
                row ->
                    new Example(inputsOf(row), requireNonNull(row.getString(Symbol.of("answer")))))
            .toList();
    others = unanswered(Sql.TRUE, ROWS_STUDIED);
  }

  static Expr text(Column column) {
    Expr cell = Sql.column(column.name());
    return column.type().is(Kind.STRING) ? cell : Sql.expr("CAST({0} AS STRING)", cell);
  }

  /** A row's place from 0, or 0 in a table that has no order. */
  static Expr place(Table rows) {
    return rows.schema().has(Symbol.ROW) ? Symbol.ROW.column() : Sql.literal(0L, Type.INT64);
  }

  /** What a program gives; empty text is no answer. */
  static Expr answer(Program program) {
    return Sql.expr("NULLIF({0}, '')", program.text());
  }

  boolean hasExamples() {
    return !examples.isEmpty();
  }

  /**
   * A rule that gives the examples. Rows on which the first one fails are shown to a second search.
   */
  Optional<Outcome> rule() {
    return rule(others)
        .map(
            first -> {
              long share =
                  Math.max(
                      1,
                      ROWS_NAMED
                          * first.unfilled()
                          / Math.max(1, first.filled() + first.unfilled()));
              List<Inputs> unseen =
                  first.unfilledRows().stream()
                      .filter(row -> !others.contains(row))
                      .limit(share)
                      .toList();
              return unseen.isEmpty()
                  ? first
                  : rule(Stream.concat(unseen.stream(), others.stream()).toList())
                      .filter(second -> second.unfilled() < first.unfilled())
                      .orElse(first);
            });
  }

  private Optional<Outcome> rule(List<Inputs> shown) {
    return new Synthesiser(texts).learn(examples, shown).flatMap(this::verified);
  }

  Optional<Outcome> lookup(boolean keepsOthers) {
    return Lookup.learn(texts, examples, others, keepsOthers).flatMap(this::verified);
  }

  private Optional<Outcome> verified(Synthesiser.Learned learned) {
    return learned.programs().stream()
        .flatMap(program -> tried(program, learned.doubtfulRow()).stream())
        .findFirst();
  }

  private Optional<Outcome> tried(Program program, Optional<Inputs> doubtfulRow) {
    Expr answer = answer(program);
    Expr agrees =
        program.value().equals(program.text())
            ? Sql.expr("{0} = {1}", given, answer)
            : Sql.expr(
                "{0} = {1} AND SAFE_CAST({0} AS NUMERIC) = {2}", given, answer, program.value());
    Row counts =
        engine
            .query(
                Sql.query(
                    """
                SELECT COUNT({0}) AS examples, COUNTIF({2}) AS agreeing,
                  COUNTIF({0} IS NULL AND {1} IS NOT NULL) AS filled,
                  COUNTIF({0} IS NULL AND {1} IS NULL) AS unfilled
                FROM {3}
                """,
                    given, answer, agrees, rows))
            .single();
    if (counts.getLong("agreeing") < counts.getLong("examples")) {
      return Optional.empty();
    }
    long unfilled = counts.getLong("unfilled");
    return Optional.of(
        new Outcome(
            program,
            counts.getLong("examples"),
            counts.getLong("filled"),
            unfilled,
            unfilled == 0 ? List.of() : unanswered(Sql.expr("{0} IS NULL", answer), ROWS_NAMED),
            doubtfulRow));
  }

  /** The first rows that were not examples: the cells that the program reads, and its answer. */
  List<Suggestion.Change> samples(Program program) {
    List<String> names = inputs.stream().map(Column::name).toList();
    List<Integer> read =
        Sql.analyse(program.text(), rows.schema()).columns().stream().map(names::indexOf).toList();
    return select(answer(program), Sql.expr("{0} IS NULL", given), ROWS_NAMED * 5).stream()
        .map(
            row ->
                new Suggestion.Change(
                    read.stream()
                        .map(i -> requireNonNullElse((String) row.get(i), "NULL"))
                        .collect(joining(", ")),
                    row.getString(Symbol.of("answer"))))
        .distinct()
        .limit(5)
        .toList();
  }

  /** The numbers of rows, from 1; none in a table that has no order. */
  List<Long> numbers(List<Inputs> some) {
    return rows.schema().has(Symbol.ROW)
        ? some.stream().map(row -> row.row() + 1).toList()
        : List.of();
  }

  Optional<Long> firstUnanswered() {
    return numbers(others).stream().findFirst();
  }

  private List<Inputs> unanswered(Expr condition, int most) {
    return select(given, Sql.expr("{0} IS NULL AND {1}", given, condition), most).stream()
        .map(this::inputsOf)
        .toList();
  }

  private Rows select(Expr answer, Expr condition, int most) {
    return engine.query(
        Sql.query(
            "SELECT {0}, {1} AS $answer, {2} AS $place FROM {3} WHERE {4} ORDER BY $place LIMIT {5}",
            texts, answer, place(rows), rows, condition, most));
  }

  private Inputs inputsOf(Row row) {
    List<@Nullable String> cells = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      cells.add((String) row.get(i));
    }
    return new Inputs(row.getLong(Symbol.of("place")), cells);
  }
}
