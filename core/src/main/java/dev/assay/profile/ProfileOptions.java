package dev.assay.profile;

import dev.assay.error.AssayException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What to profile. Start from {@link #DEFAULT}.
 *
 * @param key the columns that should identify a row; if none, the likely key is used
 * @param columns the columns to profile; if none, all
 * @param sample the percentage of rows to draw
 * @param cells a file to which the suspect cells are written
 */
public record ProfileOptions(
    List<String> key,
    List<String> by,
    List<String> columns,
    Optional<String> where,
    OptionalDouble sample,
    Optional<Path> cells) {
  public static final ProfileOptions DEFAULT =
      new ProfileOptions(
          List.of(),
          List.of(),
          List.of(),
          Optional.empty(),
          OptionalDouble.empty(),
          Optional.empty());

  public ProfileOptions {
    if (sample.isPresent() && !(sample.getAsDouble() > 0 && sample.getAsDouble() <= 100)) {
      throw new AssayException("The sample is a percentage, above 0 and up to 100.");
    }
  }

  public ProfileOptions withKey(String... names) {
    return new ProfileOptions(List.of(names), by, columns, where, sample, cells);
  }

  public ProfileOptions withGroups(String... names) {
    return new ProfileOptions(key, List.of(names), columns, where, sample, cells);
  }

  public ProfileOptions withColumns(String... names) {
    return new ProfileOptions(key, by, List.of(names), where, sample, cells);
  }

  public ProfileOptions withWhere(String condition) {
    return new ProfileOptions(key, by, columns, Optional.of(condition), sample, cells);
  }

  public ProfileOptions withSample(double percent) {
    return new ProfileOptions(key, by, columns, where, OptionalDouble.of(percent), cells);
  }

  public ProfileOptions withCells(Path file) {
    return new ProfileOptions(key, by, columns, where, sample, Optional.of(file));
  }

  public boolean narrowsRows() {
    return where.isPresent() || sample.isPresent();
  }
}
