package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;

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
    double from = edge(all, -1);
    double to = edge(all, 1);
    LocalDate first = Scale.date(from);
    LocalDate last = Scale.date(to);
    // An extract of whole months, into which a thin trickle of the next has leaked.
    LocalDate monthEnd =
        Scale.date(all.quantile(0.99)).withDayOfMonth(1).plusMonths(1).minusDays(1);
    if (first.getDayOfMonth() == 1 && last.isAfter(monthEnd) && column.isComplete()) {
      double end = Scale.place(monthEnd) + 1;
      double usual = (all.rowsBelow(end) - all.rowsBelow(end - 14)) / 14.0;
      double after = (all.rowsBelow(to + 1) - all.rowsBelow(end)) / (Math.floor(to) + 1 - end);
      last = usual >= 3 && after * 4 <= usual ? monthEnd : last;
    }
    double start = Scale.place(first);
    double stop = Scale.place(last) + 1;
    List<String> values = all.written(day -> day < start || day >= stop);
    if (values.isEmpty()) {
      return;
    }
    Expr outside = Sql.expr("{0} NOT BETWEEN {1} AND {2}", column.scale().day(), first, last);
    table.report(
        new Candidate(
                FindingKind.STRAY_DATES,
                column,
                column.apartFromClaimed(outside, new OutlierBounds(start, stop)))
            .oddValues(InspectedTable.unexplained(values))
            .atMost(2 * RARE * table.rows())
            .inRows(
                column.name()
                    + " falls outside "
                    + first
                    + " to "
                    + last
                    + ", the period of the other rows: "
                    + Wording.list(values)));
    column.claim(new HashSet<>(values));
  }

  /** The last date in one direction before a gap as long as half the bulk of the dates. */
  private static double edge(Distribution all, int step) {
    double span = Math.max(60, all.quantile(0.95) - all.quantile(0.05));
    int index = all.indexFrom(all.quantile(step > 0 ? 1 - RARE : RARE));
    while (index + step >= 0
        && index + step < all.size()
        && Math.abs(all.at(index + step) - all.at(index)) < span / 2) {
      index += step;
    }
    return all.at(index);
  }
}
