package dev.assay.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.reference.Reference;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * DuckDB beside Google's evaluator. For a longer run set {@code differential.cases} and {@code
 * differential.seed}; {@code differential.names} is a pattern that picks functions.
 */
class DifferentialTest {
  private static final long SEED = Long.getLong("differential.seed", 1);

  /** Assay refuses a wrong literal, such as a JSON path, that the evaluator skips beside a NULL. */
  private static final int REFUSED_PERCENT = 1;

  /** The evaluator makes no longer array. BigQuery does. */
  private static final int LONGEST_SERIES = 16_000;

  @BeforeEach
  void needsTheEvaluator() {
    assumeTrue(Reference.isAvailable());
  }

  @Test
  void randomQueriesGiveGooglesAnswerOrAnError(@TempDir Path scratch) {
    RandomSql random = new RandomSql(SEED);
    compare(scratch, Integer.getInteger("differential.cases", 1200), 0, turn -> random.query());
  }

  @Test
  void soDoCallsMadeFromGooglesSignatures(@TempDir Path scratch) {
    RandomCalls random =
        new RandomCalls(
            SEED,
            new Reference().builtIns(),
            Pattern.compile(System.getProperty("differential.names", ".*")));
    System.out.println(random.signatures() + " signatures");
    compare(
        scratch,
        Integer.getInteger("differential.cases", 2 * random.signatures()),
        REFUSED_PERCENT,
        random::query);
  }

  /** Chance seldom puts two rare values side by side, so here each meets each. */
  @Test
  void soDoesEachCombinationOfEdges(@TempDir Path scratch) {
    try (Oracle oracle = new Oracle(scratch)) {
      new RandomSql(SEED)
          .everyExpansion("«edge»")
          .forEach(query -> oracle.compare(query, oracle.google(query), oracle.onDuckDb(query)));
      oracle.report();
      assertThat(oracle.answered).isGreaterThan(oracle.cases / 2);
      assertThat(
              Stream.of(oracle.silent, oracle.loud, oracle.refused, oracle.lenient)
                  .flatMap(List::stream))
          .isEmpty();
    }
  }

  private static void compare(
      Path scratch, int cases, int refusedPercent, IntFunction<String> queries) {
    int skipped = 0;
    try (Oracle oracle = new Oracle(scratch)) {
      for (int i = 0; i < cases; i++) {
        String text = queries.apply(i);
        Oracle.Outcome expected = oracle.google(text);
        Oracle.Outcome actual = oracle.onDuckDb(text);
        if (isSkippedOperand(text, expected, actual) || isLongSeries(text, actual)) {
          skipped++;
        } else {
          oracle.compare(
              text,
              expected,
              actual,
              i % 4 > 0 || actual.failed() ? expected : oracle.forBigQuery(text));
        }
      }
      oracle.report();
      System.out.println(skipped + " errors skipped");
      assertThat(skipped).isLessThanOrEqualTo(cases / 100);
      assertThat(oracle.answered).isGreaterThan(cases / 2);
      assertThat(oracle.silent.size()).isZero();
      assertThat(oracle.loud.size()).isLessThanOrEqualTo(cases / 500);
      assertThat(oracle.loud.size() + oracle.refused.size())
          .isLessThanOrEqualTo(cases / 500 + cases * refusedPercent / 100);
    }
  }

  private static boolean isLongSeries(String query, Oracle.Outcome ours) {
    return query.contains("GENERATE_") && ours.text().split(",").length > LONGEST_SERIES;
  }

  /**
   * GoogleSQL lets an engine skip an operand that cannot matter, and with it that operand's error.
   */
  private static boolean isSkippedOperand(
      String query, Oracle.Outcome expected, Oracle.Outcome ours) {
    String body = query.substring(query.indexOf(") SELECT ") + 1);
    boolean besideNull = ours.text().contains("null") && body.matches("(?s).*(SAFE|JSON_VALUE).*");
    return expected.status() == Oracle.Status.FAILED
        && !ours.failed()
        && (besideNull
            || query.contains("NULL")
            || body.matches("(?s).*( AND | OR | IN |BETWEEN|WHERE|CASE|STRUCT|ARRAY\\().*"));
  }
}
