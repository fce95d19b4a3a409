package dev.assay.studio.page;

import dev.assay.recipe.Preview;
import dev.assay.report.Figures;
import dev.assay.suggest.step.Suggestion;
import java.util.Map;
import java.util.Optional;

/**
 * One edited cell, which may be a fix of that cell or an example for its whole column.
 *
 * @param correction the step that changes just that cell
 */
public record SingleEdit(Preview sample, Optional<Map<String, Object>> correction) {
  /** How far a step that was inferred from it would reach. */
  public String warning(Suggestion guess) {
    return "A guess for the whole column, from one example. It would change "
        + Figures.count(guess.rowsChanged())
        + " of the "
        + (sample.whole() ? "" : "sample’s ")
        + Figures.count(sample.rowsOut(), "row")
        + (guess.rowsUnconverted() == 0
            ? "."
            : ", " + Figures.count(guess.rowsUnconverted()) + " of them to NULL.");
  }
}
