package dev.assay.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.reference.Reference;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * DuckDB beside Google's evaluator. For a longer run set {@code differential.cases} and {@code
 * differential.seed}; {@code differential.names} is a pattern that picks functions.
 */
class DifferentialTest {
  private static final long SEED = Long.getLong("differential.seed", 1);

  /** The evaluator compares and partitions by arrays, which BigQuery and Assay refuse. */
  private static final int REFUSED_PERCENT = 3;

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

  private static void compare(
      Path scratch, int cases, int refusedPercent, IntFunction<String> queries) {
    int skipped = 0;
    try (Oracle oracle = new Oracle(scratch)) {
      for (int i = 0; i < cases; i++) {
        String text = queries.apply(i);
        Oracle.Outcome expected = oracle.google(text);
        Oracle.Outcome actual = oracle.onDuckDb(text);
        if (isSkippedOperand(text, expected, actual)) {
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
