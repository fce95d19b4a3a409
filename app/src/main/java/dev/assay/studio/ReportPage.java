package dev.assay.studio;

import dev.assay.check.Verdict;
import dev.assay.history.Comparison;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.PersonalData;
import dev.assay.report.Block;
import dev.assay.report.Report;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A result as one page that needs no other file. */
public final class ReportPage {
  /** What becomes of the values of columns that look like personal data. */
  public enum Personal {
    MASKED,
    SHOWN
  }

  private ReportPage() {}

  public static String of(Report report, Personal personal) {
    Report shown =
        personal == Personal.SHOWN
            ? report
            : report instanceof Profile profile
                ? profile.masked()
                : report instanceof Verdict verdict
                    ? verdict.masked()
                    : report instanceof Comparison comparison
                        ? comparison.masked()
                        : report instanceof GapReport gaps ? masked(gaps) : report;
    String title =
        shown.document().blocks().stream()
            .filter(Block.Heading.class::isInstance)
            .map(block -> ((Block.Heading) block).text().toString())
            .findFirst()
            .orElse("Assay");
    return Pages.render(
        "report", Map.of("report", shown, "title", title, "style", Pages.resource("report.css")));
  }

  private static GapReport masked(GapReport report) {
    List<Gap> gaps =
        report.gaps().stream()
            .map(
                gap -> {
                  Map<String, String> group = new LinkedHashMap<>(gap.group());
                  group.replaceAll(
                      (column, value) ->
                          PersonalData.of(column, List.of(value)).isPresent() ? "(masked)" : value);
                  return new Gap(group, gap.from(), gap.to(), gap.length(), gap.edge());
                })
            .toList();
    return report.withGaps(gaps);
  }
}
