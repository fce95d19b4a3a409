package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.report.Text;
import dev.assay.series.Volume;
import dev.assay.series.VolumeFault;
import dev.assay.sql.Sql;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Days on which a sender, or the whole table, fell silent or was loaded twice. */
final class OddVolumes {
  private static final int FEWEST_ROWS_A_DAY = 20;
  private static final int MOST_DAYS = 4000;
  private static final int SHOWN = 3;

  private OddVolumes() {}

  static void search(Engine engine, InspectedTable table, TimeSeries.Series series) {
    Distribution days = series.time().get(0).distribution();
    double span = days.size() < 2 ? 0 : days.max() - days.min();
    if (span < (series.sender().isEmpty() ? 27 : 5)
        || span > MOST_DAYS
        || table.rows() < FEWEST_ROWS_A_DAY * span * series.senders()) {
      return;
    }
    Volume.Result result =
        new Volume(engine, series.axis(), series.by(), Volume.Period.DAY)
            .judge(table.relation(table.columns()), (group, day) -> false);
    // Trade has its ups and downs, so a busy day must hold copies, or be one sender's alone.
    Predicate<VolumeFault> doubled =
        fault ->
            fault.isSwollen()
                && (fault.copies() * 4 > fault.rows()
                    || (fault.rows() > 1.8 * fault.expected()
                        && fault.rows() < 2.3 * fault.expected()
                        && isAlone(result, fault)));
    // An extract may start and end in the middle of a day.
    List<Object> ends =
        List.of(result.periods().get(0), result.periods().get(result.periods().size() - 1));
    Predicate<VolumeFault> silent =
        fault ->
            fault.rows() * 4 < fault.expected()
                && (fault.rows() == 0 || !ends.contains(fault.period()))
                && (!isHoliday(result, (LocalDate) fault.period()) || isAlone(result, fault));
    List<InspectedColumn> columns =
        Stream.concat(series.sender().stream(), series.time().stream().limit(1)).toList();
    report(table, FindingKind.DOUBLED_GROUP, columns, result, doubled);
    report(table, FindingKind.SILENT_GROUP, columns, result, silent);
  }

  /** A known holiday, or a day that makes a long weekend of one on which the table rests. */
  private static boolean isHoliday(Volume.Result result, LocalDate day) {
    return Holidays.includes(day)
        || result.faults().stream()
            .filter(fault -> !fault.isSwollen())
            .map(fault -> (LocalDate) fault.period())
            .anyMatch(
                other ->
                    Holidays.includes(other) && Math.abs(ChronoUnit.DAYS.between(day, other)) <= 3);
  }

  /** Whether most of the other senders had a usual day. */
  private static boolean isAlone(Volume.Result result, VolumeFault fault) {
    return result.faults().stream().filter(other -> other.period().equals(fault.period())).count()
            * 2
        < result.counts().size();
  }

  private static void report(
      InspectedTable table,
      FindingKind kind,
      List<InspectedColumn> columns,
      Volume.Result result,
      Predicate<VolumeFault> test) {
    List<VolumeFault> faults = result.faults().stream().filter(test).toList();
    if (faults.isEmpty() || faults.size() * 20L >= result.judged()) {
      return;
    }
    table.report(
        new Candidate(kind, columns, Sql.or(faults.stream().map(VolumeFault::where).toList()))
            .counted(faults.stream().mapToLong(VolumeFault::rows).sum())
            .costing(
                faults.stream()
                        .mapToDouble(fault -> (double) Math.abs(fault.rows() - fault.expected()))
                        .sum()
                    / table.rows())
            .details(faults.stream().map(VolumeFault::json).toList())
            .saying(
                rows ->
                    Text.format(
                        "Too {} rows: {}{}.",
                        kind == FindingKind.DOUBLED_GROUP ? "many" : "few",
                        Text.join(
                            "; ", faults.stream().limit(SHOWN).map(VolumeFault::describe).toList()),
                        faults.size() > SHOWN
                            ? "; and " + (faults.size() - SHOWN) + " more"
                            : "")));
  }
}
