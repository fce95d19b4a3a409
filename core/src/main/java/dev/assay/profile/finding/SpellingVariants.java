package dev.assay.profile.finding;

import dev.assay.profile.finding.text.Spellings;
import dev.assay.profile.finding.text.ValueCounts;
import java.util.Map;

/** One value spelled in several ways: abbreviated, punctuated, or in another language. */
final class SpellingVariants implements Detector.OfText {
  @Override
  public void search(Survey survey, SurveyedColumn column, ValueCounts values) {
    if (values.size() * 2L <= values.total()) {
      Map<String, String> merges = Spellings.merges(values);
      merges
          .entrySet()
          .removeIf(
              pair ->
                  column.isPersonal() && Spellings.onlySoundAlike(pair.getKey(), pair.getValue()));
      survey.reportValues(
          FindingKind.SPELLING_VARIANTS,
          column,
          merges,
          null,
          "is another spelling of one of its values: " + Wording.corrections(merges));
    }
  }
}
