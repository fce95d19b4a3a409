package dev.assay.error;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the known name that a mistyped one most likely meant, or a name that is still free. */
public final class Names {
  private static final int LONGEST_COMPARED = 200;

  private Names() {}

  /** The closest known name, ignoring case, if it is close enough to be a slip of the hand. */
  public static Optional<String> nearest(String wanted, Collection<String> known) {
    if (wanted.length() > LONGEST_COMPARED) {
      return Optional.empty();
    }
    String typed = wanted.toLowerCase(Locale.ROOT);
    int allowed = Math.max(wanted.length() > 3 ? 2 : 1, wanted.length() / 3);
    String best = null;
    int bestDistance = allowed + 1;
    for (String candidate : known) {
      String name = candidate.toLowerCase(Locale.ROOT);
      int distance = distance(typed, name);
      if (Math.min(typed.length(), name.length()) >= 3
          && (name.contains(typed) || typed.startsWith(name))) {
        distance = Math.min(distance, allowed);
      }
      if (distance < bestDistance) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** The name itself, or else with the first number from 2 that {@code claims} takes. */
  public static String numberedIfTaken(String name, Predicate<String> claims) {
    String free = name;
    for (int copy = 2; !claims.test(free); copy++) {
      free = name + "_" + copy;
    }
    return free;
  }

  /** A sentence to append to a message, with a leading space, or nothing when no name is near. */
  public static String didYouMean(String wanted, Collection<String> known) {
    return nearest(wanted, known).map(name -> " Did you mean " + name + "?").orElse("");
  }

  /**
   * The number of insertions, deletions, replacements and swaps of neighbours between two texts.
   */
  public static int distance(String first, String second) {
    int[] beforePrevious = new int[second.length() + 1];
    int[] previous = new int[second.length() + 1];
    int[] current = new int[second.length() + 1];
    for (int j = 0; j <= second.length(); j++) {
      previous[j] = j;
    }
    for (int i = 1; i <= first.length(); i++) {
      current[0] = i;
      for (int j = 1; j <= second.length(); j++) {
        int replace = previous[j - 1] + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
        current[j] = Math.min(replace, Math.min(previous[j], current[j - 1]) + 1);
        if (i > 1
            && j > 1
            && first.charAt(i - 1) == second.charAt(j - 2)
            && first.charAt(i - 2) == second.charAt(j - 1)) {
          current[j] = Math.min(current[j], beforePrevious[j - 2] + 1);
        }
      }
      int[] spare = beforePrevious;
      beforePrevious = previous;
      previous = current;
      current = spare;
    }
    return previous[second.length()];
  }
}
