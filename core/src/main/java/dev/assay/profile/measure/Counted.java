package dev.assay.profile.measure;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.List;

/** A value or pattern, and the rows that have it. */
public record Counted(String value, long count) {
  /** The commonest first, and then in the order of their text. */
  public static List<Counted> top(ValueCounts counts, int most) {
    return counts.top(most).stream().map(value -> new Counted(value, counts.count(value))).toList();
  }
}
