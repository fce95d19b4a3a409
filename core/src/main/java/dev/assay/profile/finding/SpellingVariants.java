package dev.assay.profile.finding;

import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.profile.finding.text.ValueCounts;
import java.util.Map;

/** One value spelled in several ways: abbreviated, punctuated, or in another language. */
final class SpellingVariants implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (values.size() * 2L <= values.total()) {
      Map<String, String> merges = SpellingGroups.merges(values);
      merges
          .entrySet()
          .removeIf(
              pair ->
                  column.isPersonal()
                      && SpellingGroups.onlySoundAlike(pair.getKey(), pair.getValue()));
      table.reportValues(
          FindingKind.SPELLING_VARIANTS,
          column,
          merges,
          null,
          "is another spelling of one of its values: " + Wording.corrections(merges));
    }
  }
}
