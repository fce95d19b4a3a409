package dev.assay.profile.finding.text;

import dev.assay.error.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds rare values that are a slip of the hand away from frequent ones.
 *
 * <p>Iran is one letter from Iraq, so nearness alone proves nothing. The evidence is the column's:
 * where typos are at work most rare values have a frequent neighbour, and in a natural long tail
 * (names, towns) few do.
 */
public final class Typos {
  private static final int MOST_TARGETS = 500;
  private static final int PROBES = 60;
  private static final double EXPLAINED_SHARE = 0.35;
  private static final int LONG_WORD = 8;
  private static final int MOST_COMMON = 60;
  private static final int VERY_COMMON = 60;

  private static final Pattern OPPOSITES =
      Pattern.compile("(?i)^(hyper|hypo|inter|intra|micro|macro|im(?=port)|ex(?=port))");

  private Typos() {}

  /** Each mistyped value with the value that was meant. */
  public static Map<String, String> inValues(ValueCounts counts) {
    Map<String, String> slips = find(counts, 3);
    slips.keySet().removeIf(value -> Countries.NAMES.contains(value.toLowerCase(Locale.ROOT)));
    return slips;
  }

  /** Each value that has a mistyped word, with the word put right. */
  public static Map<String, String> inWords(ValueCounts counts) {
    Map<String, Long> vocabulary = new HashMap<>();
    for (String value : counts.values()) {
      for (String word : words(value)) {
        vocabulary.merge(word, 1L, Long::sum);
      }
    }
    Map<String, String> slips = find(ValueCounts.of(vocabulary), 6);
    slips.entrySet().removeIf(slip -> differOnlyInEnding(slip.getKey(), slip.getValue()));
    Map<String, String> corrected = new LinkedHashMap<>();
    for (String value : slips.isEmpty() ? Set.<String>of() : counts.values()) {
      for (String word : words(value)) {
        String meant = slips.get(word);
        if (meant != null) {
          corrected.put(value, corrected.getOrDefault(value, value).replace(word, meant));
        }
      }
    }
    return corrected;
  }

  private static Map<String, String> find(ValueCounts counts, int ratio) {
    List<String> targets = new ArrayList<>(counts.top(MOST_TARGETS));
    targets.removeIf(value -> counts.count(value) < ratio);
    Map<String, String> found = new LinkedHashMap<>();
    if (targets.isEmpty()) {
      return found;
    }
    long rareCount = Math.max(1, Math.min(typicalCount(counts) / 8, counts.total() / 50));
    List<String> rare = new ArrayList<>(counts.values());
    rare.removeIf(value -> counts.count(value) > rareCount);
    int step = Math.max(1, rare.size() / PROBES);
    int probed = 0;
    int explained = 0;
    for (int i = 0; i < rare.size(); i += step) {
      probed++;
      explained += meant(rare.get(i), targets, counts, ratio) == null ? 0 : 1;
    }
    boolean typosAtWork = explained >= EXPLAINED_SHARE * probed;
    List<String> common = targets.subList(0, Math.min(targets.size(), MOST_COMMON));
    for (String value : rare) {
      // In a natural long tail, only a long word, a swap of two letters or a very common neighbour
      // makes a slip likely.
      String meant =
          typosAtWork
              ? meant(value, targets, counts, ratio)
              : value.length() >= LONG_WORD && explained > 0
                  ? meant(value, targets, counts, ratio * 2)
                  : meant(value, common, counts, ratio * 3);
      if (meant != null
          && (typosAtWork
              || (distance(value, meant) == 1
                  && (value.length() >= LONG_WORD
                      || isSwap(value, meant)
                      || (value.length() >= 5
                          && counts.count(meant) >= VERY_COMMON * counts.count(value)))))) {
        found.put(value, meant);
      }
    }
    return found;
  }

  private static boolean isSwap(String first, String second) {
    return Arrays.equals(first.chars().sorted().toArray(), second.chars().sorted().toArray());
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

  private static @Nullable String meant(
      String value, List<String> targets, ValueCounts counts, int ratio) {
    long needed = counts.count(value) * (value.length() <= 3 ? 20 : ratio);
    String best = null;
    int bestDistance = Integer.MAX_VALUE;
    for (String target : targets) {
      if (Math.abs(target.length() - value.length()) > 2) {
        continue;
      }
      if (counts.count(target) < needed) {
        break;
      }
      int distance = distance(value, target);
      if (distance < bestDistance && isSlip(value, target, distance)) {
        best = target;
        bestDistance = distance;
      }
    }
    return best;
  }

  private static boolean isSlip(String value, String target, int distance) {
    int length = target.length();
    if (distance > (length < LONG_WORD ? 1 : Math.max(2, length / 8))) {
      return false;
    }
    boolean code = length <= 4 && target.equals(target.toUpperCase(Locale.ROOT));
    boolean prefixed =
        Math.abs(length - value.length()) == 2
            && (value.endsWith(target) || target.endsWith(value));
    boolean opposite =
        OPPOSITES
            .matcher(value)
            .replaceFirst("")
            .equals(OPPOSITES.matcher(target).replaceFirst(""));
    return length >= 3
        && !code
        && !prefixed
        && !opposite
        && target.chars().filter(Character::isLetter).count() * 2 >= length
        && !withoutLabels(value).equals(withoutLabels(target));
  }

  /** Numbers, lone letters and Roman numerals tell things apart: Type A, Type B, Phase II. */
  private static String withoutLabels(String value) {
    return value.replaceAll("\\d+\\p{L}?\\b|\\d+|(?<=[ _-])(\\p{Lu}|[IVX]+)\\b|[+#-]+$", "");
  }

  private static boolean differOnlyInEnding(String first, String second) {
    int shared = Math.max(first.length(), second.length()) - 1;
    return (first.regionMatches(0, second, 0, shared) && first.length() != second.length())
        ? first.endsWith("s") || second.endsWith("s") || first.endsWith("d") || first.endsWith("e")
        : first.equalsIgnoreCase(second);
  }

  /** The edit distance, where one letter swapped for another throughout counts once. */
  private static int distance(String first, String second) {
    int start = 0;
    int shorter = Math.min(first.length(), second.length());
    while (start < shorter && first.charAt(start) == second.charAt(start)) {
      start++;
    }
    int end = 0;
    while (end < shorter - start
        && first.charAt(first.length() - 1 - end) == second.charAt(second.length() - 1 - end)) {
      end++;
    }
    int differing = shorter - start - end;
    if (first.length() == second.length() && differing > 1 && isOneSubstitution(first, second)) {
      return 1;
    }
    if ((start == 0 && end == 0 && differing > 2) || differing > 40) {
      return Integer.MAX_VALUE;
    }
    return Names.distance(
        first.substring(start, first.length() - end),
        second.substring(start, second.length() - end));
  }

  private static boolean isOneSubstitution(String first, String second) {
    int at = -1;
    int changed = 0;
    for (int i = 0; i < first.length(); i++) {
      if (first.charAt(i) != second.charAt(i)) {
        at = at < 0 ? i : at;
        changed++;
        if (first.charAt(i) != first.charAt(at) || second.charAt(i) != second.charAt(at)) {
          return false;
        }
      }
    }
    return changed * 3 <= first.length();
  }

  private static List<String> words(String value) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= value.length(); i++) {
      if (i == value.length() || !Character.isLetter(value.charAt(i))) {
        if (i - start >= 4 && i - start < value.length()) {
          words.add(value.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }

  /** Iceland is no slip for Ireland. Loaded on first use. */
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
