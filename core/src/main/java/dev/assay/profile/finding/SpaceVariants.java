package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Cells;
import dev.assay.sql.Sql;
import java.util.LinkedHashMap;
import java.util.Map;

/** Spaces around a value, which make it another value to every comparison. */
final class SpaceVariants implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : values.values()) {
      String trimmed = Cells.trim(value);
      String single = trimmed.contains("  ") ? trimmed.replaceAll(" +", " ") : trimmed;
      String meant = values.count(single) > 0 ? single : trimmed;
      if (!meant.equals(value)) {
        proposals.put(value, meant);
      }
    }
    boolean onlyAround =
        proposals.keySet().stream().noneMatch(value -> Cells.trim(value).equals(value));
    table.reportValues(
        FindingKind.SPACE_VARIANTS,
        column,
        proposals,
        onlyAround
            ? Sql.expr("{0} != TRIM({0})", column.expr())
            : Conditions.matches(column.expr(), "^\\s|\\s$|  "),
        "has stray spaces: " + Wording.values(proposals.keySet()));
  }
}
