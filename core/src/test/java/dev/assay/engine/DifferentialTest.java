package dev.assay.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** DuckDB beside Google's evaluator. Set {@code differential.cases} for a longer run. */
class DifferentialTest {
  @Test
  void randomQueriesGiveGooglesAnswerOrAnError(@TempDir Path scratch) {
    assumeTrue(Reference.isAvailable());
    int cases = Integer.getInteger("differential.cases", 1200);
    RandomSql random = new RandomSql(Long.getLong("differential.seed", 1));
    Reference reference = new Reference();
    List<String> silent = new ArrayList<>();
    List<String> loud = new ArrayList<>();
    int answered = 0;
    int skipped = 0;
    try (Engine engine = Engines.duckDb(scratch)) {
      for (int i = 0; i < cases; i++) {
        String text = random.query();
        String expected = outcome(() -> reference.rows(forReference(text)));
        String actual =
            outcome(() -> engine.query(Engines.parse(text)).stream().map(Row::values).toList());
        String reprinted =
            i % 4 > 0
                ? expected
                : outcome(
                    () ->
                        reference.rows(
                            forReference(
                                Sql.compile(Engines.parse(text), Dialect.BIGQUERY).text())));
        answered += expected.startsWith("error") ? 0 : 1;
        for (String ours : List.of(actual, reprinted)) {
          if (ours.equals(expected) || (ours.startsWith("error") && expected.startsWith("error"))) {
            continue;
          }
          if (isSkippedOperand(text, expected, ours)) {
            skipped++;
          } else {
            (ours.startsWith("error") ? loud : silent)
                .add("\n" + text + "\n  Google: " + expected + "\n  Assay:  " + ours);
          }
        }
      }
    }
    Stream.concat(silent.stream(), loud.stream()).forEach(System.out::print);
    System.out.printf(
        "%n%d cases, %d with an answer: %d silent differences, %d errors of Assay's alone, %d errors skipped%n",
        cases, answered, silent.size(), loud.size(), skipped);
    assertThat(skipped).isLessThanOrEqualTo(cases / 100);
    assertThat(answered).isGreaterThan(cases / 2);
    assertThat(silent.size()).isZero();
    assertThat(loud.size()).isLessThanOrEqualTo(cases / 500);
  }

  /**
   * GoogleSQL lets an engine skip an operand that cannot matter, and with it that operand's error.
   */
  private static boolean isSkippedOperand(String query, String expected, String ours) {
    boolean besideNull = ours.contains("null") && query.matches("(?s).*(SAFE|JSON_VALUE).*");
    return expected.startsWith("error")
        && (besideNull
            || query.matches("(?s).*(NULL| AND | OR | IN |BETWEEN|WHERE|CASE|STRUCT|ARRAY\\().*"));
  }

  /** The evaluator lacks MAX_BY, which BigQuery's manual defines as this. */
  private static String forReference(String query) {
    return query.replaceAll("MAX_BY\\(([^,()]+), ", "ANY_VALUE($1 HAVING MAX ");
  }

  private static String outcome(Supplier<List<List<Object>>> run) {
    try {
      return run.get().stream().map(Values::json).sorted().collect(joining(" "));
    } catch (AssayException | com.google.zetasql.SqlException e) {
      return "error: " + e.getMessage().lines().findFirst().orElse("");
    }
  }
}
