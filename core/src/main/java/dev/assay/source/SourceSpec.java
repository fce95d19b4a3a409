package dev.assay.source;

import dev.assay.report.Addresses;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What to read.
 *
 * @param location a file, folder, glob, {@code -} for standard input, the name of a table, or an
 *     address less its password
 * @param base the folder that a relative location starts from
 * @param address the location with its password, for a connector and never for a message
 */
public record SourceSpec(String location, Path base, ReadOptions options, String address) {
  /** Keeps any password out of {@link #location}. */
  public SourceSpec(String location, Path base, ReadOptions options) {
    this(Addresses.withoutSecrets(location), base, options, location);
  }

  /** A location relative to the working folder, with no reading options. */
  public static SourceSpec of(String location) {
    return new SourceSpec(location, Path.of(""), ReadOptions.NONE);
  }

  public static SourceSpec of(Path path) {
    return of(path.toString());
  }

  /** Whether the location starts from the base: local files, or a table inside one. */
  public boolean isPath() {
    SourceSpec file = new SourceSpec(Addresses.withoutTable(location), base, options);
    return !location.equals("-") && (Locations.namesFiles(this) || Locations.namesFiles(file));
  }

  /** Whether the location starts with a scheme, as that of a database, bucket or site does. */
  public boolean isAddress() {
    return Addresses.scheme(location).isPresent();
  }

  public SourceSpec withOptions(ReadOptions other) {
    return new SourceSpec(address, base, other);
  }

  /**
   * This location in the place of a file's own, whose reading options hold unless it has its own.
   */
  public SourceSpec inPlaceOf(Optional<SourceSpec> own) {
    return withOptions(
        own.map(SourceSpec::options).orElse(ReadOptions.NONE).with(options.written()));
  }

  @Override
  public String toString() {
    return location;
  }
}
