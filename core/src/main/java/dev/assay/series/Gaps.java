package dev.assay.series;

import com.google.common.collect.Maps;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds holes among valid rows. It reads its table once, into a small one of times. */
public final class Gaps {
  private static final int MOST_GAPS = 1_000_000;
  private static final int STEPS_OF_A_GROUP = 60;
  private static final long HOUR = TimeAxis.DAY / 24;
  private final Engine engine;
  private final TimeAxis axis;
  private final List<String> by;
  private final List<Expr> groups;

  public Gaps(Engine engine, TimeAxis axis, List<String> by) {
    this.engine = engine;
    this.axis = axis;
    this.by = by;
    groups = StoredTicks.groups(by);
  }

  /** The query that reads the table, for checking before anything runs. */
  public Query scan(Table table, Validity validity) {
    List<Expr> items = new ArrayList<>(List.of(Sql.as(axis.micros(), "t")));
    for (int i = 0; i < by.size(); i++) {
      items.add(Sql.as(Sql.expr("CAST({0} AS STRING)", Sql.column(by.get(i))), "group" + i));
    }
    items.addAll(validity.stored());
    return Sql.query("SELECT {0} FROM {1}", items, table);
  }

  public GapReport find(Table table, Validity validity, Optional<Duration> over) {
    Table stored = engine.materialise(scan(table, validity));
    Validity.Judged judged = validity.judge(engine, stored, groups);
    GapReport report =
        find(
            table,
            new StoredTicks(engine, stored, by, judged.valid()),
            over,
            judged.placeholders());
    engine.drop(stored);
    return report;
  }

  /** The same among ticks that are at hand. The table gives only names. */
  public GapReport find(
      Table table, Ticks ticks, Optional<Duration> over, List<Placeholder> placeholders) {
    Cadence cadence = over.map(Cadence::stated).orElseGet(() -> Cadence.of(ticks.earliest()));
    Map<String, Cadence> own =
        over.isPresent() || by.isEmpty() ? Map.of() : ownCadences(ticks, cadence);
    List<Ticks.Day> days = ticks.days();
    NavigableMap<LocalDate, Long> coverage = new TreeMap<>();
    days.forEach(day -> day.date().ifPresent(date -> coverage.put(date, day.validRows())));
    if (coverage.isEmpty()) {
      throw new AssayException(
          "No row of "
              + table.name()
              + " has a readable time in "
              + label(table)
              + ", so there is no series to examine.");
    }
    List<Gap> gaps = new ArrayList<>(inner(ticks, cadence, own));
    gaps.addAll(atEdges(ticks.extents(), cadence, own, over.isPresent()));
    gaps.sort(
        Comparator.comparing((Gap gap) -> Moments.micros(gap.from())).thenComparing(Gap::group));
    return new GapReport(
        table.name(),
        label(table),
        days.stream().mapToLong(Ticks.Day::rows).sum(),
        coverage.values().stream().mapToLong(Long::longValue).sum(),
        cadence,
        gaps,
        coverage,
        placeholders);
  }

  /** The cadence of the earliest rows of a query that has the microseconds as t. */
  public static Cadence cadence(Engine engine, Query ticks, List<Expr> groups) {
    return Cadence.of(StoredTicks.earliest(engine, ticks, groups));
  }

  /** The senders that keep a cadence of their own, by their keys. */
  private static Map<String, Cadence> ownCadences(Ticks ticks, Cadence table) {
    Map<String, Cadence> own = new TreeMap<>();
    ticks
        .earliestOfEach(STEPS_OF_A_GROUP)
        .forEach(
            (sender, first) -> {
              Cadence cadence = Cadence.of(List.of(first));
              if (first.size() > 10 && cadence.differsFrom(table)) {
                own.put(sender, cadence.eased());
              }
            });
    return own;
  }

