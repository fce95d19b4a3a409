package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/**
 * What is worth knowing about a whole column: its stored type, a value that fills it, personal
 * data.
 */
final class ColumnNotes implements Detector.OfColumn {
  private static final double DOMINANT = 0.95;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    ValueCounts values = column.values();
    column
        .personalData()
        .ifPresent(
            kind ->
                note(
                    table,
                    column,
                    FindingKind.PERSONAL_DATA,
                    Text.of("looks like personal data: " + kind.description())));
    if (values.isEmpty()) {
      return;
    }
    Type type = column.facts().type();
    if (column.isText()
        && !ColumnNames.isIdentifier(column.name())
        && (column.scale().isNumber()
            || (values.areQuantities()
                && values.mostly(
                    value ->
                        Quantity.read(value)
                            .filter(number -> !number.unit().isEmpty())
                            .isPresent())))) {
      note(
          table,
          column,
          FindingKind.NUMBERS_AS_TEXT,
          Text.of("holds numbers as text, so it cannot be added up as it stands"));
    } else if (column.isText()
        && (column.scale().isDate()
            || (!column.scale().isNumber()
                && values.mostly(value -> !WrittenDate.readings(value).isEmpty())))) {
      note(
          table,
          column,
          FindingKind.DATES_AS_TEXT,
          Text.format("holds dates as text, such as {}", Wording.quoted(column, values.top())));
    }
    boolean fractional = type.is(Kind.FLOAT64) || (type.isDecimal() && type.scale() == 1);
    if (fractional
        && column.isComplete()
        && values.total() >= 20
        && values.values().stream().allMatch(value -> column.scale().of(value) % 1 == 0)) {
      note(
          table,
          column,
          FindingKind.WHOLE_FLOATS,
          Text.of("holds only whole numbers, written with a fraction"));
    }
    if (column.isComplete()
        && column.isPlain()
        && table.rows() >= 50
        && values.count(values.top()) > DOMINANT * table.rows()) {
      table.report(
          new Candidate(FindingKind.DOMINANT_VALUE, column, column.isOneOf(List.of(values.top())))
              .counted(
                  column.facts().distinct() == values.size()
                      ? Long.valueOf(values.count(values.top()))
                      : null)
              .examples(List.of(values.top()))
              .saying(
                  rows ->
                      Text.format(
                          "{} is {} in {}.",
                          column.name(),
                          Wording.quoted(column, values.top()),
                          rows == table.rows()
                              ? "every row"
                              : Figures.percent(rows, table.rows()) + " of the rows")));
    }
  }

  private static void note(
      InspectedTable table, InspectedColumn column, FindingKind kind, Text predicate) {
    table.report(
        new Candidate(kind, column, column.isFilled())
            .counted(column.filled())
            .saying(rows -> Text.format("{} {}.", column.name(), predicate)));
  }
}
