package dev.assay.suite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.check.Reason;
import dev.assay.check.Verdict;
import dev.assay.engine.Capability;
import dev.assay.series.GapFinder;
import dev.assay.series.GapReport;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Verdicts on tables whose faults are known by construction. */
public abstract class CheckSuite extends EngineSuite {
  private static final String ORDER_CHECKS =
"""
assay: 1
purpose: March revenue
measure: {name: revenue, sum: amount}
key: [id]
order_by: [amount]
columns:
  day: {type: DATE, between: [2026-03-01, 2026-03-31]}
  plan: {in: [Plus, Solo]}
  amount: {type: NUMERIC, required: true}
  country: {required: true, matches: '[A-Z]{2}'}
rules:
  - {name: positive, expect: amount > 0}
  - {name: enough, table: COUNT(*) > 50}
""";

  protected CheckSuite(TestedEngine engine) {
    super(engine);
  }

  private Verdict check(String source, String checks) {
    return assay.check(
        write("t.checks.yaml", "source: '" + source + "'\n" + checks),
        Optional.empty(),
        Optional.of(folder.resolve("failing.csv")));
  }

  private static void assertOrderFaults(Verdict verdict) {
    assertThat(verdict.isFit()).isFalse();
    assertThat(verdict.reasons())
        .map(
            reason ->
                reason.id()
                    + " "
                    + reason.rows()
                    + " "
                    + reason.money().orElseThrow().amount().intValue())
        .containsExactlyInAnyOrder(
            "duplicate_key:id 2 35",
            "out_of_range:day 1 10",
            "not_in_set:plan 1 10",
            "missing:amount 1 0",
            "unreadable:amount 1 0",
            "positive 1 -10");
    assertThat(verdict.measure().orElseThrow().money().amount()).isEqualByComparingTo("645");
    assertThat(verdict.undoubtedTotal().orElseThrow()).isEqualByComparingTo("600");
  }

  @Test
  void givesEachReasonItsRowsAndMoney() throws IOException {
    write("orders.csv", Fixtures.orders());
    assertOrderFaults(check("orders.csv", ORDER_CHECKS));
    assertThat(Files.readAllLines(folder.resolve("failing.csv")))
        .hasSize(8)
        .last()
        .asString()
        .contains(",68,positive,A204,");
  }

  @Test
  void readsAStoredTableAtMostTwiceHoweverManyRules() {
    String table = stored(Fixtures.orders());
    assertOrderFaults(
        check(
            table,
            ORDER_CHECKS
                + IntStream.range(0, 20)
                    .mapToObj(
                        i -> "  - {name: r" + i + ", expect: LENGTH(id) != " + (i + 5) + "}\n")
                    .collect(joining())));
    if (!assay.session().engines().current().can(Capability.ROW_ORDER)) {
      assertThat(scansOf(table)).isBetween(1L, 2L);
    }
  }

  @Test
  void acceptedRowsStopFailingAndStayVisible() {
    write("orders.csv", Fixtures.orders());
    Verdict verdict =
        check(
            "orders.csv",
"""
assay: 1
purpose: p
columns: {amount: {type: NUMERIC, severity: warning}}
rules: [{name: usual, expect: amount = 10}]
decisions: [{finding: usual, accept: amount < 0, why: Refunds.}]
""");
    assertThat(verdict.accepted()).map(Reason::rows).containsExactly(1L);
    assertThat(verdict.reasons())
        .filteredOn(reason -> reason.id().equals("usual"))
        .map(Reason::rows)
        .containsExactly(1L);
  }

  @Test
  void aBrokenRuleNeitherHidesOthersNorPasses() {
    write("n.csv", "n\n0\n1\n2\n");
    Verdict verdict =
        check(
            "n.csv",
            "assay: 1\npurpose: p\nrules: [{name: divides, expect: 1 / n > 0}, {name: small, expect: n < 2}]\n");
    assertThat(verdict.rules())
        .map(Verdict.RuleResult::status)
        .containsExactly(Verdict.Status.BROKEN, Verdict.Status.FAILED);
  }

