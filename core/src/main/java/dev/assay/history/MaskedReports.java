package dev.assay.history;

import dev.assay.check.Verdict;
import dev.assay.privacy.Privacy;
import dev.assay.profile.Profile;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.series.GapReport;

/** Masks a result that is to leave the terminal, as HTML or Markdown does. */
public final class MaskedReports {
  private record Masked(Report report, Privacy privacy) implements Report {
    @Override
    public Document document() {
      return report.document().masked(privacy);
    }

    @Override
    public Json json() {
      return report.json().masked(privacy);
    }
  }

  private MaskedReports() {}

  /** A result without private values. Those that have pages of their own keep their class. */
  public static Report of(Report report) {
    if (report instanceof Profile profile) {
      return profile.masked();
    } else if (report instanceof Verdict verdict) {
      return verdict.masked();
    } else if (report instanceof GapReport gaps) {
      return gaps.masked();
    }
    return new Masked(report, Privacy.of(report));
  }
}
