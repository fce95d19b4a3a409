package dev.assay.studio;

import dev.assay.report.Report;

public final class ReportPage {
  public enum Personal {
    MASKED,
    SHOWN
  }

  public static String of(Report report, Personal personal) {
    return "";
  }
}
