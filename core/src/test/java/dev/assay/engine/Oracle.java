package dev.assay.engine;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.reference.Reference;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.type.Values;
import dev.assay.testing.Engines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs one text on Google's evaluator and through Assay, and keeps the differences. */
final class Oracle implements AutoCloseable {
  /** Rows in a form that can be compared, or an error. */
  record Outcome(String text, boolean failed) {}

  private final Reference reference = new Reference();
  private final Engine engine;
  final List<String> silent = new ArrayList<>();
  final List<String> loud = new ArrayList<>();
  int cases;
  int answered;

  Oracle(Path scratch) {
    engine = Engines.duckDb(scratch);
  }

  Outcome google(String query) {
    // The evaluator lacks MAX_BY, which BigQuery's manual defines as this.
    return outcome(
        () -> reference.rows(query.replaceAll("MAX_BY\\(([^,()]+), ", "ANY_VALUE($1 HAVING MAX ")));
  }

  Outcome onDuckDb(String query) {
    return outcome(() -> engine.query(Engines.parse(query)).stream().map(Row::values).toList());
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
      return new Outcome(e.getMessage(), true);
    }
  }

  /**
   * Notes each of Assay's outcomes that is not Google's: as loud if it is an error, else as silent.
   */
  void compare(String query, Outcome expected, Outcome... ours) {
    cases++;
    answered += expected.failed() ? 0 : 1;
    for (Outcome own : ours) {
      if (!own.equals(expected) && !(own.failed() && expected.failed())) {
        (own.failed() ? loud : silent)
            .add("\n" + query + "\n  Google: " + expected.text() + "\n  Assay:  " + own.text());
      }
    }
  }

  void report() {
    Stream.concat(silent.stream(), loud.stream()).forEach(System.out::print);
    System.out.printf(
        "%n%d cases, %d with an answer: %d silent differences, %d errors of Assay's alone%n",
        cases, answered, silent.size(), loud.size());
  }

  private static Outcome outcome(Supplier<List<List<Object>>> run) {
    try {
      return new Outcome(
          run.get().stream().map(Values::json).sorted().collect(joining(" ")), false);
    } catch (AssayException | com.google.zetasql.SqlException e) {
      return new Outcome("error: " + e.getMessage().lines().findFirst().orElse(""), true);
    }
  }

  @Override
  public void close() {
    engine.close();
  }
}
