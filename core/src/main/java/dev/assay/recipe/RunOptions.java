package dev.assay.recipe;

import dev.assay.source.SourceSpec;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What a run takes from outside its recipe.
 *
 * @param output a file to replace, instead of the recipe's destination
 * @param by the column by which the counts are broken down
 */
public record RunOptions(
    Optional<SourceSpec> source, Optional<Path> output, Optional<String> by, boolean appendAgain) {
  public static final RunOptions DEFAULT =
      new RunOptions(Optional.empty(), Optional.empty(), Optional.empty(), false);

  public RunOptions withSource(SourceSpec other) {
    return new RunOptions(Optional.of(other), output, by, appendAgain);
  }
}
