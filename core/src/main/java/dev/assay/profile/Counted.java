package dev.assay.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A value or pattern, and the rows that have it. */
public record Counted(String value, long count) {
  static List<Counted> top(Map<String, Long> counts, int most) {
    List<Counted> best = new ArrayList<>();
    counts.forEach(
        (value, count) -> {
          int at = best.size();
          while (at > 0
              && (best.get(at - 1).count() < count
                  || (best.get(at - 1).count() == count
                      && best.get(at - 1).value().compareTo(value) > 0))) {
            at--;
          }
          if (at < most) {
            best.add(at, new Counted(value, count));
          }
          if (best.size() > most) {
            best.remove(most);
          }
        });
    return List.copyOf(best);
  }
}
