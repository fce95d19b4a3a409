package dev.assay.profile.finding;

import dev.assay.profile.finding.text.Typos;
import dev.assay.profile.finding.text.ValueCounts;
import java.util.Map;

/** Rare values that are a slip of the hand from a frequent one of the same column. */
final class MistypedValues implements Detector.OfText {
  private final Namesakes namesakes;

  MistypedValues(Namesakes namesakes) {
    this.namesakes = namesakes;
  }

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (!column.isWords() || !column.isComplete() || values.size() * 2L > values.total()) {
      return;
    }
    Map<String, String> slips =
        namesakes.confirmed(
            table, column, Typos.in(values, column.isIdentifier() || column.isPeople()));
    column
        .selectTexts(slips.keySet())
        .map(
            odd ->
                Candidate.of(FindingKind.TYPOS, odd)
                    .proposing(slips::get)
                    .showingValues("looks mistyped"))
        .ifPresent(table::report);
  }
}
