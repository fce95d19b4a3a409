package dev.assay.profile.finding.text;

import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Written values with the number of rows that hold each, the most frequent first. */
public final class ValueCounts {
  /** What follows a number in a rank, an address or the name of a district. */
  private static final Pattern NO_UNIT =
      Pattern.compile("(?:st|nd|rd|th)\\b.*|\\p{Lu}\\p{L}*\\.?( \\p{Lu}\\p{L}*\\.?)+|\\p{Lu}{5,}");

  public static final ValueCounts NONE = new ValueCounts(Map.of());

  /** The order of code points, in which engines sort text. */
  public static final Comparator<String> TEXT_ORDER = ValueCounts::compare;

  private static final int TRIED = 25;

  private final Map<String, Long> counts;
  private final long total;

  private ValueCounts(Map<String, Long> ordered) {
    this.counts = ordered;
    long sum = 0;
    for (long count : ordered.values()) {
      sum += count;
    }
    this.total = sum;
  }

  public static ValueCounts of(Map<String, Long> counts) {
    List<Map.Entry<String, Long>> entries = new ArrayList<>(counts.entrySet());
    entries.sort(
        (first, second) -> {
          int byCount = Long.compare(second.getValue(), first.getValue());
          return byCount != 0 ? byCount : compare(first.getKey(), second.getKey());
        });
    Map<String, Long> ordered = new LinkedHashMap<>(entries.size() * 2);
    for (Map.Entry<String, Long> entry : entries) {
      ordered.put(entry.getKey(), entry.getValue());
    }
    return new ValueCounts(ordered);
  }

  private static int compare(String first, String second) {
    for (int i = 0; i < Math.min(first.length(), second.length()); i++) {
      if (first.charAt(i) != second.charAt(i)) {
        return first.codePointAt(i) - second.codePointAt(i);
      }
    }
    return first.length() - second.length();
  }

  /** Counts the cells that are not null. */
  public static ValueCounts ofCells(Iterable<? extends @Nullable String> cells) {
    Map<String, Long> counts = new HashMap<>();
    for (String cell : cells) {
      if (cell != null) {
        counts.merge(cell, 1L, Long::sum);
      }
    }
    return of(counts);
  }

  public Set<String> values() {
    return Collections.unmodifiableSet(counts.keySet());
  }

  public long count(String value) {
    return counts.getOrDefault(value, 0L);
  }

  public long count(Collection<String> values) {
    long sum = 0;
    for (String value : values) {
      sum += count(value);
    }
    return sum;
  }

  /** The number of rows. */
  public long total() {
    return total;
  }

  /** The number of different values. */
  public int size() {
    return counts.size();
  }

  public boolean isEmpty() {
    return counts.isEmpty();
  }

  public double share(String value) {
    return (double) count(value) / Math.max(1, total);
  }

  public double share(Collection<String> values) {
    return (double) count(values) / Math.max(1, total);
  }

  /** The most frequent value; there must be one. */
  public String top() {
    return counts.keySet().iterator().next();
  }

  public List<String> top(int limit) {
    return counts.keySet().stream().limit(limit).toList();
  }

  public ValueCounts filter(Predicate<String> kept) {
    Map<String, Long> ordered = new LinkedHashMap<>();
    counts.forEach(
        (value, rows) -> {
          if (kept.test(value)) {
            ordered.put(value, rows);
          }
        });
    return new ValueCounts(ordered);
  }

  public ValueCounts plus(ValueCounts other) {
    Map<String, Long> sum = new HashMap<>(counts);
    other.counts.forEach((value, rows) -> sum.merge(value, rows, Long::sum));
    return of(sum);
  }

  public ValueCounts without(Set<String> values) {
    return values.isEmpty() ? this : filter(value -> !values.contains(value));
  }

  /** The counts of what the values have in common; a value with a null key is left out. */
  public ValueCounts by(Function<String, @Nullable String> keyOf) {
    Map<String, Long> grouped = new HashMap<>();
    for (Map.Entry<String, Long> entry : counts.entrySet()) {
      String key = keyOf.apply(entry.getKey());
      if (key != null) {
        grouped.merge(key, entry.getValue(), Long::sum);
      }
    }
    return of(grouped);
  }

  /** The groups of two or more values that share a key, each with its most frequent first. */
  public List<List<String>> collisions(Function<String, String> keyOf) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (String value : counts.keySet()) {
      groups.computeIfAbsent(keyOf.apply(value), key -> new ArrayList<>(2)).add(value);
    }
    return groups.values().stream().filter(group -> group.size() > 1).toList();
  }

  /**
   * Whether most rows pass a test, judged from the commonest values and a spread of the others: a
   * quick look before a costly one.
   */
  public boolean mostly(Predicate<String> test) {
    int stride = Math.max(1, (size() - TRIED) / TRIED);
    double passed = 0;
    double tried = 0;
    int rank = 0;
    for (Map.Entry<String, Long> entry : counts.entrySet()) {
      if (rank < TRIED || (rank - TRIED) % stride == stride / 2) {
        double rows = (double) entry.getValue() * (rank < TRIED ? 1 : stride);
        tried += rows;
        passed += test.test(entry.getKey()) ? rows : 0;
      }
      rank++;
    }
    return passed * 2 > tried;
  }

  /** Whether these are numbers in a few units, as opposed to addresses that start with one. */
  public boolean areQuantities() {
    if (!mostly(
        value ->
            Quantity.read(value)
                .filter(found -> !NO_UNIT.matcher(found.unit()).matches())
                .isPresent())) {
      return false;
    }
    List<String> units =
        Quantity.readAll(top(100)).values().stream().map(Quantity::unit).distinct().toList();
    // Seats and flats are lettered A, B, C and so on.
    return !units.containsAll(List.of("A", "B"))
        && units.stream().map(Quantity::stem).distinct().count() <= 8;
  }

  /** The values that are dates, each in the format that most of the column supports. */
  public Map<String, WrittenDate> dates() {
    return WrittenDate.readAll(values(), this::count);
  }
}
