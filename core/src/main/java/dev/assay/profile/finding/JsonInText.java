package dev.assay.profile.finding;

import dev.assay.profile.finding.text.JsonFields;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Text;
import java.util.Map;

/** Text columns that hold JSON objects, with their fields profiled. */
final class JsonInText implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Map<String, ValueCounts> fields = column.isStructured() ? JsonFields.of(values) : Map.of();
    if (!fields.isEmpty()) {
      table.report(
          new Candidate(FindingKind.JSON_TEXT, column, column.isFilled())
              .counted(column.filled())
              .examples(values.values())
              .details(
                  fields.entrySet().stream()
                      .map(
                          field ->
                              PackedFields.describe(
                                  column, Wording.cell(column, field.getKey()), field.getValue()))
                      .toList())
              .saying(
                  rows ->
                      Text.format(
                          "{} holds JSON as text, with {}.",
                          column.name(),
                          Wording.list(fields.keySet(), path -> Wording.cell(column, path)))));
    }
  }
}
