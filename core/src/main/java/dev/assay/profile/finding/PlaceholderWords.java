package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Words typed where there was nothing to say: unknown, TBD, xxx, 000-000-0000. */
final class PlaceholderWords implements Detector {
  /** Words that own up to a missing value. */
  private static final Set<String> ADMISSIONS =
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
          "n\\a");

  /** What a program left behind, or someone typed to get past a form. */
  private static final Set<String> DEBRIS =
      Set.of(
          "undefined",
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

  private static final Pattern SIGNS = Pattern.compile("[-?.*_#–—]+");
  private static final Pattern FILLER =
      Pattern.compile("x{3,}|X{4,}|[(+]?(0[ ().-]*){5,}|[(+]?(9[ ().-]*){5,}");
  private static final int LONGEST = 20;

  /** Past this share of a column, a word is the table's own way to say "no value". */
  private static final double CUSTOM = 0.15;

  @Override
  public void search(InspectedTable table) {
    List<OddValues> found = new ArrayList<>();
    Set<String> customary = new HashSet<>();
    for (InspectedColumn column : table.columns()) {
      ValueCounts words =
          column.isText()
              ? column.sound().filter(value -> isPlaceholder(column, value))
              : ValueCounts.NONE;
      column.selectTexts(words.values()).ifPresent(found::add);
      customary.addAll(words.filter(word -> column.values().share(word) > CUSTOM).values());
    }
    for (OddValues odd : found) {
      InspectedColumn column = odd.column();
      // Among words, 'unknown' is only a missing value. Among numbers or dates it keeps them text.
      boolean harmless =
          !column.scale().isAmount()
              && !column.scale().isDate()
              && odd.known().values().stream().noneMatch(PlaceholderWords::isDebris);
      Candidate candidate =
          Candidate.of(FindingKind.PLACEHOLDER, odd)
              .onlyNoteIf(harmless)
              .inRows(
                  "{} is {}, which stands in for a missing value",
                  column.name(),
                  Wording.list(odd.known().values(), word -> Wording.quoted(column, word)));
      table.report(
          harmless && customary.containsAll(odd.known().values())
              ? candidate.blamingNoCell()
              : candidate);
    }
  }

  private static boolean isPlaceholder(InspectedColumn column, String value) {
    if (value.length() > LONGEST) {
      return false;
    }
    String word = Schema.key(value.strip());
    if (ADMISSIONS.contains(word) || DEBRIS.contains(word)) {
      // In a column where every row has its own, it is a title or a code like any other.
      return column.values().count(value) > 1
          || column.values().size() * 1.1 < column.values().total()
          || !column.isWords()
          || !Character.isLetter(word.charAt(0));
    }
    // A lone sign may be a value among other signs, and nines are for the detector of numbers.
    return !word.isEmpty()
        && "-?.*_#–—x(+09".indexOf(word.charAt(0)) >= 0
        && (SIGNS.matcher(word).matches() || FILLER.matcher(value.strip()).matches())
        && !(column.scale().isAmount() && !Double.isNaN(column.scale().of(value)))
        && column.values().mostly(other -> other.chars().anyMatch(Character::isLetterOrDigit));
  }

  private static boolean isDebris(String value) {
    return DEBRIS.contains(Schema.key(value.strip())) || FILLER.matcher(value.strip()).matches();
  }
}
