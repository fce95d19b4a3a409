package dev.assay.destination;

import dev.assay.error.Place;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import org.jspecify.annotations.Nullable;

/** A run that its own validation or checks have stopped. Nothing has been published. */
public class RunStopped extends CellException {
  private static final long serialVersionUID = 1;

  public RunStopped(@Nullable Place place, String problem) {
    this(place, Text.of(problem));
  }

  public RunStopped(@Nullable Place place, Text problem) {
    super(place, problem.plus(" Nothing was published."));
  }
}
