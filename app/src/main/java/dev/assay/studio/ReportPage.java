package dev.assay.studio;

import dev.assay.check.Verdict;
import dev.assay.history.Comparison;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.Profile;
import dev.assay.report.Block;
import dev.assay.report.Report;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import dev.assay.series.GroupKey;
import java.util.ArrayList;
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
                  List<String> values = new ArrayList<>();
                  for (String column : gap.group().columns()) {
                    String value = gap.group().labels().get(values.size());
                    values.add(
                        PersonalData.of(column, List.of(value)).isPresent() ? "(masked)" : value);
                  }
                  return new Gap(
                      new GroupKey(gap.group().columns(), values),
                      gap.from(),
                      gap.to(),
                      gap.length(),
                      gap.edge());
                })
            .toList();
    return report.withGaps(gaps);
  }
}
