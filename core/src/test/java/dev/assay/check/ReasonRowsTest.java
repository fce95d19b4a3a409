package dev.assay.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What a reason counts, and what can be listed for it. */
class ReasonRowsTest extends InFolder {
  private static final String REFUNDS = "id,amount\n1,10\n2,-1\n3,-2\n4,900\n5,800\n6,700\n";

  private Path checks(String csv, String body) {
    write("t.csv", csv);
    return write("t.checks.yaml", "assay: 1\nsource: t.csv\npurpose: p\n" + body + "\n");
  }

  private VerdictRows inspect(String csv, String body) {
    return new Checker(Job.start(assay.session())).inspect(checks(csv, body), CheckOptions.DEFAULT);
  }

  private List<String> listed(Query query) {
    return Fixtures.lines(assay.session().engines().current().query(query)).stream()
        .map(line -> line.replaceFirst("\\|[^|]*t\\.csv\\|\\d+", ""))
        .toList();
  }

  private static Decision decision(String finding, String accept) {
    return new Decision(
        finding,
        "Known.",
        Optional.empty(),
        Optional.empty(),
        Optional.of(Sql.parseExpr(accept, Place.startOf("accept"))),
        Optional.empty());
  }

  @Test
  void gapsAreCountedAsGapsAndListedAsSuch() {
    VerdictRows found = inspect(Fixtures.readings(), "rules: [{name: g, gaps: {}}]");

    Reason gaps = found.verdict().reasons().get(0);
    assertThat(gaps.rows()).isZero();
    assertThat(gaps.extent()).isEqualTo("2 gaps");
    assertThat(listed(found.rowsOf("g")))
        .containsExactly("6 min from 2026-05-01 08:29:00", "3 min from 2026-05-01 08:59:00");
  }

  @Test
  void toleratedAcceptedAndOddlyNamedReasonsHaveTheirOwnRows() {
    VerdictRows found =
        inspect(
            REFUNDS,
"""
rules:
  - {name: "a; b", expect: amount > 0}
  - {name: a, expect: amount < 850, tolerate: 1}
  - {name: many, table: COUNT(*) > 9}
decisions: [{finding: "a; b", accept: id = 3, why: x}]""");

    assertThat(listed(found.rowsOf("a; b"))).containsExactly("2|a; b|2|-1");
    assertThat(listed(found.acceptedRowsOf("a; b"))).containsExactly("3|a; b|3|-2");
    assertThat(listed(found.rowsOf("a"))).containsExactly("4|a|4|900");
    assertThat(listed(found.rowsOf("many"))).containsExactly("COUNT(*) > 9 does not hold: it is 6");
    assertThat(listed(found.failingRows())).containsExactly("2|a; b|2|-1");
    assertThatThrownBy(() -> found.rowsOf("mny")).hasMessageContaining("Did you mean many");
  }

  @Test
  void aQueryShowsExamplesAndListsWhatItReturns() {
    VerdictRows found =
        inspect(
            "shop,n\nx,1\nx,1\nx,1\ny,2\n",
"""
rules:
  - {name: busy, query: "SELECT shop, COUNT(*) AS visits FROM source GROUP BY 1 HAVING visits > 1"}
  - {name: again, query: "SELECT * FROM source QUALIFY ROW_NUMBER() OVER (PARTITION BY shop) > 1"}""");

    assertThat(found.verdict().reasons())
        .map(reason -> reason.rows() + " " + reason.examples().get(0))
        .containsExactly("1 (shop x, visits 3)", "2 (shop x, n 1)");
    assertThat(listed(found.failingRows()))
        .containsExactly("2|again|x|1", "3|again|x|1", "NULL|NULL|NULL|busy: visits 3|x|NULL");
  }

  @Test
  void eachDecisionIsCreditedWithItsOwnRowsAndWords() {
    Verdict verdict =
        assay.check(
            checks(
                REFUNDS,
"""
measure: {name: sales, sum: amount}
rules: [{name: usual, expect: amount BETWEEN 0 AND 100}]
decisions:
  - {finding: usual, accept: amount < 0, why: Refunds., by: Finance}
  - {finding: usual, accept: amount < 0 OR amount = 900, why: A yearly plan}
  - {finding: usual, accept: amount = 55, why: Never seen.}"""));

    assertThat(verdict.accepted()).map(Reason::rows).containsExactly(3L);
    assertThat(verdict.note())
        .contains("does not hold, touching 1,500.00 (rule usual).")
        .contains("Under usual, 2 rows for -3.00 look odd but are accepted by Finance: Refunds.")
        .contains("Under usual, 1 row for 900.00 looks odd but is accepted: A yearly plan.")
        .doesNotContain("Never seen");
  }

