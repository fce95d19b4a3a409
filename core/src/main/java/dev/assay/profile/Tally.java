package dev.assay.profile;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What the engine has counted of one column: texts and their rows, under the name of each measure.
 */
final class Tally {
  private final Map<String, Map<String, Long>> measures = new ConcurrentHashMap<>();

  void add(String measure, String text, long rows) {
    of(measure).merge(text, rows, Long::sum);
  }

  Map<String, Long> of(String measure) {
    return measures.computeIfAbsent(measure, name -> new HashMap<>());
  }

  long rows(String measure) {
    long sum = 0;
    for (long rows : of(measure).values()) {
      sum += rows;
    }
    return sum;
  }

  /** The text of a measure that has only one. */
  Optional<String> text(String measure) {
    return of(measure).keySet().stream().findFirst();
  }
}
