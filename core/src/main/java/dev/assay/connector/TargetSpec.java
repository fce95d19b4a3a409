package dev.assay.connector;

import dev.assay.source.SourceSpec;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Where to write.
 *
 * @param place a path, an address or the name of a table
 */
public record TargetSpec(SourceSpec place, Kind kind) {
  /** What the user called the location. */
  public enum Kind {
    PATH,
    TABLE
  }

  public String location() {
    return place.location();
  }

  /** The file, if the location is a path on this machine. */
  public Optional<Path> localFile() {
    return kind == Kind.PATH && !place.isAddress()
        ? Optional.of(place.base().resolve(location()))
        : Optional.empty();
  }

  boolean isPlainName() {
    return kind == Kind.TABLE && !place.isAddress();
  }
}
