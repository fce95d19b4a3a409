package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.Validity;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.YamlNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** No holes among the valid rows of a time series. */
record GapsRule(RuleSettings settings, SeriesKeys keys, Optional<Duration> over) implements Rule {
  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("gaps").allowKeys("time", "over", "by", "valid");
    return new GapsRule(settings, SeriesKeys.read(node), node.find("over").map(SeriesKeys::span));
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    Gaps gaps = new Gaps(scope.engine(), keys.axis(scope), keys.groups(scope));
    Table rows = settings.rowsOf(scope.rows());
    Validity validity = keys.validity(scope);
    SeriesFaults series = SeriesFaults.of(scope, keys.groups(scope));
    Supplier<TableTest.Result> run =
        () -> {
          GapReport all = gaps.find(rows, validity, over);
          return new TableTest.Result(
              all.rows(),
              chosen ->
                  faults(all.withGaps(series.where(chosen, all.gaps(), Gap::group, Gap::from))));
        };
    return List.of(
        keys.marking(
            TableTest.of(settings, "gaps", List.of(gaps.scan(rows, validity)), run)
                .choosingBy(series.schema()),
            scope));
  }

  private static Faults faults(GapReport report) {
    if (report.gaps().isEmpty()) {
      return Faults.NONE;
    }
    return Faults.of(
        Count.Unit.GAP,
        Text.format(
            "The valid rows have {}, {} in all. The longest is {}",
            Figures.count(report.gaps().size(), "gap"),
            Figures.duration(report.total()),
            report.longest(1).get(0).describe()),
        report.gaps().stream().map(Gap::describe).toList(),
        report.gaps().stream().map(Gap::json).toList());
  }
}
