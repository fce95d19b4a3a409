package dev.assay.source;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What to read.
 *
 * @param location a file, folder, glob, {@code -} for standard input, or the name of a table
 * @param base the folder that a relative location starts from
 */
public record SourceSpec(String location, Path base, ReadOptions options) {
  /** A location relative to the working folder, with no reading options. */
  public static SourceSpec of(String location) {
    return new SourceSpec(location, Path.of(""), ReadOptions.NONE);
  }

  public static SourceSpec of(Path path) {
    return of(path.toString());
  }

  public SourceSpec withOptions(ReadOptions other) {
    return new SourceSpec(location, base, other);
  }

  /**
   * This location in the place of a file's own, whose reading options hold unless it has its own.
   */
  public SourceSpec inPlaceOf(Optional<SourceSpec> own) {
    return withOptions(
        own.map(SourceSpec::options).orElse(ReadOptions.NONE).with(options.written()));
  }
}
