package dev.assay.profile.finding;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.Engine;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Figures;
import dev.assay.series.Gap;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.TimeAxis;
import dev.assay.series.Validity;
import dev.assay.series.Volume;
import dev.assay.series.VolumeFault;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holes in a regular time column, and groups that fell silent or doubled. */
final class TimeSeries implements Detector {
  private static final Set<String> SENDERS =
      Set.of(
          "store",
          "shop",
          "site",
          "branch",
          "sensor",
          "device",
          "meter",
          "station",
          "host",
          "server",
          "machine",
          "source",
          "till",
          "location",
          "feed",
          "symbol",
          "ticker");
  private static final int FEWEST_ROWS = 20;
  private final Engine engine;

  TimeSeries(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> times =
        table.columns(
            column ->
                column.scale().type().isTemporal()
                    && column.filled() * 10 >= table.rows() * 9
                    && !column.isPersonal());
    Optional<TimeAxis> found =
        TimeAxis.find(
            times.stream()
                .map(column -> new TimeAxis(column.scale().expr(), column.scale().type()))
                .toList());
    if (found.isEmpty() || table.rows() < FEWEST_ROWS) {
      return;
    }
    TimeAxis axis = found.get();
    List<InspectedColumn> used =
        Sql.analyse(axis.time(), table.relation().schema()).columns().stream()
            .flatMap(name -> times.stream().filter(column -> column.name().equals(name)))
            .toList();
    double moments =
        used.stream()
            .mapToDouble(column -> (double) column.facts().distinct())
            .reduce(1, (a, b) -> a * b);
    // A sender is named so, or has about one row at each moment.
    List<InspectedColumn> sender =
        Stream.concat(
                Concentration.groups(table).stream()
                    .filter(column -> ColumnNames.mentions(column.name(), SENDERS)),
                Concentration.groups(table).stream()
                    .filter(
                        column ->
                            moments * 1.5 < table.rows() && isOnceAMoment(column, used, table)))
            .limit(1)
            .toList();
    double ticks =
        moments
            * sender.stream().mapToLong(column -> column.facts().distinct()).findFirst().orElse(1);
    boolean onceATick = ticks >= 0.95 * (table.rows() - table.facts().duplicateRows());
    if (!(onceATick && gaps(table, axis, used, sender)) && used.get(0).scale().isDate()) {
      volume(table, axis, used.get(0), sender);
    }
  }

  private static boolean isOnceAMoment(
      InspectedColumn group, List<InspectedColumn> time, InspectedTable table) {
    Set<List<Integer>> seen = new HashSet<>();
    Set<List<Integer>> moments = new HashSet<>();
    for (int row = 0; row < group.size(); row++) {
      List<Integer> moment = List.of(time.get(0).code(row), time.get(time.size() - 1).code(row));
      moments.add(moment);
      if (!seen.add(List.of(group.code(row), moment.get(0), moment.get(1)))) {
        return false;
      }
    }
    return moments.size() * 1.5 < table.sampleSize();
  }

  private boolean gaps(
      InspectedTable table,
      TimeAxis axis,
      List<InspectedColumn> used,
      List<InspectedColumn> sender) {
    List<String> by = sender.stream().map(InspectedColumn::name).toList();
    // Rows on a regular grid show it in their first few thousand, whatever their order.
    Query first =
        Sql.query(
            "SELECT {0}, {1} AS t FROM (SELECT * FROM {2} LIMIT {3})",
            Conditions.exprs(sender), axis.micros(), table.relation(), 20_000);
    if (!Gaps.cadence(engine, first, Conditions.exprs(sender)).regular()) {
      return false;
    }
    List<InspectedColumn> readings =
        table.columns(
            column ->
                column.scale().isNumber()
                    && column.facts().missing() > 0
                    && column.filled() * 10 >= table.rows() * 9);
    Expr valid = Sql.and(readings.stream().map(InspectedColumn::isFilled).toList());
    GapReport report =
        new Gaps(engine, axis, by).find(table.relation(), Validity.of(valid), Optional.empty());
    if (!report.cadence().regular() || report.gaps().size() * 5L > report.validRows()) {
      return false;
    }
    if (!report.gaps().isEmpty()) {
      table.report(
          new Candidate(
                  FindingKind.GAPS,
                  Stream.concat(used.stream(), sender.stream()).toList(),
                  Sql.expr("{0} IS NOT TRUE", valid))
              .counted(report.rows() - report.validRows())
              .details(report.longest(100).stream().map(Gap::json).toList())
              .saying(
                  rows ->
                      "Rows come every "
                          + Figures.duration(
                              Duration.of(report.cadence().usual(), ChronoUnit.MICROS))
                          + ", but with "
                          + Figures.count(report.gaps().size(), "gap")
                          + ", "
                          + Figures.duration(report.total())
                          + " in all. The longest is "
                          + report.longest(1).get(0).describe()
                          + "."
                          + (rows == 0
                              ? ""
                              : " In "
                                  + Wording.rows(rows)
                                  + " the time is there and a reading is not.")));
    }
    return true;
  }

  private void volume(
      InspectedTable table, TimeAxis axis, InspectedColumn date, List<InspectedColumn> sender) {
    Distribution days = date.distribution();
    double span = days.size() < 2 ? 0 : days.max() - days.min();
    long groups =
        sender.stream().mapToLong(column -> column.facts().distinct()).findFirst().orElse(1);
    if (span < 5
        || span > 4000
        || table.rows() < FEWEST_ROWS * span * groups
        || (sender.isEmpty() && span < 27)) {
      return;
    }
    Volume.Result result =
        new Volume(
                engine,
                axis,
                sender.stream().map(InspectedColumn::name).toList(),
                Volume.Period.DAY)
            .judge(table.relation(), (group, day) -> false);
    List<Object> ends =
        List.of(result.periods().get(0), result.periods().get(result.periods().size() - 1));
    for (boolean swollen : List.of(true, false)) {
      // An extract may start and end in the middle of a day, and trade has its ups and downs.
      List<VolumeFault> faults =
          result.faults().stream()
              .filter(
                  fault ->
                      fault.isSwollen() == swollen
                          && (swollen
                              ? fault.copies() * 4 > fault.rows()
                                  || (!sender.isEmpty() && fault.rows() > 1.8 * fault.expected())
                              : fault.rows() * 4 < fault.expected()
                                  && (fault.rows() == 0 || !ends.contains(fault.period()))))
              .toList();
      if (!faults.isEmpty() && faults.size() * 20L < result.judged()) {
        table.report(
            new Candidate(
                    swollen ? FindingKind.DOUBLED_GROUP : FindingKind.SILENT_GROUP,
                    Stream.concat(sender.stream(), Stream.of(date)).toList(),
                    Sql.or(faults.stream().map(VolumeFault::where).toList()))
                .counted(faults.stream().mapToLong(VolumeFault::rows).sum())
                .details(faults.stream().map(VolumeFault::json).toList())
                .saying(
                    rows ->
                        (swollen ? "Too many rows: " : "Too few rows: ")
                            + faults.stream()
                                .limit(3)
                                .map(fault -> fault.describe().toString())
                                .collect(joining("; "))
                            + (faults.size() > 3
                                ? "; and " + (faults.size() - 3) + " more."
                                : ".")));
      }
    }
  }
}
