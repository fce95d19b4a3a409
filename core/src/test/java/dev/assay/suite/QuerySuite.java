package dev.assay.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.profile.measure.Counted;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The shapes of query, with answers worked out by hand. */
public abstract class QuerySuite extends EngineSuite {
  protected QuerySuite(TestedEngine engine) {
    super(engine);
  }

  @TestFactory
  Stream<DynamicTest> answers() throws IOException {
    return answersIn("queries.txt");
  }

  Stream<DynamicTest> answersIn(String file) throws IOException {
    write("pets.csv", "id,owner,kind,kg\n1,ann,cat,4.5\n2,ann,dog,20.25\n3,bo,cat,3.5\n4,,fish,\n");
    write("owners.csv", "owner,city\nann,Oslo\nbo,Lima\ncy,Oslo\n");
    assay.table("pets", assay.source("pets.csv")).table("owners", assay.source("owners.csv"));
    try (InputStream in = QuerySuite.class.getResourceAsStream(file)) {
      return Stream.of(new String(in.readAllBytes(), UTF_8).split("\n\n"))
          .map(text -> text.strip().split("\n=> "))
          .map(
              parts ->
                  DynamicTest.dynamicTest(
                      parts[0],
                      () -> assertThat(String.join("; ", lines(parts[0]))).isEqualTo(parts[1])));
    }
  }

  @Test
  void aScriptCallsItsFunctionsAndChangesItsTables() {
    write("sales.csv", "shop,n\na,1\na,2\nb,5\n");
    String script =
        """
        DECLARE least INT64 DEFAULT (SELECT MIN(n) FROM sales);
        CREATE TEMP FUNCTION total(a ANY TYPE) AS ((SELECT SUM(v) FROM UNNEST(a) AS v));
        CREATE TEMP TABLE t (shop STRING NOT NULL, n INT64);
        INSERT t VALUES ('a', 10), ('c', 0);
        MERGE t USING (SELECT shop, total(ARRAY_AGG(n)) AS n FROM sales GROUP BY shop) AS s
        ON t.shop = s.shop
        WHEN MATCHED THEN UPDATE SET n = t.n + s.n WHEN NOT MATCHED THEN INSERT ROW;
        DELETE t WHERE n < least;
        SELECT * FROM t ORDER BY shop""";
    assay.table("sales", assay.source("sales.csv"));
    assertThat(lines(script)).containsExactly("a|13", "b|5");
  }

  @Test
  void anErrorInAValueQuotesNoGeneratedSql() {
    write("n.csv", "n\n1\n0\n");
    assertThatThrownBy(() -> assay.table("t", assay.source("n.csv")).sql("SELECT 1 / n FROM t"))
        .isInstanceOf(AssayException.class)
        .message()
        .containsIgnoringCase("zero")
        .doesNotContain("SELECT");
  }

  @Test
  void anErrorInAValueNamesItsPlace() {
    write("n.csv", "n,s\n1,a\n0,[assay 0]\n");
    assay.table("t", assay.source("n.csv"));
    assertThatThrownBy(() -> assay.sql("SELECT 2 / 1,\n  IF(n = 0, ERROR(s), 1) FROM t"))
        .hasMessageMatching("query:2:13: \\[assay 0]\\.?");
  }

  @Test
  void internalColumnsMeetNoName() {
    write("t.csv", "_assay_row,order_,kept_,f0_,n,n_written,t,t1,element\n1,2,3,4,5,6,7,8,9\n");
    assay.table("u", assay.source("t.csv"));
    assertThat(
            lines(
                "SELECT LENGTH(n), * FROM (SELECT * FROM u, UNNEST([0]) AS e WHERE TRUE QUALIFY ROW_NUMBER() OVER () = 1 ORDER BY t + 1 LIMIT 1)"))
        .containsExactly("1|1|2|3|4|5|6|7|8|9|0");
  }

  @Test
  void hostileNamesAndValuesStayText() {
    write("odd.csv", "\"a`; DROP --\",Price ($),\"q\"\"'\\\"\n\"x'); --\",${HOME},{0}\n");
    assay.table("t", assay.source("odd.csv"));
    Rows rows = assay.sql("SELECT * FROM t");
    assertThat(rows.schema().names()).containsExactly("a`; DROP --", "Price ($)", "q\"'\\");
    assertThat(Fixtures.lines(rows)).containsExactly("x'); --|${HOME}|{0}");
    assertThat(assay.profile("odd.csv").column("Price ($)").top())
        .containsExactly(new Counted("${HOME}", 1));
  }

  @Test
  void readsEachFileOfAFolderItsOwnWay() {
    write("d/de.csv", "v;day\n1.000,5;16.12.2026\n2.000;03.04.2026\n");
    write("d/us.csv", "v,day\n0.25,12/17/26\n");
    assay.table("feed", assay.source("d"));
    assertThat(lines("SELECT CAST(SUM(v) * 100 AS INT64), MIN(day), MAX(day) FROM feed"))
        .containsExactly("300075|2026-04-03|2026-12-17");
  }
}
