package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.profile.measure.Summary;
import dev.assay.report.Figures;
import dev.assay.series.GapReport;
import dev.assay.series.Volume;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Turns figures into the shapes that the templates draw. */
public final class Charts {
  /** A stretch of a timeline, in thousandths of it. */
  public record Stretch(double start, double width, String label) {}

  /** One group's days. A level is from 0 to 4, or "fault". */
  public record HeatRow(String label, List<String> levels, List<String> titles) {}

  public record HeatMap(
      String first,
      String last,
      int days,
      int earlierDays,
      List<HeatRow> rows,
      List<String> faults,
      int groups,
      int allFaults) {}

  private static final int MOST_HEAT_ROWS = 120;
  private static final int MOST_HEAT_DAYS = 180;
  private static final int MOST_FAULTS = 10;
  private static final int FOLD = 60;
  public static final int MOST_STRETCHES = 500;

  private Charts() {}

  /** A share in hundredths, which is never too small to see unless it is nothing. */
  public static double share(long part, long whole) {
    return part == 0 ? 0 : Math.max(1.5, Math.round(1000.0 * part / whole) / 10.0);
  }

  public static long tallest(Summary summary) {
    return summary.histogram().stream().mapToLong(Summary.Bin::count).max().orElse(1);
  }

  /** The outer bars take all that lies beyond the others, so the axis is not the column's range. */
  public static String firstBar(Summary summary) {
    List<Summary.Bin> bins = summary.histogram();
    return bins.size() < 2 ? "" : "below " + bins.get(1).from().replace('T', ' ');
  }

  public static String lastBar(Summary summary) {
    List<Summary.Bin> bins = summary.histogram();
    return bins.size() < 2 ? "" : bins.get(bins.size() - 1).from().replace('T', ' ') + " and up";
  }

  /** The columns in runs that a page can fold away. */
  public static List<List<ColumnProfile>> folds(Profile profile) {
    List<ColumnProfile> all = profile.columns();
    return IntStream.iterate(0, from -> from < all.size(), from -> from + FOLD)
        .mapToObj(from -> all.subList(from, Math.min(all.size(), from + FOLD)))
        .toList();
  }

  /** The columns by which rows can be grouped on a chart. */
  public static List<String> groupings(Profile profile) {
    return profile.columns().stream()
        .filter(
            column ->
                column.distinct() > 1
                    && column.distinct() <= 500
                    && !column.type().isTemporal()
                    && column.type().isOrderable())
        .map(ColumnProfile::name)
        .toList();
  }

  /** The finding that says most about the table over time. */
  public static Optional<Finding> ofTime(Profile profile) {
    return profile.findings().stream()
        .filter(
            finding ->
                Set.of(FindingKind.GAPS, FindingKind.DOUBLED_GROUP, FindingKind.SILENT_GROUP)
                    .contains(finding.kind()))
        .findFirst();
  }

  public static List<Stretch> timeline(GapReport report) {
    LocalDate first = report.coverage().firstKey();
    double days = (double) ChronoUnit.DAYS.between(first, report.coverage().lastKey()) + 1;
    ToDoubleFunction<Object> place = time -> 1000 * daysSince(first, time) / days;
    return report.longest(MOST_STRETCHES).stream()
        .map(
            gap ->
                new Stretch(
                    Math.round(place.applyAsDouble(gap.from()) * 10) / 10.0,
                    Math.max(
                        1.5,
                        Math.rint(place.applyAsDouble(gap.to()) - place.applyAsDouble(gap.from()))),
                    gap.describe().toString()))
        .toList();
  }

  private static double daysSince(LocalDate first, Object time) {
    LocalDateTime moment =
        time instanceof Instant instant
            ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
            : time instanceof LocalDate day ? day.atStartOfDay() : (LocalDateTime) time;
    return Duration.between(first.atStartOfDay(), moment).toSeconds() / 86_400.0;
  }

  /** The latest days, with the groups that have a fault first. */
  public static HeatMap heatMap(Volume.Result volume) {
    List<Object> days = volume.periods();
    if (days.isEmpty()) {
      throw new AssayException("No row has a date.");
    }
    int from = Math.max(0, days.size() - MOST_HEAT_DAYS);
    Set<List<Object>> faulty =
        volume.faults().stream()
            .map(fault -> List.of(fault.group(), fault.period()))
            .collect(Collectors.toSet());
    List<HeatRow> rows = new ArrayList<>();
    volume
        .counts()
        .forEach(
            (group, counts) -> {
              long most = Math.max(1, LongStream.of(counts).max().orElse(1));
              rows.add(
                  new HeatRow(
                      group.isEmpty() ? "all rows" : String.join(", ", group.labels()),
                      IntStream.range(from, days.size())
                          .mapToObj(
                              i ->
                                  faulty.contains(List.of(group, days.get(i)))
                                      ? "fault"
                                      : "level" + (int) Math.ceil(4.0 * counts[i] / most))
                          .toList(),
                      IntStream.range(from, days.size())
                          .mapToObj(i -> days.get(i) + ": " + Figures.count(counts[i], "row"))
                          .toList()));
            });
    return new HeatMap(
        days.get(from).toString(),
        days.get(days.size() - 1).toString(),
        days.size() - from,
        from,
        rows.stream()
            .sorted(Comparator.comparing(row -> !row.levels().contains("fault")))
            .limit(MOST_HEAT_ROWS)
            .toList(),
        volume.faults().stream()
            .limit(MOST_FAULTS)
            .map(fault -> fault.describe().toString())
            .toList(),
        rows.size(),
        volume.faults().size());
  }
}
