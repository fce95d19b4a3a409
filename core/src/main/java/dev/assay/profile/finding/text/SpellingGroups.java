package dev.assay.profile.finding.text;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Groups the spellings of one value: by fingerprint (case, accents and punctuation aside), then
 * with abbreviations written out, then by sound across languages and scripts.
 */
public final class SpellingGroups {
  private static final int MOST_VALUES = 3000;
  private static final int MOST_COMPARED_BY_SOUND = 300;
  private static final Pattern WORD =
      Pattern.compile("[\\p{L}\\p{N}]+\\.?|[+#<>%=*?^\\p{Sc}]|-$|^-(?=\\S)");
  private static final Pattern LABEL = Pattern.compile("(?i)(?<=[ _-])([IVX]+|[a-z]{1,2})$");

  /** Grades and codes are spelled out, not spoken: VVS2 is not VS2. */
  private static final Pattern CODE = Pattern.compile("\\p{Lu}{1,4}|.*\\d.*");

  private static final Pattern LOOSE_END = Pattern.compile("^[^\\p{L}\\p{N}]|[,;:/]$");
  private static final Pattern ACCENTS = Pattern.compile("(?<=\\p{IsLatin})\\p{M}+|['’ʼ]");
  private static final Map<String, String> SHORT_FORMS =
      Map.of(
          "st",
          "street",
          "rd",
          "road",
          "ave",
          "avenue",
          "blvd",
          "boulevard",
          "dept",
          "department",
          "univ",
          "university",
          "intl",
          "international",
          "mt",
          "mount",
          "ft",
          "fort");

  /** Words that say what kind of thing is named, and that writers add or leave out at will. */
  private static final Set<String> QUALIFIERS =
      Set.of("inc", "ltd", "llc", "plc", "gmbh", "corp", "co", "and", "obl", "обл", "область");

  private SpellingGroups() {}

  /** The groups of two or more spellings, each with its most frequent first. */
  public static List<List<String>> clusters(ValueCounts counts) {
    ValueCounts names = counts.filter(SpellingGroups::isName);
    if (names.size() < 2 || names.size() > MOST_VALUES) {
      return List.of();
    }
    Map<String, List<String>> words = new HashMap<>();
    TreeSet<String> vocabulary = new TreeSet<>();
    for (String value : names.values()) {
      List<String> own = words(value);
      words.put(value, own);
      vocabulary.addAll(own);
    }
    Map<String, String> keys = new HashMap<>();
    words.forEach((value, own) -> keys.put(value, fingerprint(own, vocabulary)));
    if (names.size() > MOST_COMPARED_BY_SOUND) {
      return names.collisions(value -> keys.getOrDefault(value, value));
    }
    joinInitials(words, keys, names);
    joinReversed(keys);
    List<List<String>> bySpelling = names.collisions(value -> keys.getOrDefault(value, value));
    boolean scriptsMix =
        names.values().stream().anyMatch(PhoneticKey::isLatin)
            && !names.values().stream().allMatch(PhoneticKey::isLatin);
    List<List<String>> bySound =
        names.collisions(
            value ->
                CODE.matcher(value).matches()
                    ? keys.getOrDefault(value, value)
                    : PhoneticKey.key(keys.getOrDefault(value, value), scriptsMix) + labels(value));
    return soundsExplainColumn(bySound, bySpelling, names) ? bySound : bySpelling;
  }

  /** Each lesser spelling with the best of its group: the most frequent, or its accented twin. */
  public static Map<String, String> merges(ValueCounts counts) {
    Map<String, String> merges = new LinkedHashMap<>();
    for (List<String> cluster : clusters(counts)) {
      String best = best(cluster, counts);
      cluster.stream()
          .filter(value -> !value.equals(best))
          .forEach(value -> merges.put(value, best));
    }
    return merges;
  }

  private static String best(List<String> cluster, ValueCounts counts) {
    String usual =
        cluster.stream()
            .filter(LOOSE_END.asPredicate().negate())
            .findFirst()
            .orElse(cluster.get(0));
    return cluster.stream()
        .filter(
            value ->
                !value.equals(usual)
                    && losesAccents(value, usual)
                    && counts.count(value) * 4 >= counts.count(usual))
        .findFirst()
        .orElse(usual);
  }

  /** Whether one spelling is another without its accents, as Malmo is Malmö. */
  public static boolean losesAccents(String from, String to) {
    return !from.equals(to)
        && Normalizer.normalize(from, Normalizer.Form.NFD)
            .replaceAll("\\p{M}", "")
            .equalsIgnoreCase(to);
  }

