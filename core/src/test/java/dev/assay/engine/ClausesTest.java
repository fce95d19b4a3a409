package dev.assay.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.error.AssayException;
import dev.assay.reference.Reference;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.testing.Engines;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A clause that is parsed is honoured or refused. Google's evaluator says what it means. */
class ClausesTest {
  private static final String TABLES =
      """
      WITH t AS (SELECT * FROM UNNEST(ARRAY<STRUCT<id INT64, k INT64, x INT64, s STRING, d DATE, a ARRAY<INT64>>>[\
      (1, 1, 10, 'a', '2024-01-31', [1, 2]), (2, 1, 30, 'b', '2024-01-31', []), (3, 2, NULL, 'a', '2024-03-01', [3, 1, 2]), \
      (4, 2, 20, NULL, NULL, [2]), (5, 2, 20, 'b', '1949-12-30', [5]), (6, NULL, 55, 'a', '2024-02-29', [0])])), \
      u AS (SELECT 1 AS k, 10 AS y UNION ALL SELECT 2, 25 UNION ALL SELECT 2, 25 UNION ALL SELECT 3, NULL) \
      """;
  private static final Pattern WORD = Pattern.compile("'[^']*'|[\\w.]+|\\|>|[<=>]=?>?|\\S");
  private static final int LONGEST_CUT = 6;

  private static List<String> queries() throws IOException {
    try (InputStream in = ClausesTest.class.getResourceAsStream("clauses.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"))
          .toList();
    }
  }

  @Test
  void eachGivesGooglesAnswerOnDuckDbAndAsPrinted(@TempDir Path scratch) throws IOException {
    assumeTrue(Reference.isAvailable());
    try (Oracle oracle = new Oracle(scratch)) {
      for (String query : queries()) {
        String text = TABLES + query;
        Oracle.Outcome expected = oracle.google(text);
        oracle.compare(
            query,
            expected,
            oracle.onDuckDb(text),
            oracle.forBigQuery(text),
            oracle.asWritten(text));
      }
      oracle.report();
      assertThat(oracle.answered).isEqualTo(oracle.cases);
      assertThat(Stream.of(oracle.silent, oracle.loud, oracle.refused).flatMap(List::stream))
          .isEmpty();
    }
  }

  /**
   * Cuts out each run of a few words. If DuckDB is then sent the same text, they must not matter to
   * Google either.
   */
  @Test
  void noWordsAreIgnored(@TempDir Path scratch) throws IOException {
    assumeTrue(Reference.isAvailable());
    int cuts = 0;
    try (Oracle oracle = new Oracle(scratch)) {
      for (String query : queries()) {
        Optional<String> whole = compiled(query);
        Oracle.Outcome expected = oracle.google(TABLES + query);
        List<MatchResult> words = WORD.matcher(query).results().toList();
        for (int first = 0; first < words.size(); first++) {
          for (int last = first; last < Math.min(words.size(), first + LONGEST_CUT); last++) {
            String cut =
                query.substring(0, words.get(first).start())
                    + " "
                    + query.substring(words.get(last).end());
            Optional<String> sent = compiled(cut);
            cuts += sent.isPresent() ? 1 : 0;
            if (sent.equals(whole)
                || (sent.isPresent() && Boolean.getBoolean("differential.cuts"))) {
              oracle.compare(
                  cut,
                  oracle.google(TABLES + cut),
                  sent.equals(whole) ? expected : oracle.onDuckDb(TABLES + cut));
            }
          }
        }
      }
      oracle.report();
      assertThat(cuts).isGreaterThan(500);
      assertThat(oracle.silent).isEmpty();
    }
  }

  private static Optional<String> compiled(String query) {
    try {
      return Optional.of(Sql.script(Engines.parse(TABLES + query), Dialect.DUCKDB).text());
    } catch (AssayException e) {
      return Optional.empty();
    }
  }
}
