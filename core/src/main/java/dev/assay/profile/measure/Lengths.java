package dev.assay.profile.measure;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.function.ToLongFunction;

/** The lengths of a column's cells, in characters. */
public record Lengths(long min, long max, long characters, long rows) {
  static final Lengths NONE = new Lengths(Long.MAX_VALUE, 0, 0, 0);

  /** Those of some cells, or of their patterns, which are as long. */
  public static Lengths of(ValueCounts cells) {
    return of(cells, cell -> cell.codePointCount(0, cell.length()));
  }

  static Lengths of(ValueCounts counts, ToLongFunction<String> lengthOf) {
    Lengths all = NONE;
    for (String entry : counts.values()) {
      long length = lengthOf.applyAsLong(entry);
      all =
          all.merge(new Lengths(length, length, length * counts.count(entry), counts.count(entry)));
    }
    return all;
  }

  public Lengths merge(Lengths other) {
    return new Lengths(
        Math.min(min, other.min),
        Math.max(max, other.max),
        characters + other.characters,
        rows + other.rows);
  }

  public double mean() {
    return (double) characters / rows;
  }
}