  @Test
  void aDifferenceCanBeAcceptedByItsKey() {
    write("paid.csv", "id,amount\nA7,1\n1,10\n4,900\n5,799\n6,700\n");
    VerdictRows found =
        inspect(
            REFUNDS,
"""
rules: [{name: paid, reconcile: {by: id, sum: amount, with: paid.csv, within: 1%}}]
decisions: [{finding: paid, accept: "id IN ('2', 'A7')", why: x}]""");

    assertThat(listed(found.faultsOf("paid"))).containsExactly("3|1|-2|0|0|-2");
    assertThat(found.verdict().accepted())
        .map(reason -> reason.count() + " " + reason.rows())
        .containsExactly("2 keys 1");
  }

  @Test
  void totalsAreReconciledWithoutAKey() {
    write("ledger.csv", "kind,total\nsales,2400\ncosts,5\n");
    Verdict verdict =
        assay.check(
            checks(
                REFUNDS,
                "rules: [{name: r, reconcile: {sum: amount, with: ledger.csv, with_sum: total, with_where: kind = 'sales'}}]"));

    assertThat(verdict.reasons())
        .map(Reason::message)
        .containsExactly("The total differs from ledger.csv by 7.00.");
  }

  @Test
  void everyKeyDiffersFromATableWithoutRows() {
    write("paid.csv", "id,amount\n");
    Verdict verdict =
        assay.check(
            checks(
                REFUNDS, "rules: [{name: r, reconcile: {by: id, sum: amount, with: paid.csv}}]"));

    assertThat(verdict.reasons())
        .map(Reason::message)
        .containsExactly("6 keys differ from paid.csv by 2,413.00 in all.");
  }

  @Test
  void aDecisionCanBeTriedRecordedOnceAndWithdrawn() throws IOException {
    Path file = checks(REFUNDS, "# Ours.\ncolumns: {amount: {between: [0, 100]}}");
    String before = Files.readString(file);
    Decision refunds = decision("out_of_range:amount", "amount < 0");

    assertThat(assay.interactive().coverage(file, refunds).orElseThrow().rows()).isEqualTo(2);
    assertThat(assay.interactive().coverage(file, decision("out_of_range:amount", "amount = 10")))
        .isEmpty();
    assertThat(file).hasContent(before);

    assay.decide(file, refunds);
    assay.decide(file, refunds);
    assertThat(assay.interactive().decisions(file)).hasSize(1);

    assay.interactive().withdraw(file, assay.check(file).accepted().get(0).decisions().get(0));
    assertThat(file).hasContent(before);
    assertThatThrownBy(() -> assay.interactive().withdraw(file, refunds))
        .hasMessageContaining("no longer has");
  }

  @Test
  void aVerdictKnowsItsColumnsAndWhetherItDependsOnTheClock() {
    String rules = "rules: [{name: r, expect: amount > 0}, {name: t, table: MAX(id) > %s}]";
    Verdict steady = assay.check(checks(REFUNDS, rules.formatted("0")));

    assertThat(steady.rules())
        .map(Verdict.RuleResult::columns)
        .containsExactly(List.of("amount"), List.of("id"));
    assertThat(steady.basis().dependsOnClock()).isFalse();
    assertThat(
            assay
                .check(checks(REFUNDS, rules.formatted("UNIX_DATE(CURRENT_DATE())")))
                .basis()
                .dependsOnClock())
        .isTrue();
  }

  @Test
  void aSubqueryOfTheSourceSeesOnlyTheUsersColumns() {
    String rule =
        "rules: [{name: r, table: '(SELECT COUNT(*) FROM (SELECT DISTINCT * FROM source)) = 1'}]";

    assertThat(assay.check(checks("source,n\na,1\na,1\n", rule)).isFit()).isTrue();
  }

  @Test
  void aKeyThatItsTypeWouldMergeIsRefused() {
    assertThatThrownBy(() -> assay.check(checks("code,n\n1.1,1\n1.10,2\n", "key: [code]")))
        .hasMessageContaining("1.10");
  }
}
