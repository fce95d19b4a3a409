package dev.assay.studio;

import dev.assay.Assay;
import dev.assay.report.Block;
import dev.assay.report.Report;
import dev.assay.studio.web.Pages;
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
    Report shown = personal == Personal.SHOWN ? report : Assay.masked(report);
    String title =
        shown.document().blocks().stream()
            .filter(Block.Heading.class::isInstance)
            .map(block -> ((Block.Heading) block).text().toString())
            .findFirst()
            .orElse("Assay");
    return Pages.render(
        "report", Map.of("report", shown, "title", title, "style", Pages.resource("report.css")));
  }
}
