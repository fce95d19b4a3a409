package dev.assay.profile.finding;

import dev.assay.profile.finding.text.Typos;
import dev.assay.profile.finding.text.ValueCounts;
import java.util.LinkedHashMap;
import java.util.Map;

/** Rare values, or words within them, that are a slip of the hand from frequent ones. */
final class MistypedValues implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (column.scale().isNumber() || column.scale().isDate() || column.isStructured()) {
      return;
    }
    Map<String, String> proposals = new LinkedHashMap<>(Typos.inValues(values));
    if (!column.isPersonal()) {
      Typos.inWords(values).forEach(proposals::putIfAbsent);
    }
    table.reportValues(
        FindingKind.TYPOS,
        column,
        proposals,
        null,
        "looks mistyped: " + Wording.corrections(proposals));
  }
}
