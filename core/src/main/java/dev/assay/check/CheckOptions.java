package dev.assay.check;

import dev.assay.source.SourceSpec;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What {@code assay check} can be told beside its file.
 *
 * @param source replaces the file's own, whose reading options it keeps unless it has any
 * @param table chooses among the tables of an ODCS contract
 * @param failingRows the file for the failing rows: all of them, or those of one {@code reason}
 */
public record CheckOptions(
    Optional<SourceSpec> source,
    Optional<String> table,
    Optional<Path> failingRows,
    Optional<String> reason) {
  public static final CheckOptions DEFAULT =
      new CheckOptions(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
}
