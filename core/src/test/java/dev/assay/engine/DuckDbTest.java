package dev.assay.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.sql.tree.Query;
import dev.assay.suite.AcceptanceSuite;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ConformanceSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.TestedEngine;
import dev.assay.suite.TranslatedQuerySuite;
import dev.assay.testing.Engines;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest {
  @Test
  void whatDuckDbRaisesItselfHasAPlaceToo(@TempDir Path scratch) {
    try (Engine engine = Engines.duckDb(scratch)) {
      assertThatThrownBy(
              () -> engine.query(Engines.parse("SELECT n - 1, n * n FROM UNNEST([1 << 40]) AS n")))
          .hasMessageStartingWith("test:1:17: A number is too large");
      assertThatThrownBy(
              () -> engine.query(Engines.parse("SELECT 1, (SELECT n FROM UNNEST([1, 2]) AS n)")))
          .hasMessageStartingWith("test:1:11: A subquery");
    }
  }

  @Test
  void aRecursionThatNeverEndsIsStopped(@TempDir Path scratch) {
    String counting =
        "WITH RECURSIVE r AS (SELECT 1 AS n UNION ALL SELECT n + 1 FROM (SELECT * FROM r) WHERE n < %d) SELECT MAX(n) AS n FROM r";
    try (Engine engine = Engines.duckDb(scratch)) {
      assertThat(engine.query(Engines.parse(counting.replace("%d", "500"))).single().getLong("n"))
          .isEqualTo(500);
      assertThatThrownBy(() -> engine.query(Engines.parse(counting.replace("%d", "600"))))
          .hasMessageContaining("500 rounds");
    }
  }

  /**
   * The manual's answer. Google's evaluator drops the high bits, and gives the first of January.
   */
  @Test
  void aPartBeyond32BitsMakesNoDate(@TempDir Path scratch) {
    String parts = " FROM UNNEST([(1 << 32) + 1]) AS n";
    try (Engine engine = Engines.duckDb(scratch)) {
      assertThat(
              engine
                  .query(Engines.parse("SELECT SAFE.DATE(2024, 1, n), SAFE.TIME(n, 0, 0)" + parts))
                  .single()
                  .values())
          .containsOnlyNulls();
      assertThatThrownBy(() -> engine.query(Engines.parse("SELECT DATE(2024, 1, n)" + parts)))
          .hasMessage("test:1:8: 4294967297 is too large for a part of a date or time.");
    }
  }

  /** As on BigQuery. Google's evaluator sorts groups, which the language allows too. */
  @Test
  void theGroupsOfAnArrayComeAsTheyFirstAppear(@TempDir Path scratch) {
    String query =
        """
        SELECT ARRAY(SELECT DISTINCT x FROM UNNEST(a) AS x LIMIT 5),
          ARRAY(SELECT x * 10 + COUNT(*) FROM UNNEST(a) AS x GROUP BY x)
        FROM (SELECT [5, 2, 5, 9, 1, 2, 7, 3, 5] AS a)""";
    try (Engine engine = Engines.duckDb(scratch)) {
      assertThat(engine.query(Engines.parse(query)).single().values())
          .containsExactly(List.of(5L, 2L, 9L, 1L, 7L), List.of(53L, 22L, 91L, 11L, 71L, 31L));
    }
  }

  @Test
  @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void manyCorrelatedSubqueriesCanBePlanned(@TempDir Path scratch) {
    String sum =
        IntStream.range(0, 60)
            .mapToObj(i -> "(SELECT MAX(x) FROM UNNEST(a) AS x WHERE x > -" + i + ")")
            .collect(joining(" + "));
    try (Engine engine = Engines.duckDb(scratch)) {
      Query query = Engines.parse("SELECT " + sum + " AS n FROM (SELECT [1, 2] AS a)");
      assertThat(engine.query(query).single().getLong("n")).isEqualTo(120);
    }
  }

  @Test
  void whatWouldLoseDigitsOrFillTheMemoryIsRefused(@TempDir Path scratch) {
    try (Engine engine = Engines.duckDb(scratch)) {
      Query wide = Engines.parse("SELECT SAFE.JSON_ARRAY(NUMERIC '1234567890123.123456789')");
      assertThatThrownBy(() -> engine.query(wide)).hasMessageContaining("JSON cannot hold");
      Query endless =
          Engines.parse(
              "SELECT GENERATE_TIMESTAMP_ARRAY('2020-01-01', '2030-01-01', INTERVAL 1 SECOND)");
      assertThatThrownBy(() -> engine.query(endless)).hasMessageContaining("1,048,576");
    }
  }

  @Nested
  class Expressions extends ConformanceSuite {
    Expressions() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Statements extends TranslatedQuerySuite {
    Statements() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(TestedEngine.DUCKDB);
    }
  }

  @Nested
  class Acceptance extends AcceptanceSuite {
    Acceptance() {
      super(TestedEngine.DUCKDB);
    }
  }
}
