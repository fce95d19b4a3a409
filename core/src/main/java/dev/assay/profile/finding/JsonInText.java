package dev.assay.profile.finding;

import dev.assay.profile.finding.text.JsonFields;
import dev.assay.profile.finding.text.ValueCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Text columns that hold JSON objects, with their fields profiled. */
final class JsonInText implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Map<String, ValueCounts> fields = column.isStructured() ? JsonFields.of(values) : Map.of();
    if (!fields.isEmpty()) {
      List<Map<String, Object>> details = new ArrayList<>();
      fields.forEach((path, field) -> details.add(PackedFields.describe(path, field)));
      table.report(
          new Candidate(FindingKind.JSON_TEXT, column, column.isFilled())
              .counted(column.filled())
              .examples(values.values())
              .details(details)
              .saying(
                  rows ->
                      column.name()
                          + " holds JSON as text, with "
                          + Wording.list(fields.keySet())
                          + "."));
    }
  }
}
