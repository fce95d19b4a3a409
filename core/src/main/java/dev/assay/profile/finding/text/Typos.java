package dev.assay.profile.finding.text;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds rare values that are a slip of the hand away from frequent ones. Only whole values are
 * compared, so a correction is always a value that occurs.
 *
 * <p>Iran is one letter from Iraq, so nearness alone proves nothing. The evidence is the column's:
 * where typos are at work most rare values have a frequent neighbour, and in a natural long tail
 * (names, towns) few do. Without that, the slip must be of a sort that seldom makes another word.
 */
public final class Typos {
  private static final int MOST_TARGETS = 500;
  private static final int MOST_RARE = 3000;
  private static final int FEWEST_AT_WORK = 4;
  private static final int LONG_WORD = 7;

  private enum Edit {
    /** Two neighbouring letters have changed places. */
    SWAPPED,
    /** A letter is doubled, or a double one is single. */
    DOUBLED,
    ADDED_OR_LOST,
    /** One letter stands for another, once or throughout. */
    REPLACED
  }

  /** How a value differs from the one meant, with the length of the word in which it first does. */
  private record Slip(String value, String meant, Edit edit, int word) {}

  private Typos() {}

  /**
   * Each mistyped value with the value that was meant.
   *
   * @param alike whether true values often differ by a letter, as codes and people's names do
   */
  public static Map<String, String> in(ValueCounts counts, boolean alike) {
    List<String> targets = counts.filter(value -> counts.count(value) >= 3).top(MOST_TARGETS);
    long mostRows = Math.max(1, Math.min(typicalCount(counts) / 8, counts.total() / 50));
    ValueCounts rare = counts.filter(value -> counts.count(value) <= mostRows);
    List<Slip> slips =
        rare.top(MOST_RARE).stream()
            .flatMap(value -> nearest(value, targets, counts).stream())
            .filter(slip -> !isCountry(slip.value()))
            .toList();
    boolean atWork =
        slips.size() >= FEWEST_AT_WORK
            && slips.size() * 2 >= rare.size()
            && !areNeighbours(targets);
    boolean closed = rare.size() - slips.size() <= counts.size() / 10;
    Map<String, String> found = new LinkedHashMap<>();
    for (Slip slip : slips) {
      long times = counts.count(slip.meant()) / counts.count(slip.value());
      if (atWork
          || (!alike
              && (closed ? isLikelyInShortList(slip, times) : isLikelyInLongTail(slip, times)))) {
        found.put(slip.value(), slip.meant());
      }
    }
    return found;
  }

  /** Iceland is no slip for Ireland. */
  public static boolean isCountry(String value) {
    return Countries.NAMES.contains(value.toLowerCase(Locale.ROOT));
  }

  /** Where the frequent values are a letter apart themselves, as codes are, so will the rare be. */
  private static boolean areNeighbours(List<String> targets) {
    List<String> tried = targets.subList(0, Math.min(targets.size(), 50));
    return tried.stream()
                .filter(
                    value ->
                        targets.stream()
                            .anyMatch(
                                other ->
                                    other.length() == value.length()
                                        && !other.equals(value)
                                        && slip(value, other) != null))
                .count()
            * 3
        > tried.size();
  }

  private static boolean isLikelyInShortList(Slip slip, long times) {
    return times >= 5 && slip.word() >= (slip.edit() == Edit.REPLACED ? LONG_WORD : 5);
  }

  /**
   * Greeneville is a town, and so is Greenville. A name of several words seldom has such a twin.
   */
  private static boolean isLikelyInLongTail(Slip slip, long times) {
    return times >= 5
        && slip.word() >= LONG_WORD
        && (slip.edit() == Edit.SWAPPED
            || (slip.edit() != Edit.REPLACED && slip.meant().contains(" ")));
  }

  /** How often the value of the median row occurs. */
  private static long typicalCount(ValueCounts counts) {
    long seen = 0;
    for (String value : counts.values()) {
      seen += counts.count(value);
      if (seen * 2 >= counts.total()) {
        return counts.count(value);
      }
    }
    return 0;
  }

  private static Optional<Slip> nearest(String value, List<String> targets, ValueCounts counts) {
    for (String target : targets) {
      if (Math.abs(target.length() - value.length()) <= 1 && !target.equals(value)) {
        Slip slip = slip(value, target);
        if (slip != null && counts.count(target) >= 3 * counts.count(value)) {
          return Optional.of(slip);
        }
      }
    }
    return Optional.empty();
  }

  private static @Nullable Slip slip(String value, String meant) {
    String shorter = value.length() < meant.length() ? value : meant;
    String longer = value.length() < meant.length() ? meant : value;
    int at = 0;
    while (at < shorter.length() && shorter.charAt(at) == longer.charAt(at)) {
      at++;
    }
    Edit edit =
        shorter.length() == longer.length()
            ? change(value, meant, at)
            : addition(longer, shorter, at);
    if (edit == null) {
      return null;
    }
    // Numbers and short words tell things apart: Type A, Phase II, NE and SE.
    String word = wordAt(meant, at);
    boolean label =
        word.length() < 3
            || (word.length() == 3 && !word.matches("\\p{L}\\p{Ll}+"))
            || word.matches("[IVX]+");
    return label ? null : new Slip(value, meant, edit, word.length());
  }

  private static @Nullable Edit change(String value, String meant, int at) {
    char typed = value.charAt(at);
    char wanted = meant.charAt(at);
    if (!Character.isLetter(typed) || !Character.isLetterOrDigit(wanted)) {
      return null;
    }
    if (at + 1 < value.length()
        && value.charAt(at + 1) == wanted
        && meant.charAt(at + 1) == typed
        && value.regionMatches(at + 2, meant, at + 2, value.length() - at - 2)) {
      return Edit.SWAPPED;
    }
    for (int i = at; i < value.length(); i++) {
      if (value.charAt(i) != meant.charAt(i)
          && (value.charAt(i) != typed || meant.charAt(i) != wanted)) {
        return null;
      }
    }
    return Edit.REPLACED;
  }

  private static @Nullable Edit addition(String longer, String shorter, int at) {
    char extra = longer.charAt(at);
    if (!Character.isLetter(extra)
        || isAccented(extra)
        || !longer.regionMatches(at + 1, shorter, at, shorter.length() - at)) {
      return null;
    }
    if (at > 0 && longer.charAt(at - 1) == extra) {
      return Edit.DOUBLED;
    }
    // A last letter often makes another form of the word: cones, Indiana, used.
    boolean ending = at + 1 == longer.length() || !Character.isLetter(longer.charAt(at + 1));
    return ending && "sadnr".indexOf(Character.toLowerCase(extra)) >= 0 ? null : Edit.ADDED_OR_LOST;
  }

  /** The value that has such a letter is the sound one, however rare: the other has lost it. */
  private static boolean isAccented(char letter) {
    return letter >= 0xC0 && letter < 0x250;
  }

  private static String wordAt(String text, int index) {
    int start = index;
    int end = index;
    while (start > 0 && Character.isLetterOrDigit(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && Character.isLetterOrDigit(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end);
  }

  /** Loaded on first use. */
  private static final class Countries {
    static final Set<String> NAMES =
        Stream.of(Locale.getISOCountries())
            .map(
                code ->
                    new Locale.Builder()
                        .setRegion(code)
                        .build()
                        .getDisplayCountry(Locale.ENGLISH)
                        .toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
  }
}
