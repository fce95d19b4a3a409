package dev.assay.history;

import dev.assay.check.Verdict;
import dev.assay.privacy.Privacy;
import dev.assay.profile.Profile;
import dev.assay.report.Document;
import dev.assay.report.Figures;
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

  /** Gaps between dates of birth, of which only the count can be shown. */
  private record Untimed(GapReport gaps) implements Report {
    @Override
    public Document document() {
      return Document.builder()
          .title(gaps.source() + ": " + Figures.count(gaps.gaps().size(), "gap"))
          .paragraph("The times in " + gaps.time() + " look personal, and are masked.")
          .build();
    }

    @Override
    public Json json() {
      return Json.object()
          .put("source", gaps.source())
          .put("time", gaps.time())
          .put("gaps", gaps.gaps().size());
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
      return Privacy.UNKNOWN.hides(gaps.time()) ? new Untimed(gaps) : gaps.masked();
    }
    return new Masked(report, Privacy.of(report));
  }
}