  /**
   * Tim and Tom sound alike too. Two languages in one column show themselves by joining a good
   * share of its values, or by their letters.
   */
  private static boolean soundsExplainColumn(
      List<List<String>> bySound, List<List<String>> bySpelling, ValueCounts names) {
    int joined = surplus(bySound) - surplus(bySpelling);
    return (joined >= 2 && joined * 6 >= names.size())
        || (joined >= 1 && names.values().stream().anyMatch(PhoneticKey::isUkrainian));
  }

  /** Stage II sounds like Stage I, and Grade E like Grade I. */
  private static String labels(String value) {
    return LABEL
        .matcher(value)
        .results()
        .map(java.util.regex.MatchResult::group)
        .collect(joining())
        .toUpperCase(Locale.ROOT);
  }

  private static int surplus(List<List<String>> clusters) {
    return clusters.stream().mapToInt(cluster -> cluster.size() - 1).sum();
  }

  /** NY beside New York, where only one value has those initials and names are the custom. */
  private static void joinInitials(
      Map<String, List<String>> words, Map<String, String> keys, ValueCounts names) {
    Map<String, Set<String>> byInitials = new HashMap<>();
    words.forEach(
        (value, own) -> {
          if (own.size() > 1 && own.get(0).length() > 2) {
            StringBuilder initials = new StringBuilder();
            own.stream()
                .filter(word -> !word.equals("of"))
                .forEach(w -> initials.append(w.charAt(0)));
            byInitials
                .computeIfAbsent(initials.toString(), key -> new HashSet<>())
                .add(keys.getOrDefault(value, value));
          }
        });
    for (String value : names.values()) {
      String letters = value.replace(".", "");
      Set<String> meant = byInitials.getOrDefault(letters.toLowerCase(Locale.ROOT), Set.of());
      if (meant.size() == 1 && letters.equals(letters.toUpperCase(Locale.ROOT))) {
        keys.put(value, meant.iterator().next());
      }
    }
  }

  /** "Smith, John" beside "John Smith". */
  private static void joinReversed(Map<String, String> keys) {
    Set<String> known = new HashSet<>();
    keys.forEach((value, key) -> known.add(value.contains(",") ? "" : key));
    keys.replaceAll(
        (value, key) -> {
          int comma = value.indexOf(',');
          if (comma < 0) {
            return key;
          }
          String turned = value.substring(comma + 1) + " " + value.substring(0, comma);
          String other = fingerprint(words(turned), new TreeSet<>());
          return known.contains(other) ? other : key;
        });
  }

  private static boolean isName(String value) {
    int letters = 0;
    for (int i = 0; i < value.length(); i++) {
      letters += Character.isLetter(value.charAt(i)) ? 1 : 0;
    }
    return value.length() <= 80 && letters * 2 >= value.length() && value.indexOf('@') < 0;
  }

  private static List<String> words(String value) {
    String plain = value.toLowerCase(Locale.ROOT);
    if (plain.chars().anyMatch(sign -> sign > 127 || sign == '\'')) {
      plain = ACCENTS.matcher(Normalizer.normalize(plain, Normalizer.Form.NFD)).replaceAll("");
      plain = Normalizer.normalize(plain, Normalizer.Form.NFC);
    }
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(plain); word.find(); ) {
      words.add(word.group());
    }
    return words;
  }

  private static String fingerprint(List<String> words, NavigableSet<String> vocabulary) {
    StringBuilder key = new StringBuilder();
    for (String written : words) {
      String word = writtenOut(written, vocabulary);
      if (!QUALIFIERS.contains(word) || words.size() == 1) {
        // A space stays between numbers, so that 1-23 and 12-3 stay apart.
        key.append(Character.isDigit(word.charAt(0)) ? " " : "").append(word);
      }
    }
    return key.isEmpty() ? String.join(" ", words) : key.toString();
  }

  /** An abbreviation as the one word of the column that it can stand for. */
  private static String writtenOut(String written, NavigableSet<String> vocabulary) {
    String word = written.endsWith(".") ? written.substring(0, written.length() - 1) : written;
    if (SHORT_FORMS.containsKey(word) || word.length() == written.length() || word.length() < 3) {
      return SHORT_FORMS.getOrDefault(word, word);
    }
    Set<String> longer = vocabulary.subSet(word + "a", word + Character.MAX_VALUE);
    return longer.size() == 1 && !QUALIFIERS.contains(word) ? longer.iterator().next() : word;
  }
}
