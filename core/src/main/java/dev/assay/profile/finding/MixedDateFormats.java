package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Dates written in another format than most of their column. */
final class MixedDateFormats implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (!values.mostly(value -> !WrittenDate.readings(value).isEmpty())) {
      return;
    }
    Map<String, WrittenDate> dates = values.dates();
    ValueCounts formats =
        values.by(value -> dates.containsKey(value) ? style(dates.get(value).format()) : null);
    String usual = formats.top();
    Map<String, String> proposals = new LinkedHashMap<>();
    String example = null;
    String format = usual;
    for (Map.Entry<String, WrittenDate> entry : dates.entrySet()) {
      if (style(entry.getValue().format()).equals(usual)
          && (example == null || entry.getValue().format().contains("%B"))) {
        example = entry.getKey();
        format = entry.getValue().format();
      }
    }
    for (Map.Entry<String, WrittenDate> entry : dates.entrySet()) {
      if (!style(entry.getValue().format()).equals(usual)) {
        proposals.put(entry.getKey(), entry.getValue().rewritten(format).orElse(""));
      }
    }
    table.reportValues(
        FindingKind.DATE_FORMAT,
        column,
        proposals,
        Sql.and(
            List.of(
                Sql.expr("{0} IS NULL", WrittenDate.parse(format, column.expr())),
                column.isFilled())),
        "is a date in another format than "
            + Wording.quoted(String.valueOf(example))
            + ": "
            + Wording.values(proposals.keySet()));
  }

  /** A format less what varies by nature: the length of May, a fraction of a second, a zone. */
  private static String style(String format) {
    return format.replace("%B", "%b").replace("%E*S", "%S").replace("%Ez", "%Z");
  }
}
