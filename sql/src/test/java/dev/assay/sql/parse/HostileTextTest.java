package dev.assay.sql.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever the text, the compiler gives SQL or one placed error. */
class HostileTextTest {
  private static final List<String> SEEDS =
      List.of(
          "WITH t AS (SELECT 1 AS a, 'x' AS b, [1, 2] AS c) SELECT * EXCEPT (c), SUM(a) OVER (PARTITION BY b ORDER BY a ROWS 1 PRECEDING) FROM t WHERE a BETWEEN 1 AND 2 QUALIFY TRUE ORDER BY 1 DESC NULLS LAST LIMIT 3 OFFSET 1",
          "SELECT CASE WHEN x IN (1, 2) THEN CAST(x AS STRING) ELSE r'\\d' END, STRUCT(x AS y).y FROM UNNEST([1, NULL]) AS x WITH OFFSET o LEFT JOIN (SELECT 1 AS x) USING (x)",
          "FROM (SELECT 1 AS a, 2.5 AS b) |> WHERE a > 0 |> EXTEND a * b AS c |> AGGREGATE SUM(c) AS s GROUP BY a |> ORDER BY s |> LIMIT 1",
          "SELECT * FROM (SELECT 'q' AS k, 1 AS v, 2 AS g) PIVOT (SUM(v) FOR k IN ('q', 'r' AS s)) UNION ALL SELECT 1, 2, 3",
          "SELECT * FROM (SELECT 1 AS a, 2 AS b) UNPIVOT (v FOR k IN (a, b)) TABLESAMPLE SYSTEM (10 PERCENT)",
          "SELECT DATE_ADD(DATE '2024-01-31', INTERVAL 1 MONTH), EXTRACT(WEEK FROM CURRENT_DATE()), NUMERIC '1.5' / 3, b'\\x00' || b'a', JSON '{\"a\":1}'.a, SAFE.PARSE_DATE('%F', '''x''')",
          "SELECT ARRAY(SELECT AS STRUCT n, n + 1 FROM UNNEST(GENERATE_ARRAY(1, 3)) n)[SAFE_OFFSET(0)], EXISTS(SELECT 1), FORMAT('%5.2f', 1e3), -0x1F << 2 /* c */",
          "SELECT a, STRING_AGG(DISTINCT b, ',' ORDER BY b LIMIT 2), COUNT(*), ARRAY_AGG(b IGNORE NULLS) FROM (SELECT 1 a, 'x' b) GROUP BY ALL HAVING a IS NOT NULL");
  private static final List<String> WORDS =
      Stream.concat(
              SEEDS.stream().flatMap(HostileTextTest::words),
              Stream.of(
                  "'",
                  "\"",
                  "`",
                  "/*",
                  "--",
                  "\\",
                  "\0",
                  "😀",
                  "@p",
                  "{0}",
                  "1e999",
                  "99999999999999999999",
                  ";"))
          .toList();

  private static Stream<String> words(String text) {
    return Pattern.compile("'[^']*'|[\\w.]+|\\|>|\\S")
        .matcher(text)
        .results()
        .map(java.util.regex.MatchResult::group);
  }

  private static void compile(String text) {
    Query query = Sql.parseQuery(text, Place.startOf("typed"), Catalog.EMPTY);
    for (Dialect dialect : List.of(Dialect.BIGQUERY, Dialect.DUCKDB)) {
      Sql.compile(query, dialect);
    }
  }

  @Test
  void theSeedsAreValid() {
    assertThat(SEEDS).allSatisfy(HostileTextTest::compile);
  }

  @Test
  void mutatedQueriesGiveOnlyCleanErrors() {
    Random random = new Random(Long.getLong("fuzz.seed", 1));
    Map<String, String> faults = new TreeMap<>();
    for (int run = 0; run < Integer.getInteger("fuzz.cases", 30_000); run++) {
      List<String> words = new ArrayList<>(words(SEEDS.get(run % SEEDS.size())).toList());
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(words.size());
        switch (random.nextInt(3)) {
          case 0 -> words.remove(at);
          case 1 -> words.add(at, WORDS.get(random.nextInt(WORDS.size())));
          default -> words.set(at, WORDS.get(random.nextInt(WORDS.size())));
        }
      }
      String text = String.join(" ", words);
      try {
        compile(text);
      } catch (AssayException e) {
        if (!e.getMessage().startsWith("typed:")) {
          faults.putIfAbsent("no place: " + e.getMessage().replaceAll("\\S*[^a-z ]\\S*", ""), text);
        }
      } catch (RuntimeException e) {
        faults.putIfAbsent(
            e.getClass()
                + " "
                + Stream.of(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev.assay"))
                    .findFirst(),
            text);
      }
    }
    assertThat(faults).isEmpty();
  }

  static Stream<String> tooMuch() {
    return Stream.of(
        "SELECT '" + "x".repeat(1 << 20) + "'",
        "SELECT " + "(".repeat(50_000) + "1" + ")".repeat(50_000),
        "SELECT " + "NOT ".repeat(50_000) + "TRUE",
        "SELECT " + "- ".repeat(50_000) + "1",
        "SELECT 1" + " + 1".repeat(50_000),
        "SELECT * FROM " + "(SELECT * FROM ".repeat(20_000) + "(SELECT 1)" + ")".repeat(20_000),
        "SELECT 1 AS a" + " |> SELECT a".repeat(50_000),
        "SELECT CAST(NULL AS "
            + "ARRAY<STRUCT<a ".repeat(20_000)
            + "INT64"
            + " > >".repeat(20_000)
            + ")");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooMuch")
  void textPastALimitIsRefused(String text) {
    assertThatThrownBy(() -> compile(text))
        .isInstanceOf(AssayException.class)
        .hasMessageMatching("(?s).*(1 MB|nest|deep).*");
  }
}
