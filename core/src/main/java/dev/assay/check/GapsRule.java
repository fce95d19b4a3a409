package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.Validity;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** No holes among the valid rows of a time series. */
record GapsRule(Terms terms, YamlNode node) implements Rule {
  GapsRule {
    node.allowKeys("time", "over", "by", "valid");
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    SeriesKeys keys = new SeriesKeys(node);
    Gaps gaps = new Gaps(scope.job().engine(), keys.axis(scope), keys.by(scope));
    Table rows = terms.rowsOf(scope.rows());
    Validity validity = keys.validity(scope);
    Optional<Duration> over = keys.span("over");
    return List.of(
        new TableTest(
            terms,
            "gaps",
            List.of(gaps.scan(rows, validity)),
            Optional.of(SeriesFaults.of(scope, keys.by(scope))),
            () -> {
              GapReport report = gaps.find(rows, validity, over);
              return chosen -> outcome(report.withGaps(Rule.among(report.gaps(), chosen)));
            }));
  }

  private static Outcome outcome(GapReport report) {
    return new Outcome(
        report.rows(),
        report.gaps().size(),
        report.gaps().isEmpty()
            ? ""
            : "The valid rows have "
                + Figures.count(report.gaps().size(), "gap")
                + ", "
                + Figures.duration(report.total())
                + " in all. The longest is "
                + report.longest(1).get(0).describe(),
        report.gaps().stream().map(Gap::json).toList(),
        Optional.empty());
  }
}
