package dev.assay.query;

import dev.assay.job.Job;
import dev.assay.session.DryRun;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import java.util.Map;
import java.util.Optional;

/** Adds up what the statements of a dry run would read. */
final class ScriptEstimate {
  private DryRun.Cost total = new DryRun.Cost(Map.of(), 0, true, 1, Optional.empty());

  /** Checks a query, and adds its cost. */
  void add(Job job, Query query) {
    // Binding opens the sources that the estimate looks at.
    var unused = Sql.schemaOf(query);
    try {
      job.costs().stopIfDryRun(query);
    } catch (DryRun stop) {
      total = total.plus(stop.cost());
    }
  }

  DryRun asDryRun() {
    return new DryRun(total);
  }
}
