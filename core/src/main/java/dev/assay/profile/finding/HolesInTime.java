package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.series.Cadence;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.Validity;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Holes in a series whose rows come at a regular step. */
final class HolesInTime {
  private static final int FIRST_ROWS = 20_000;
  private static final int MOST_DETAILS = 100;

  private HolesInTime() {}

  /** Reports the holes, and says whether the rows are such a series at all. */
  static boolean search(Engine engine, InspectedTable table, TimeSeries.Series series) {
    List<InspectedColumn> named =
        Stream.concat(series.time().stream(), series.sender().stream()).toList();
    // Rows on a regular grid show it in their first few thousand, whatever their order.
    List<Expr> senders = series.sender().isEmpty() ? List.of() : List.of(Sql.column("sender"));
    Query first =
        Sql.query(
            "SELECT {0}, {1} AS t FROM (SELECT * FROM {2} AS $rows LIMIT {3})",
            series.sender().stream().map(column -> Sql.as(column.expr(), "sender")).toList(),
            series.axis().micros(),
            table.relation(named),
            FIRST_ROWS);
    if (!Gaps.cadence(engine, first, senders).regular()) {
      return false;
    }
    Map<InspectedColumn, Expr> readings = readings(table);
    Expr valid = Sql.and(List.copyOf(readings.values()));
    GapReport all =
        new Gaps(engine, series.axis(), series.by())
            .find(
                table.relation(Stream.concat(named.stream(), readings.keySet().stream()).toList()),
                Validity.of(valid),
                Optional.empty());
    if (!all.cadence().regular() || all.gaps().size() * 5L > all.validRows()) {
      return false;
    }
    GapReport report = all.withGaps(unexplained(all));
    // With holes everywhere, the step is only the commonest of several.
    if (!report.gaps().isEmpty() && report.gaps().size() * 10L <= all.validRows()) {
      table.report(candidate(named, valid, report));
    }
    return true;
  }

  /** For each reading that is nearly always there but not always, whether it is. */
  private static Map<InspectedColumn, Expr> readings(InspectedTable table) {
    Map<InspectedColumn, Expr> readings = new LinkedHashMap<>();
    for (InspectedColumn column :
        table.compared(each -> each.scale().isNumber() && each.filled() * 10 >= table.rows() * 9)) {
      List<Expr> tests =
          new ArrayList<>(column.facts().missing() > 0 ? List.of(column.isFilled()) : List.of());
      PlaceholderNumbers.find(column)
          .filter(odd -> odd.share() < 0.4)
          .ifPresent(odd -> tests.add(Sql.expr("{0} IS NOT TRUE", odd.where())));
      if (!tests.isEmpty()) {
        readings.put(column, Sql.and(tests));
      }
    }
    return readings;
  }

  /** A sender may join late, and a daily series may rest on holidays. */
  private static List<Gap> unexplained(GapReport report) {
    boolean daily = report.cadence().usual() == Duration.ofDays(1).toNanos() / 1000;
    List<Gap> gaps =
        report.gaps().stream()
            .filter(gap -> !gap.edge().equals("start"))
            .filter(
                gap ->
                    !daily
                        || !lostDays(gap, report.cadence()).stream().allMatch(Holidays::includes))
            .toList();
    // Each country has holidays of its own: a working day or two, a few times a year.
    List<Gap> longer =
        gaps.stream().filter(gap -> lostDays(gap, report.cadence()).size() > 2).toList();
    double years = report.coverage().size() / 250.0;
    boolean keepsHolidays =
        daily
            && report.cadence().skipsWeekends()
            && report.gaps().size() - longer.size() >= Math.max(3, 3 * years);
    return keepsHolidays ? longer : gaps;
  }

  /** The first few days on which rows were due in a gap. */
  private static List<LocalDate> lostDays(Gap gap, Cadence cadence) {
    LocalDate from = Scale.date(Scale.place(gap.from()));
    LocalDate to = Scale.date(Scale.place(gap.to())).plusDays(gap.edge().isEmpty() ? 0 : 1);
    return from.datesUntil(to)
        .skip(1)
        .filter(
            day -> !cadence.skipsWeekends() || day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) <= 0)
        .limit(20)
        .toList();
  }

  private static Candidate candidate(List<InspectedColumn> columns, Expr valid, GapReport report) {
    Duration step = Duration.of(report.cadence().usual(), ChronoUnit.MICROS);
    double lost =
        report.total().toMillis() / (double) Math.max(1, step.toMillis()) - report.gaps().size();
    return new Candidate(FindingKind.GAPS, columns, Sql.expr("{0} IS NOT TRUE", valid))
        .counted(report.rows() - report.validRows())
        .costing(lost / (lost + report.validRows()))
        .details(report.longest(MOST_DETAILS).stream().map(Gap::json).toList())
        .saying(
            rows ->
                Text.format(
                    "Rows come every {}, but with {}, {} in all. The longest is {}.{}",
                    Figures.duration(step),
                    Figures.count(report.gaps().size(), "gap"),
                    Figures.duration(report.total()),
                    report.longest(1).get(0).describe(),
                    rows == 0
                        ? ""
                        : " In "
                            + Wording.rows(rows)
                            + " the time is there and a reading is not."));
  }
}
