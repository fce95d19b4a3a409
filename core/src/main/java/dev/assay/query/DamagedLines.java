package dev.assay.query;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.error.Remedy;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.source.SetAside;
import dev.assay.source.type.TypedSource;
import java.util.List;

/** Keeps a query from giving an answer that leaves out lines which could not be read. */
final class DamagedLines {
  private DamagedLines() {}

  /**
   * Stops at the first damaged line of the job's sources, unless the user said to skip them. One
   * that a scan finds later has the work run again, and so comes here too.
   */
  static void refuse(Job job) {
    if (job.session().skipsDamaged()) {
      return;
    }
    for (TypedSource source : job.catalog().sources()) {
      List<SetAside> damaged = source.source().reading().damaged();
      if (!damaged.isEmpty()) {
        SetAside first = damaged.get(0);
        throw new AssayException(
                new Place(first.file(), (int) first.line(), 0),
                "The line is damaged ("
                    + first.reason()
                    + ")"
                    + (damaged.size() == 1 ? "" : ", the first of " + Figures.count(damaged.size()))
                    + ". An answer would leave such lines out.")
            .advising(Remedy.Kind.SKIP_DAMAGED, "Mend them, or accept that with --skip-damaged.");
      }
    }
  }
}
