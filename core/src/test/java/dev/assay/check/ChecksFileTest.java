package dev.assay.check;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.session.Settings;
import dev.assay.sql.Sql;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChecksFileTest extends InFolder {
  private Verdict check(String csv, String checks) {
    write("t.csv", csv);
    return assay.check(
        write("t.checks.yaml", checks), Optional.of(assay.source("t.csv")), Optional.empty());
  }

  private static List<String> reasons(Verdict verdict) {
    return verdict.reasons().stream().map(reason -> reason.id() + " " + reason.rows()).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "columns: {amuont: {required: true}}|:3:11|Did you mean amount",
        "columns: {amount: {requird: true}}|:3:20|Did you mean required",
        "rules: [{name: r, expect: amont > 0}]|:3:27|Did you mean amount",
        "rules: [{name: r, expect: amount + 1}]|:3:|",
        "kye: [id]|:3:1|Did you mean key"
      })
  void aMistakeIsReportedWithItsPlace(String line, String place, String hint) {
    assertThatThrownBy(() -> check("id,amount\n1,2\n", "assay: 1\npurpose: p\n" + line + "\n"))
        .hasMessageContaining("t.checks.yaml" + place)
        .hasMessageContaining(requireNonNullElse(hint, ""));
  }

  @Test
  void severityToleranceAndNulls() {
    Verdict verdict =
        check(
            "n,m\n1,a\n,a\n-1,a\n-2,a\n",
"""
assay: 1
purpose: p
rules:
  - {name: skips, expect: n > 0, tolerate: 2}
  - {name: strict, expect: n > 0, nulls: fail, severity: warning}
  - {name: narrow, expect: n > 0, where: n > -2, tolerate: 50%}
""");
    assertThat(verdict.isFit()).isTrue();
    assertThat(reasons(verdict)).containsExactly("strict 3");
    assertThat(verdict.rules().get(0).skipped()).isEqualTo(1);
    assertThat(verdict.junit()).contains("tests=\"3\"");
  }

  @Test
  void aTableWithNoRowsNeverPasses() {
    assertThat(check("n,m\n", "{assay: 1, purpose: p, key: [n]}").isFit()).isFalse();
  }

  @Test
  void aDateBoundCoversItsWholeDay() {
    assertThat(
            reasons(
                check(
                    "at_time,n\n2026-03-31 23:59:59,1\n2026-04-01 00:00:00,2\n",
                    "{assay: 1, purpose: p, columns: {at_time: {between: [2026-03-01, 2026-03-31]}}}")))
        .containsExactly("out_of_range:at_time 1");
  }

  @Test
  void freshnessIsOfValidRows() {
    write("t.csv", Fixtures.readings() + "2026-05-01T18:00:00,?\n");
    Path checks =
        write(
            "t.checks.yaml",
            "{assay: 1, source: t.csv, purpose: p, rules: [{name: fresh, freshness: {time: taken, within: 2h}}]}");
    for (String now : List.of("11", "19")) {
      try (Assay at =
          Assay.open(
              new Settings()
                  .clock(
                      Clock.fixed(
                          Instant.parse("2026-05-01T" + now + ":00:00Z"), ZoneOffset.UTC)))) {
        assertThat(at.check(checks).isFit()).isEqualTo(now.equals("11"));
      }
    }
  }

  @Test
  void driftIsAgainstSavedRuns() {
    assay.session().folder().requireWorkspace();
    String checks = "{assay: 1, purpose: p, key: [id], rules: [{name: steady, drift: {}}]}";
    for (int run = 0; run < 3; run++) {
      assertThat(check(Fixtures.csv("id,n", 100 + run, i -> i + ",5"), checks).isFit()).isTrue();
    }
    assertThat(reasons(check(Fixtures.csv("id,n", 100, i -> i + (i < 30 ? "," : ",5")), checks)))
        .singleElement()
        .asString()
        .startsWith("steady");
  }

  @Test
  void aDecisionKeepsTheFilesComments() {
    String text =
        "# Ours.\nassay: 1\nsource: t.csv\npurpose: p   # why\ncolumns:\n  n: {between: [0, 9]}\n";
    check("n,m\n-1,a\n50,a\n", text);
    Path file = folder.resolve("t.checks.yaml");
    assay.decide(
        file,
        new Decision(
            "out_of_range:n",
            "Refunds: they stay.",
            Optional.empty(),
            Optional.empty(),
            Optional.of(Sql.expr("n < 0")),
            Optional.empty()));
    assertThat(file).content().startsWith(text);
    assertThat(reasons(assay.check(file))).containsExactly("out_of_range:n 1");
  }

  @Test
  void inADataplexSpecNullFailsAndAThresholdIsTheShareThatPasses() {
    assertThat(
            reasons(
                check(
                    "n,m\n1,a\n,a\n50,b\n3,a\n",
"""
rules:
  - {name: strict, column: n, dimension: VALIDITY, rangeExpectation: {minValue: '0', maxValue: '9'}}
  - {name: lenient, column: n, dimension: VALIDITY, ignoreNull: true, rangeExpectation: {maxValue: '9'}}
  - {name: mostly, column: m, dimension: VALIDITY, threshold: 0.75, setExpectation: {values: [a]}}
""")))
        .containsExactly("strict 2", "lenient 1");
    assertThatThrownBy(
            () ->
                check(
                    "n,m\n1,a\n",
                    "samplingPercent: 10\nrules: [{column: n, dimension: X, nonNullExpectation: {}}]"))
        .hasMessageContaining("samplingPercent");
  }

  @Test
  void failingRowsAreSafeInASpreadsheet() {
    write("t.csv", "n,m\n-1,=cmd()\n");
    assay.check(
        write(
            "t.checks.yaml",
            "{assay: 1, source: t.csv, purpose: p, rules: [{name: r, expect: n > 0}]}"),
        Optional.empty(),
        Optional.of(folder.resolve("bad.csv")));
    assertThat(folder.resolve("bad.csv")).content().contains("'=cmd()");
  }

  @Test
  void aLateUnreadableCellIsCounted() {
    write(
        "long.csv",
        Fixtures.csv(
            "n,amount",
            200_000,
            i -> i + "," + (i == 123_457 ? "oops" : i == 160_001 ? "N/A" : "1")));
    assertThat(
            assay
                .check(
                    write(
                        "long.yaml",
                        "{assay: 1, source: long.csv, columns: {amount: {type: INT64, required: true}}}"))
                .reasons())
        .map(reason -> reason.id() + " " + reason.rows())
        .containsExactly("missing:amount 1", "unreadable:amount 1");
  }
}
