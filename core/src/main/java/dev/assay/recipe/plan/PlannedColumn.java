package dev.assay.recipe.plan;

import dev.assay.source.SourceSpec;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Column;
import java.util.Optional;
import java.util.Set;

/**
 * A column after a step, and where it comes from.
 *
 * @param reads the columns of the step's input that its values are computed from
 * @param copyOf the column of the step's input that it passes on unchanged
 * @param aggregated whether the step computes it from many rows
 * @param sources the columns of sources behind it, through all steps so far
 * @param original the column of the pipeline's source that it still is, under whatever name
 */
public record PlannedColumn(
    Column column,
    Set<String> reads,
    Optional<String> copyOf,
    boolean aggregated,
    Set<Read> sources,
    Optional<String> original,
    Volatility volatility) {
  static PlannedColumn ofSource(SourceSpec source, Column column, Volatility volatility) {
    return new PlannedColumn(
        column,
        Set.of(),
        Optional.empty(),
        false,
        Set.of(new Read(source.location(), column.name())),
        Optional.of(column.name()).filter(name -> !column.hidden()),
        volatility);
  }

  public String name() {
    return column.name();
  }

  /** Whether the step gives this name another value than it had. */
  public boolean isWritten() {
    return copyOf.filter(name()::equalsIgnoreCase).isEmpty();
  }
}
