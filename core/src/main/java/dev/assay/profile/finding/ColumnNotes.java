package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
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
  public void search(Survey survey, SurveyedColumn column) {
    ValueCounts values = column.values();
    column
        .personalData()
        .ifPresent(
            kind ->
                note(
                    survey,
                    column,
                    FindingKind.PERSONAL_DATA,
                    " looks like personal data: " + kind.description() + "."));
    if (values.isEmpty()) {
      return;
    }
    Type type = column.evidence().type();
    if (column.isText()
        && !ColumnNames.isIdentifier(column.name())
        && (column.measure().isNumber()
            || (values.areQuantities()
                && values.mostly(
                    value ->
                        Quantity.read(value)
                            .filter(number -> !number.unit().isEmpty())
                            .isPresent())))) {
      note(
          survey,
          column,
          FindingKind.NUMBERS_AS_TEXT,
          " holds numbers as text, so it cannot be added up as it stands.");
    } else if (column.isText()
        && (column.measure().isDate()
            || (!column.measure().isNumber()
                && values.mostly(value -> !WrittenDate.readings(value).isEmpty())))) {
      note(
          survey,
          column,
          FindingKind.DATES_AS_TEXT,
          " holds dates as text, such as " + Wording.quoted(values.top()) + ".");
    }
    boolean fractional = type.is(Kind.FLOAT64) || (type.isDecimal() && type.scale() == 1);
    if (fractional
        && column.isComplete()
        && values.total() >= 20
        && values.values().stream().allMatch(value -> column.measure().of(value) % 1 == 0)) {
      note(
          survey,
          column,
          FindingKind.WHOLE_FLOATS,
          " holds only whole numbers, written with a fraction.");
    }
    if (column.isComplete()
        && column.isPlain()
        && survey.rows() >= 50
        && values.count(values.top()) > DOMINANT * survey.rows()) {
      survey.report(
          new Lead(FindingKind.DOMINANT_VALUE, column, column.isOneOf(List.of(values.top())))
              .counted(column.rowsOf(List.of(values.top())))
              .examples(List.of(values.top()))
              .saying(
                  rows ->
                      column.name()
                          + " is "
                          + Wording.quoted(values.top())
                          + " in "
                          + (rows == survey.rows()
                              ? "every row."
                              : Wording.percent((double) rows / survey.rows()) + " of the rows.")));
    }
  }

  private static void note(
      Survey survey, SurveyedColumn column, FindingKind kind, String predicate) {
    survey.report(
        new Lead(kind, column, column.isFilled())
            .counted(column.filled())
            .saying(rows -> column.name() + predicate));
  }
}
