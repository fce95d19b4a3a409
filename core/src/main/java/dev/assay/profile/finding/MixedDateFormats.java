package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Dates written in another format than most of their column. */
final class MixedDateFormats implements Detector.OfText {
  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (!values.mostly(value -> !WrittenDate.readings(value).isEmpty())) {
      return;
    }
    Map<String, WrittenDate> dates = values.dates();
    ValueCounts formats =
        values.by(value -> dates.containsKey(value) ? dates.get(value).format() : null);
    String style = formats.by(MixedDateFormats::style).top();
    ValueCounts usual = formats.filter(format -> style(format).equals(style));
    String example =
        values
            .filter(
                value -> dates.containsKey(value) && dates.get(value).format().equals(usual.top()))
            .top();
    column
        .select(
            value -> dates.containsKey(value) && usual.count(dates.get(value).format()) == 0,
            () ->
                Sql.expr(
                    "NOT {0} AND {1}",
                    isInAny(column, usual), isInAny(column, formats.without(usual.values()))))
        .map(
            odd ->
                Candidate.of(FindingKind.DATE_FORMAT, odd)
                    .showingValues(
                        "is a date in another format than {}", Wording.quoted(column, example))
                    .proposing(value -> rewritten(value, formats, usual.top())))
        .ifPresent(table::report);
  }

  /** Nothing is proposed where day and month could be either way round. */
  private static @Nullable String rewritten(String value, ValueCounts formats, String usual) {
    List<WrittenDate> readings =
        WrittenDate.readings(value).stream()
            .filter(date -> formats.count(date.format()) > 0)
            .toList();
    boolean proved =
        WrittenDate.readings(value).stream().map(WrittenDate::date).distinct().count() == 1;
    return proved && !readings.isEmpty() ? readings.get(0).rewritten(usual).orElse(null) : null;
  }

  private static Expr isInAny(InspectedColumn column, ValueCounts formats) {
    return Sql.or(
        formats.values().stream().map(format -> WrittenDate.isIn(format, column.expr())).toList());
  }

  /** A format less what varies by nature: the length of May, a fraction of a second, a zone. */
  private static String style(String format) {
    return format.replace("%B", "%b").replace("%E*S", "%S").replace("%Ez", "%Z");
  }
}
