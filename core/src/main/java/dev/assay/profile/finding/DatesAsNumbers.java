package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import java.time.LocalDate;
import java.util.Set;

/** Dates that a spreadsheet left as its numbers of days, such as 46023 for 1 January 2026. */
final class DatesAsNumbers implements Detector.OfColumn {
  private static final Set<String> OF_DATES =
      Set.of(
          "date",
          "dates",
          "dated",
          "day",
          "dob",
          "birthday",
          "birthdate",
          "datetime",
          "timestamp",
          "dt",
          "created",
          "updated",
          "due",
          "expiry",
          "datum",
          "fecha",
          "dato");
  private static final Set<String> OF_OTHER_THINGS =
      Set.of("to", "per", "count", "days", "number", "id", "key", "amount", "total", "balance");

  /** From 1940 to 2060. */
  private static final int FIRST = 14_611;

  private static final int LAST = 58_440;
  private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isNumber()
        || !ColumnNames.mentions(column.name(), OF_DATES)
        || ColumnNames.mentions(column.name(), OF_OTHER_THINGS)
        || ColumnNames.isMoney(column.name())
        || column.distribution().size() == 0) {
      return;
    }
    double usual = column.distribution().quantile(0.5);
    column
        .selectPlaces(
            value -> value >= FIRST && value <= LAST,
            () ->
                Sql.expr(
                    "{0} BETWEEN {1} AND {2}", column.scale().expr(), (long) FIRST, (long) LAST))
        .filter(odd -> odd.share() >= 0.9)
        .map(
            odd ->
                Candidate.of(FindingKind.SERIAL_DATES, odd)
                    .blamingNoCell()
                    .inRows(
                        "{} looks like a spreadsheet's number for a day: {} is {}. Declare it DATE with the types option",
                        column.name(),
                        Wording.cell(column, column.distribution().written(usual)),
                        Wording.cell(column, DAY_ZERO.plusDays((long) usual))))
        .ifPresent(table::report);
  }
}
