package dev.assay.interactive;

import dev.assay.check.Verdict;
import dev.assay.check.VerdictRows;
import dev.assay.job.Job;

/** A verdict, and the rows of its reasons. */
public final class ExploredVerdict extends Loaded {
  private final VerdictRows rows;

  public ExploredVerdict(Job job, VerdictRows rows) {
    super(job);
    this.rows = rows;
  }

  public Verdict verdict() {
    return rows.verdict();
  }

  @Override
  public boolean isPerishable() {
    return verdict().basis().dependsOnClock();
  }

  /** Every row of every reason, once, with its place in the source and its reasons. */
  public RowSet failingRows() {
    return new RowSet(job, rows.failingRows());
  }

  /** The rows of a reason, or its faults where they cover none, as gaps do. */
  public RowSet rowsOf(String reason) {
    return new RowSet(job, rows.rowsOf(reason));
  }

  /** The same, for what the decisions on a rule have accepted. */
  public RowSet acceptedRowsOf(String reason) {
    return new RowSet(job, rows.acceptedRowsOf(reason));
  }
}
