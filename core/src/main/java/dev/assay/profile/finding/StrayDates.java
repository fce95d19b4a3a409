package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import java.time.LocalDate;
import java.time.YearMonth;

/** A few dates outside the period that the table otherwise fills. */
final class StrayDates implements Detector.OfColumn {
  private static final double RARE = 0.03;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isDate()
        || column.distribution().rows() < 50
        || column.distribution().size() < 10) {
      return;
    }
    Distribution all = column.distribution();
    double span = Math.max(60, all.quantile(0.95) - all.quantile(0.05));
    // Rows that were not inspected reach beyond those that were, so the space is checked on all.
    double margin = column.isComplete() ? 0 : span / 2;
    LocalDate first = within(all, edge(all, -1, span) - margin);
    LocalDate end = within(all, edge(all, 1, span) + margin);
    LocalDate last =
        column.isComplete() && first.getDayOfMonth() == 1 ? lastWholeMonth(all, end) : end;
    column
        .selectPlaces(
            day -> day < Scale.place(first) || day >= Scale.place(last) + 1,
            () -> Sql.expr("{0} NOT BETWEEN {1} AND {2}", column.scale().day(), first, last))
        .map(
            odd ->
                Candidate.of(FindingKind.STRAY_DATES, odd)
                    .atMost(2 * RARE * table.rows())
                    .onlyNoteIf(isHistory(all, first, last, span))
                    .inRows(
                        "{} falls outside {} to {}, the period of the other rows: {}",
                        column.name(),
                        Wording.cell(column, first),
                        Wording.cell(column, last),
                        Wording.numbers(column, odd.known().values())))
        .map(
            candidate ->
                column.isComplete()
                    ? candidate
                    : candidate.unless(
                        Sql.expr(
                            "{0} BETWEEN {1} AND {2} AND {0} NOT BETWEEN {3} AND {4}",
                            column.scale().day(),
                            first,
                            last,
                            within(all, edge(all, -1, span) - margin / 4),
                            within(all, edge(all, 1, span) + margin / 4)),
                        0.1))
        .ifPresent(table::report);
  }

  /** A table often reaches back thinly, as to old cases or first customers, and seldom ahead. */
  private static boolean isHistory(Distribution all, LocalDate first, LocalDate last, double span) {
    int inside = all.indexFrom(Scale.place(first));
    return all.max() < Scale.place(last) + 1
        && inside > 2
        && all.at(inside) - all.at(inside - 1) < 3 * span;
  }

  private static LocalDate within(Distribution all, double day) {
    return Scale.date(Math.max(all.min(), Math.min(all.max(), day)));
  }

  /** The end of an extract of whole months, if only a thin trickle of the next has leaked in. */
  private static LocalDate lastWholeMonth(Distribution all, LocalDate last) {
    LocalDate monthEnd = YearMonth.from(Scale.date(all.quantile(0.99))).atEndOfMonth();
    double end = Scale.place(monthEnd) + 1;
    double stop = Scale.place(last) + 1;
    double usual = (all.rowsBelow(end) - all.rowsBelow(end - 14)) / 14.0;
    return stop > end
            && usual >= 3
            && (all.rowsBelow(stop) - all.rowsBelow(end)) / (stop - end) * 4 <= usual
        ? monthEnd
        : last;
  }

  /** The last date in one direction before a gap as long as half the bulk of the dates. */
  private static double edge(Distribution all, int step, double span) {
    int index = all.indexFrom(all.quantile(step > 0 ? 1 - RARE : RARE));
    while (index + step >= 0
        && index + step < all.size()
        && Math.abs(all.at(index + step) - all.at(index)) < span / 2) {
      index += step;
    }
    return all.at(index);
  }
}
