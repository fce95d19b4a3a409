package dev.assay.destination;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import org.jspecify.annotations.Nullable;

/** A run that its own validation or checks have stopped. Nothing has been published. */
public final class RunStopped extends AssayException {
  private static final long serialVersionUID = 1;

  public RunStopped(@Nullable Place place, String problem) {
    super(place, problem + " Nothing was published.");
  }
}
