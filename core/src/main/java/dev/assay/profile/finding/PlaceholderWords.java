package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Words typed where there was nothing to say: unknown, TBD, xxx, 000-000-0000. */
final class PlaceholderWords implements Detector {
  private static final Set<String> WORDS =
      Set.of(
          "unknown",
          "unk",
          "empty",
          "missing",
          "blank",
          "tbd",
          "tba",
          "tbc",
          "todo",
          "undefined",
          "unspecified",
          "not available",
          "not applicable",
          "not known",
          "not specified",
          "not provided",
          "not given",
          "not set",
          "no data",
          "nil",
          "n.a",
          "n\\a",
          "placeholder",
          "dummy",
          "asdf",
          "#value!",
          "#ref!",
          "#div/0!",
          "#name?",
          "[object object]",
          "0000-00-00",
          "0000-00-00 00:00:00",
          "00/00/0000",
          "99/99/9999",
          "test@test.com");
  private static final Pattern FILLER =
      Pattern.compile("[-?.*_#–—]+|x{3,}|[(+]?(0[ ().-]*){5,}|[(+]?(9[ ().-]*){5,}");

  /** Past this share of a column, a word is the table's own way to say "no value". */
  static final double CUSTOM = 0.15;

  @Override
  public void search(InspectedTable table) {
    Map<InspectedColumn, ValueCounts> found = new LinkedHashMap<>();
    Set<String> customary = new HashSet<>();
    for (InspectedColumn column : table.columns(InspectedColumn::isText)) {
      ValueCounts words = column.sound().filter(value -> isPlaceholder(column, value));
      found.put(column, words);
      customary.addAll(words.filter(word -> column.values().share(word) > CUSTOM).values());
    }
    found.forEach(
        (column, words) -> {
          if (words.isEmpty()) {
            return;
          }
          Set<String> values = words.values();
          table.report(
              new Candidate(FindingKind.PLACEHOLDER, column, column.isOneOf(values))
                  .counted(column.rowsOf(values))
                  .oddValues(InspectedTable.unexplained(words.without(customary).values()))
                  .examples(values)
                  .inRows(
                      column.name()
                          + " is "
                          + Wording.values(values)
                          + ", which stands in for a missing value"));
          column.claim(values);
        });
  }

  private static boolean isPlaceholder(InspectedColumn column, String value) {
    if (value.length() > 20) {
      return false;
    }
    String word = value.strip().toLowerCase(Locale.ROOT);
    if (WORDS.contains(word)) {
      return true;
    }
    // A lone sign may be a value among other signs, and nines are for the detector of numbers.
    return "-?.*_#–—x(+09".indexOf(word.isEmpty() ? ' ' : word.charAt(0)) >= 0
        && FILLER.matcher(word).matches()
        && !(column.scale().isAmount() && !Double.isNaN(column.scale().of(value)))
        && column.values().mostly(other -> other.chars().anyMatch(Character::isLetterOrDigit));
  }
}
