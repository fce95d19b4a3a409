package dev.assay.engine;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.reference.Reference;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import dev.assay.testing.Engines;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs one text on Google's evaluator and through Assay, and keeps the differences. */
final class Oracle implements AutoCloseable {
  enum Status {
    ANSWERED,
    /** It was turned down before it ran. */
    REFUSED,
    FAILED
  }

  /** Types and rows in a form that can be compared, or an error. */
  record Outcome(String text, Status status) {
    boolean failed() {
      return status != Status.ANSWERED;
    }
  }

  /** Sums depend on their order, and logarithms on their library, in the last digits. */
  private static final MathContext FLOAT_DIGITS = new MathContext(13);

  private final Reference reference = new Reference();
  private final Engine engine;
  final List<String> silent = new ArrayList<>();
  final List<String> loud = new ArrayList<>();
  final List<String> lenient = new ArrayList<>();
  final List<String> refused = new ArrayList<>();
  int cases;
  int answered;

  Oracle(Path scratch) {
    engine = Engines.duckDb(scratch);
  }

  Outcome google(String query) {
    // The evaluator lacks MAX_BY, which BigQuery's manual defines as this.
    String text = query.replaceAll("MAX_BY\\(([^,()]+), ", "ANY_VALUE($1 HAVING MAX ");
    try {
      return outcome(() -> reference.analyse(text).schema(), () -> reference.rows(text));
    } catch (IllegalArgumentException typeThatBigQueryLacks) {
      return new Outcome("error: " + typeThatBigQueryLacks.getMessage(), Status.REFUSED);
    }
  }

  Outcome onDuckDb(String query) {
    return outcome(
        () -> Sql.compile(Engines.parse(query), Dialect.DUCKDB).schema(),
        () -> engine.query(Engines.parse(query)).stream().map(Row::values).toList());
  }

  /** The text that BigQuery would be sent, run by the evaluator. */
  Outcome forBigQuery(String query) {
    return printed(() -> Sql.compile(Engines.parse(query), Dialect.BIGQUERY).text());
  }

  /** The text that a view would keep, run by the evaluator. */
  Outcome asWritten(String query) {
    return printed(() -> Sql.text(Engines.parse(query)));
  }

  private Outcome printed(Supplier<String> text) {
    try {
      return google(text.get());
    } catch (AssayException e) {
      return new Outcome(e.getMessage(), Status.REFUSED);
    }
  }

  /** Files each of Assay's outcomes that is not Google's. */
  void compare(String query, Outcome expected, Outcome... ours) {
    cases++;
    answered += expected.failed() ? 0 : 1;
    for (Outcome own : ours) {
      if (!own.equals(expected) && !(own.failed() && expected.failed())) {
        sortOf(expected, own)
            .add("\n" + query + "\n  Google: " + expected.text() + "\n  Assay:  " + own.text());
      }
    }
  }

  private List<String> sortOf(Outcome expected, Outcome own) {
    return switch (own.status()) {
      case ANSWERED -> expected.status() == Status.REFUSED ? lenient : silent;
      case REFUSED -> refused;
      case FAILED -> loud;
    };
  }

  void report() {
    Stream.of(silent, loud).flatMap(List::stream).forEach(System.out::print);
    if (Boolean.getBoolean("differential.all")) {
      Stream.of(refused, lenient).flatMap(List::stream).forEach(System.out::print);
    }
    System.out.printf(
        "%n%d cases, %d with an answer: %d silent differences, %d errors of Assay's alone, %d refused by Assay alone, %d refused by Google alone%n",
        cases, answered, silent.size(), loud.size(), refused.size(), lenient.size());
  }

  private static Outcome outcome(Supplier<Schema> check, Supplier<List<List<Object>>> run) {
    Status failure = Status.REFUSED;
    try {
      String types =
          check.get().columns().stream()
              .map(column -> column.type().toString())
              .collect(joining(", ", "", ": "));
      failure = Status.FAILED;
      return new Outcome(
          types
              + run.get().stream()
                  .map(row -> Values.json(row.stream().map(Oracle::rounded).toList()))
                  .sorted()
                  .collect(joining(" ")),
          Status.ANSWERED);
    } catch (AssayException | com.google.zetasql.SqlException e) {
      return new Outcome("error: " + e.getMessage().lines().findFirst().orElse(""), failure);
    }
  }

  private static Object rounded(Object value) {
    return value instanceof Double real && Double.isFinite(real)
        ? (Object) new BigDecimal(real).round(FLOAT_DIGITS).doubleValue()
        : value;
  }

  @Override
  public void close() {
    engine.close();
  }
}
