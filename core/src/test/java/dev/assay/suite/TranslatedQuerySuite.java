package dev.assay.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Adds what BigQuery does itself, or what Google's evaluator, which stands in for it, lacks. */
public abstract class TranslatedQuerySuite extends QuerySuite {
  protected TranslatedQuerySuite(TestedEngine engine) {
    super(engine);
  }

  @TestFactory
  Stream<DynamicTest> answersBeyondTheEvaluator() throws IOException {
    return answersIn("queries-beyond-the-evaluator.txt");
  }

  @Test
  void anErrorOfArithmeticOrOfACastNamesItsPlace() {
    write("n.csv", "n,s\n1,a\n0,[assay 0]\n");
    assay.table("t", assay.source("n.csv"));
    assertThatThrownBy(() -> assay.sql("SELECT 4 / 2, 1 / n FROM t"))
        .hasMessageStartingWith("query:1:17: Division by zero");
    assertThatThrownBy(() -> assay.sql("SELECT n, CAST(s AS DATE) FROM t"))
        .hasMessageStartingWith("query:1:11: '");
  }

  @Test
  void onlyTheUseThatNeedsTextGetsTheCellAsWritten() {
    write("t.csv", "n,price,day,blank\n9,1.50,25/01/2026,\n10,1.5,03/02/2026,\n100,2.00,,\n");
    assay.table("t", assay.source("t.csv"));
    assertThat(lines("SELECT MAX(n), MAX(LENGTH(n)), SUBSTR(MIN(day), 1, 2), MAX(day) FROM t"))
        .containsExactly("100|3|25|2026-02-03");
    assertThat(
            lines(
                "WITH a AS (SELECT price AS p, * FROM t) SELECT LPAD(b.p, 5, '0'), b.p + 1 FROM a JOIN a AS b USING (n) ORDER BY n"))
        .containsExactly("01.50|2.5", "001.5|2.5", "02.00|3");
    assertThat(lines("SELECT REVERSE(price), COUNT(*) FROM t GROUP BY price ORDER BY price"))
        .containsExactly("5.1|2", "00.2|1");
    assertThat(
            lines(
                "SELECT v FROM (SELECT price AS v FROM t WHERE day = '25/01/2026' UNION ALL SELECT 'none') ORDER BY v"))
        .containsExactly("1.50", "none");
    assertThat(
            lines(
                "SELECT SUM(blank), DATE_ADD(MAX(blank), INTERVAL 1 DAY), COUNTIF(blank > n), MAX(UPPER(blank)) FROM t"))
        .containsExactly("NULL|NULL|0|NULL");
    assertThatThrownBy(() -> assay.sql("SELECT n FROM t WHERE n > '50'"))
        .hasMessageContaining("not compared as text");
  }
}
