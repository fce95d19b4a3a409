package dev.assay.profile.finding;

import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.profile.finding.text.Typos;
import dev.assay.profile.finding.text.ValueCounts;
import java.util.Map;
import java.util.Optional;

/**
 * One value spelled in several ways: abbreviated, punctuated, lengthened, or in another language.
 */
final class SpellingVariants implements Detector.OfText {
  private static final int SHORT_LIST = 60;
  private static final int STRAY_ROWS = 3;

  private final Namesakes namesakes;

  SpellingVariants(Namesakes namesakes) {
    this.namesakes = namesakes;
  }

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (!column.isWords()
        || !column.isComplete()
        || values.size() * 2L > values.total()
        || !column.isShort()
        || column.isPeople()) {
      return;
    }
    Map<String, String> merges = namesakes.confirmed(table, column, SpellingGroups.merges(values));
    longerName(column, values.without(merges.keySet()))
        .ifPresent(
            longer -> {
              merges.replaceAll((odd, meant) -> meant.equals(longer) ? firstWord(longer) : meant);
              merges.put(longer, firstWord(longer));
            });
    column
        .selectTexts(merges.keySet())
        .map(
            odd ->
                Candidate.of(FindingKind.SPELLING_VARIANTS, odd)
                    .proposing(
                        value ->
                            Optional.ofNullable(merges.get(value))
                                .filter(meant -> !SpellingGroups.losesAccents(value, meant))
                                .orElse(null))
                    .showingValues("is another spelling of one of its values"))
        .ifPresent(table::report);
  }

  /** A stray longer name for a common value of a short list: Crypto Currency beside Crypto. */
  private static Optional<String> longerName(InspectedColumn column, ValueCounts values) {
    if (!column.isCategory(SHORT_LIST) || !values.mostly(value -> value.indexOf(' ') < 0)) {
      return Optional.empty();
    }
    ValueCounts longer =
        values.filter(value -> value.indexOf(' ') > 0 && values.count(firstWord(value)) > 0);
    // Where rare values are many, or one name refines another elsewhere too, this is one more kind.
    if (longer.size() != 1
        || values.filter(value -> values.count(value) <= STRAY_ROWS).size() * 5 > values.size()) {
      return Optional.empty();
    }
    return Optional.of(longer.top())
        .filter(
            value ->
                value.matches("\\p{L}{5,} \\p{L}{4,}")
                    && longer.total() <= STRAY_ROWS
                    && values.count(firstWord(value)) >= 20 * longer.total()
                    && !Typos.isCountry(value));
  }

  private static String firstWord(String value) {
    return value.substring(0, value.indexOf(' '));
  }
}
