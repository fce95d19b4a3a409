package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.PackedType;
import dev.assay.profile.count.held.HeldRows;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.series.Cadence;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.SortedTicks;
import dev.assay.series.Validity;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** Holes in a series whose rows come at a regular step. */
final class HolesInTime {
  private static final int FIRST_ROWS = 20_000;
  private static final int MOST_DETAILS = 100;

  /** A column of numbers that are nearly always there, but not always. */
  private record Reading(InspectedColumn column, Optional<OddValues> placeholders) {
    Expr isThere() {
      List<Expr> tests =
          new ArrayList<>(column.facts().missing() > 0 ? List.of(column.isFilled()) : List.of());
      placeholders.ifPresent(odd -> tests.add(Sql.expr("{0} IS NOT TRUE", odd.where())));
      return Sql.and(tests);
    }
  }

  private HolesInTime() {}

  /** Reports the holes, and says whether the rows are such a series at all. */
  static boolean search(Engine engine, InspectedTable table, TimeSeries.Series series) {
    List<InspectedColumn> named =
        Stream.concat(series.time().stream(), series.sender().stream()).toList();
    Optional<long[]> times = heldTimes(table, series);
    if (!firstCadence(engine, table, series, times).regular()) {
      return false;
    }
    List<Reading> readings = readings(table);
    Expr valid = Sql.and(readings.stream().map(Reading::isThere).toList());
    Gaps gaps = new Gaps(engine, series.axis(), series.by());
    Table rows =
        table.relation(
            Stream.concat(named.stream(), readings.stream().map(Reading::column)).toList());
    GapReport all =
        times
            .flatMap(
                held -> invalidRows(table, readings).map(invalid -> new SortedTicks(held, invalid)))
            .map(ticks -> gaps.find(rows, ticks, Optional.empty(), List.of()))
            .orElseGet(() -> gaps.find(rows, Validity.of(valid), Optional.empty()));
    if (!all.cadence().regular() || all.gaps().size() * 5L > all.validRows()) {
      return false;
    }
    GapReport report = all.withGaps(unexplained(all));
    // With holes everywhere, the step is only the commonest of several.
    if (!report.gaps().isEmpty() && report.gaps().size() * 10L <= all.validRows()) {
      Candidate holes = candidate(named, valid, report);
      // A row without a time is not valid either, but it is none of the finding's.
      boolean allTimed =
          series.time().stream()
              .allMatch(column -> !column.isText() && column.facts().missing() == 0);
      table.report(allTimed ? holes.counted(report.rows() - report.validRows()) : holes);
    }
    return true;
  }

  /** Each row's time, where one sender's are at hand in Java. */
  private static Optional<long[]> heldTimes(InspectedTable table, TimeSeries.Series series) {
    List<IntToLongFunction> parts =
        series.time().stream()
            .filter(column -> !column.isText())
            .flatMap(
                column ->
                    table.loaded().held().flatMap(held -> held.values(column.plan())).stream())
            .toList();
    if (parts.size() < series.time().size() || !series.sender().isEmpty()) {
      return Optional.empty();
    }
    // A date and a time of day add up.
    long[] times = new long[(int) table.rows()];
    for (IntToLongFunction part : parts) {
      for (int row = 0; row < times.length; row++) {
        long value = part.applyAsLong(row);
        times[row] =
            value == PackedType.NONE || times[row] == PackedType.NONE
                ? PackedType.NONE
                : times[row] + value;
      }
    }
    return Optional.of(times);
  }

  /** Rows on a regular grid show it in their first few thousand, whatever their order. */
  private static Cadence firstCadence(
      Engine engine, InspectedTable table, TimeSeries.Series series, Optional<long[]> times) {
    if (times.isPresent()) {
      long[] first = Arrays.copyOf(times.get(), Math.min(FIRST_ROWS, times.get().length));
      return Cadence.of(new SortedTicks(first, new BitSet()).earliest());
    }
    Query first =
        Sql.query(
            "SELECT {0}, {1} AS t FROM (SELECT * FROM {2} AS $rows LIMIT {3})",
            series.sender().stream().map(column -> Sql.as(column.expr(), "sender")).toList(),
            series.axis().micros(),
            table.relation(
                Stream.concat(series.time().stream(), series.sender().stream()).toList()),
            FIRST_ROWS);
    return Gaps.cadence(
        engine, first, series.sender().isEmpty() ? List.of() : List.of(Sql.column("sender")));
  }

  /** The rows that lack a reading, if all the texts that stand for none are known. */
  private static Optional<BitSet> invalidRows(InspectedTable table, List<Reading> readings) {
    HeldRows held = table.loaded().held().orElseThrow();
    BitSet invalid = new BitSet();
    for (Reading reading : readings) {
      InspectedColumn column = reading.column();
      boolean readAsSeen = column.isText() || table.loaded().source().isInferred(column.name());
      if (!readAsSeen || (reading.placeholders().isPresent() && !column.isComplete())) {
        return Optional.empty();
      }
      ValueCounts none = reading.placeholders().map(OddValues::known).orElse(ValueCounts.NONE);
      held.mark(column.plan(), none.plus(column.facts().missingTexts()).values(), invalid);
    }
    return Optional.of(invalid);
  }

  private static List<Reading> readings(InspectedTable table) {
    return table
        .compared(each -> each.scale().isNumber() && each.filled() * 10 >= table.rows() * 9)
        .stream()
        .map(
            column ->
                new Reading(
                    column, PlaceholderNumbers.find(column).filter(odd -> odd.share() < 0.4)))
        .filter(
            reading -> reading.column().facts().missing() > 0 || reading.placeholders().isPresent())
        .toList();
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
