package dev.assay.destination;

import dev.assay.error.Place;
import dev.assay.privacy.Privacy;
import dev.assay.report.Mask;
import dev.assay.report.Text;

/** A run that is stopped by keys that its batch repeats. It quotes each cell under its column. */
public final class RepeatedKeys extends RunStopped {
  private static final long serialVersionUID = 1;

  private final transient Place at;
  private final transient Text problem;
  private final transient Mask mask;

  RepeatedKeys(Place at, Text problem) {
    this(at, problem, Privacy.NO_CELLS);
  }

  private RepeatedKeys(Place at, Text problem, Mask mask) {
    super(at, problem);
    this.at = at;
    this.problem = problem;
    this.mask = mask;
  }

  /** The same stop, from one who knows where the batch's columns come from. */
  public RepeatedKeys judgedBy(Mask known) {
    return new RepeatedKeys(at, problem, known);
  }

  /** Says which of the cells may be saved. */
  public Mask mask() {
    return mask;
  }
}