  /** The time as it was written, or just its columns where reading them takes many words. */
  private String label(Table table) {
    String text = Sql.text(axis.time());
    return text.length() <= 80
        ? text
        : Figures.list(Sql.analyse(axis.time(), table.schema()).columns());
  }

  /** The time of each group's latest valid row up to a moment, if it has one. */
  public Map<GroupLabels, Optional<Object>> latest(Table table, Validity validity, Instant until) {
    Table ticks = engine.materialise(scan(table, validity));
    Map<GroupLabels, Optional<Object>> latest = new LinkedHashMap<>();
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT {0}, MAX(IF({1} AND t <= {3}, t, NULL)) AS t FROM {2} GROUP BY {0} ORDER BY {0}",
                groups,
                validity.judge(engine, ticks, groups).valid(),
                ticks,
                Moments.micros(until)))) {
      latest.put(
          GroupLabels.of(row, by),
          row.isNull("t") ? Optional.empty() : Optional.of(axis.valueOf(row.getLong("t"))));
    }
    return latest;
  }

  private List<Gap> inner(Ticks ticks, Cadence cadence, Map<String, Cadence> own) {
    List<Ticks.Step> holes =
        ticks.stepsOver(
            cadence.longest(), Maps.transformValues(own, Cadence::longest), MOST_GAPS + 1);
    if (holes.size() > MOST_GAPS) {
      throw new AssayException(
          "There are more than a million gaps, which is the limit. Choose a longer time for 'over'.");
    }
    // Where clocks go back, a daily series has a day of 25 hours.
    Predicate<Ticks.Step> isLongDay =
        hole -> axis.type().is(Kind.TIMESTAMP) && hole.to() - hole.from() == TimeAxis.DAY + HOUR;
    boolean daily =
        holes.stream().anyMatch(isLongDay) && Cadence.of(ticks.earliest()).usual() == TimeAxis.DAY;
    return holes.stream()
        .filter(
            hole ->
                !(daily && isLongDay.test(hole))
                    && isGap(hole, own.getOrDefault(hole.sender().key(), cadence)))
        .map(hole -> gap(hole.sender(), hole.from(), hole.to(), ""))
        .toList();
  }

  private boolean isGap(Ticks.Step hole, Cadence cadence) {
    long from = axis.civil(hole.from());
    long to = axis.civil(hole.to());
    return to - from > cadence.longest() && !cadence.isOnlyAWeekend(from, to);
  }

  /**
   * One step of a cadence from an end of the table, a row was due. A limit that was {@code stated}
   * must be exceeded there, as it must between two rows.
   */
  private List<Gap> atEdges(
      List<Ticks.Extent> extents, Cadence table, Map<String, Cadence> own, boolean stated) {
    long start = extents.stream().mapToLong(Ticks.Extent::earliest).min().orElseThrow();
    long end = extents.stream().mapToLong(Ticks.Extent::latest).max().orElseThrow();
    List<Gap> gaps = new ArrayList<>();
    for (Ticks.Extent extent : extents) {
      Cadence cadence = own.getOrDefault(extent.sender().key(), table);
      // The table may begin or end on a weekend that this group skips.
      long shortest =
          cadence.skipsWeekends() && !own.isEmpty()
              ? 3 * TimeAxis.DAY
              : Math.max(1, cadence.longest() + (stated ? 1 : 0));
      if (extent.opens().isEmpty() || extent.opens().getAsLong() - start >= shortest) {
        gaps.add(gap(extent.sender(), start, extent.opens().orElse(end), "start"));
      }
      if (extent.closes().isPresent() && end - extent.closes().getAsLong() >= shortest) {
        gaps.add(gap(extent.sender(), extent.closes().getAsLong(), end, "end"));
      }
    }
    return gaps;
  }

  private Gap gap(Ticks.Sender sender, long from, long to, String edge) {
    return new Gap(
        sender.labels(),
        axis.valueOf(from),
        axis.valueOf(to),
        Duration.of(to - from, ChronoUnit.MICROS),
        edge);
  }
}