  @Test
  void referencesQueriesAndCopies() {
    write("orders.csv", Fixtures.orders());
    write("countries.csv", "code\nNA\nDE\n");
    Verdict verdict =
        check(
            "orders.csv",
"""
assay: 1
purpose: p
columns: {country: {references: {source: countries.csv, column: code}}}
rules:
  - {name: copies, unique: '*'}
  - {name: late, query: "SELECT * FROM source WHERE day > '2026-04-01'"}
""");
    assertThat(verdict.reasons())
        .map(reason -> reason.id() + " " + reason.rows())
        .containsExactlyInAnyOrder("no_reference:country 23", "copies 1", "late 1");
  }

  @Test
  void gapsAreAmongValidRows() {
    write("readings.csv", Fixtures.readings());
    GapReport report = assay.gaps(assay.source("readings.csv"), GapFinder.Options.DEFAULT);
    assertThat(report.gaps())
        .map(gap -> gap.from() + " " + gap.length().toMinutes())
        .containsExactly("2026-05-01T08:29 6", "2026-05-01T08:59 3");
    assertThat(report.validRows()).isEqualTo(113);
  }

  @Test
  void volumeFindsTheDoubledShopAndSparesAClosure() {
    write("sales.csv", Fixtures.sales());
    String rule =
        "assay: 1\npurpose: p\nrules: [{name: volume, volume: {by: [shop], time: day%s}}]\n";
    Function<Verdict, List<String>> periods =
        verdict ->
            verdict.reasons().get(0).details().stream()
                .map(
                    detail ->
                        detail.get("group").get("shop").asText()
                            + " "
                            + detail.get("period").asText())
                .toList();
    assertThat(periods.apply(check("sales.csv", rule.replace("%s", ""))))
        .containsExactlyInAnyOrder("02 2026-03-23", "03 2026-03-24");
    write("closed.csv", "shop,day\n02,2026-03-23\n");
    assertThat(periods.apply(check("sales.csv", rule.replace("%s", ", except: closed.csv"))))
        .containsExactly("03 2026-03-24");
  }

  @Test
  void theRowsOfAnUnusualVolumeAreInDoubtAndListed() throws IOException {
    write("sales.csv", Fixtures.sales());
    Verdict verdict =
        check(
            "sales.csv",
            "assay: 1\npurpose: p\nmeasure: {sum: 1}\nrules: [{name: v, volume: {by: [shop], time: day}}]\n");

    Reason volume = verdict.reasons().get(0);
    assertThat(volume.count()).hasToString("2 periods");
    assertThat(volume.rows()).isEqualTo(24);
    assertThat(verdict.rows() - verdict.undoubtedRows()).isEqualTo(24);
    assertThat(Files.readAllLines(folder.resolve("failing.csv")).stream().skip(1))
        .hasSize(24)
        .allMatch(line -> line.contains(",v,03,2026-03-24,"));
  }

  @Test
  void twoTablesAreReconciledByKey() throws IOException {
    write(
        "lines.csv",
        "shop,bill,price\na,1,10.00\na,1,5.00\na,2,7.00\nb,1,4.00\nb,2,1.00\n,9,3.00\n");
    write("paid.csv", "store,bill,value\na,1,15.00\na,2,9.50\nb,2,1.01\nc,1,2.00\n,9,3.00\n");
    Verdict verdict =
        check(
            "lines.csv",
"""
assay: 1
purpose: p
measure: {sum: price}
rules:
  - name: paid
    reconcile: {by: [shop, bill], with: paid.csv, with_by: [store, bill], with_sum: value, within: 0.01}
  - {name: known, references: {by: [shop, bill], with: paid.csv, with_by: [store, bill]}}
""");

    assertThat(verdict.reasons())
        .map(
            reason ->
                reason.id()
                    + ": "
                    + reason.count()
                    + ", "
                    + reason.money().orElseThrow().describe())
        .containsExactly("known: 1 row, 4.00", "paid: 3 keys, 11.00");
    Reason paid = verdict.reasons().get(1);
    assertThat(paid.grossDifference().orElseThrow()).isEqualByComparingTo("8.50");
    assertThat(paid.details())
        .map(
            key ->
                key.get("group").get("shop").asText()
                    + key.get("rows")
                    + key.get("with_rows")
                    + " "
                    + key.get("difference").asText())
        .containsExactly("b10 4.00", "a11 -2.50", "c01 -2.00");
    assertThat(Files.readAllLines(folder.resolve("failing.csv"))).hasSize(3);
  }
}
