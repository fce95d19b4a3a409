package dev.assay.series;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds holes among valid rows. It reads its table once, into a small one of times. */
public final class Gaps {
  private static final int STEPS_JUDGED = 3000;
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
    groups = IntStream.range(0, by.size()).mapToObj(i -> Sql.column("group" + i)).toList();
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
    Table ticks = engine.materialise(scan(table, validity));
    Validity.Judged judged = validity.judge(engine, ticks, groups);
    Expr valid = judged.valid();
    Cadence cadence = over.map(Cadence::stated).orElseGet(() -> cadence(ticks));
    Map<String, Cadence> own =
        over.isPresent() || by.isEmpty() ? Map.of() : ownCadences(ticks, cadence);
    NavigableMap<LocalDate, Long> coverage = new TreeMap<>();
    long rows = 0;
    for (Row day :
        engine.query(
            Sql.query(
                "SELECT DATE(TIMESTAMP_MICROS(MIN(t))) AS day, COUNT(*) AS n, COUNTIF({0}) AS valid FROM {1} GROUP BY DIV(t + 62135596800000000, {2})",
                valid, ticks, TimeAxis.DAY))) {
      rows += day.getLong("n");
      if (day.get("day") instanceof LocalDate date) {
        coverage.put(date, day.getLong("valid"));
      }
    }
    if (coverage.isEmpty()) {
      throw new AssayException(
          "No row of "
              + table.name()
              + " has a readable time in "
              + label(table)
              + ", so there is no series to examine.");
    }
    List<Gap> gaps = new ArrayList<>(inner(ticks, valid, cadence, own));
    gaps.addAll(atEdges(ticks, valid, cadence, own));
    gaps.sort(
        Comparator.comparing((Gap gap) -> Moments.micros(gap.from())).thenComparing(Gap::group));
    engine.drop(ticks);
    return new GapReport(
        table.name(),
        label(table),
        rows,
        coverage.values().stream().mapToLong(Long::longValue).sum(),
        cadence,
        gaps,
        coverage,
        judged.placeholders());
  }

  /** The cadence of the earliest rows of a query that has the microseconds as t. */
  public static Cadence cadence(Engine engine, Query ticks, List<Expr> groups) {
    Map<List<@Nullable Object>, List<Long>> times = new HashMap<>();
    List<Expr> keys = new ArrayList<>(groups);
    keys.add(Sql.column("t"));
    String distinct = "SELECT DISTINCT {0} FROM {1} WHERE t IS NOT NULL ORDER BY {0} LIMIT {2}";
    Rows earliest =
        engine.query(Sql.query(distinct.replace("DISTINCT ", ""), keys, ticks, STEPS_JUDGED));
    if (earliest.stream().map(Row::values).distinct().count() * 10 < earliest.size()) {
      earliest = engine.query(Sql.query(distinct, keys, ticks, STEPS_JUDGED));
    }
    for (Row row : earliest) {
      times
          .computeIfAbsent(row.values().subList(0, groups.size()), key -> new ArrayList<>())
          .add(row.getLong("t"));
    }
    return Cadence.of(List.copyOf(times.values()));
  }

  private Cadence cadence(Table ticks) {
    return cadence(engine, Sql.query("SELECT * FROM {0}", ticks), groups);
  }

  /** The groups that keep a cadence of their own, by {@link #groupKey}. */
  private Map<String, Cadence> ownCadences(Table ticks, Cadence table) {
    Map<String, List<Long>> times = new HashMap<>();
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT sender, t FROM (SELECT DISTINCT {0} AS sender, t FROM {1} WHERE t IS NOT NULL) WHERE TRUE QUALIFY ROW_NUMBER() OVER (PARTITION BY sender ORDER BY t) <= {2} ORDER BY sender, t LIMIT {3}",
                groupKey(), ticks, STEPS_OF_A_GROUP, STEPS_OF_A_GROUP * STEPS_JUDGED))) {
      times
          .computeIfAbsent(requireNonNull(row.getString("sender")), key -> new ArrayList<>())
          .add(row.getLong("t"));
    }
    Map<String, Cadence> own = new TreeMap<>();
    times.forEach(
        (group, first) -> {
          Cadence cadence = Cadence.of(List.of(first));
          if (first.size() > 10 && cadence.differsFrom(table)) {
            own.put(group, cadence.eased());
          }
        });
    return own;
  }

  private Expr groupKey() {
    return groups.isEmpty()
        ? Sql.literal("")
        : Sql.expr(
            "CONCAT({0})",
            groups.stream().map(group -> Sql.expr("TO_JSON_STRING({0})", group)).toList());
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

  private List<Gap> inner(Table ticks, Expr valid, Cadence cadence, Map<String, Cadence> own) {
    List<Expr> cases = new ArrayList<>();
    own.keySet().stream()
        .collect(Collectors.groupingBy(group -> requireNonNull(own.get(group)).longest()))
        .forEach(
            (longest, senders) ->
                cases.addAll(
                    List.of(Sql.expr("{0} IN ({1})", groupKey(), senders), Sql.literal(longest))));
    Expr longest = Sql.literal(cadence.longest());
    Rows holes =
        engine.query(
            Sql.query(
                "SELECT *, {5} AS sender FROM (SELECT {0}, t, LAG(t) OVER (PARTITION BY {0} ORDER BY t) AS before FROM {1} WHERE t IS NOT NULL AND {2}) WHERE t - before > {3} LIMIT {4}",
                groups,
                ticks,
                valid,
                cases.isEmpty() ? longest : Sql.caseWhen(cases, longest),
                MOST_GAPS + 1,
                groupKey()));
    if (holes.size() > MOST_GAPS) {
      throw new AssayException(
          "There are more than a million gaps, which is the limit. Choose a longer time for 'over'.");
    }
    // Where clocks go back, a daily series has a day of 25 hours.
    Predicate<Row> isLongDay =
        hole ->
            axis.type().is(Kind.TIMESTAMP)
                && hole.getLong("t") - hole.getLong("before") == TimeAxis.DAY + HOUR;
    boolean daily = holes.stream().anyMatch(isLongDay) && cadence(ticks).usual() == TimeAxis.DAY;
    return holes.stream()
        .filter(
            hole ->
                !(daily && isLongDay.test(hole))
                    && isGap(hole, own.getOrDefault(hole.getString("sender"), cadence)))
        .map(hole -> gap(hole, hole.getLong("before"), hole.getLong("t"), ""))
        .toList();
  }

  private boolean isGap(Row hole, Cadence cadence) {
    long from = axis.civil(hole.getLong("before"));
    long to = axis.civil(hole.getLong("t"));
    return to - from > cadence.longest() && !cadence.isOnlyAWeekend(from, to);
  }

  private List<Gap> atEdges(Table ticks, Expr valid, Cadence table, Map<String, Cadence> own) {
    Rows ends =
        engine.query(
            Sql.query(
                "SELECT {0}, {3} AS sender, MIN(t) AS earliest, MAX(t) AS latest, MIN(IF({1}, t, NULL)) AS opens, MAX(IF({1}, t, NULL)) AS closes FROM {2} WHERE t IS NOT NULL GROUP BY {0}",
                groups, valid, ticks, groupKey()));
    long start = ends.stream().mapToLong(row -> row.getLong("earliest")).min().orElseThrow();
    long end = ends.stream().mapToLong(row -> row.getLong("latest")).max().orElseThrow();
    List<Gap> gaps = new ArrayList<>();
    for (Row row : ends) {
      Cadence cadence = own.getOrDefault(row.getString("sender"), table);
      // The table may begin or end on a weekend that this group skips.
      long longest =
          cadence.skipsWeekends() && !own.isEmpty()
              ? 3 * TimeAxis.DAY
              : Math.max(1, cadence.longest());
      if (row.isNull("opens") || row.getLong("opens") - start >= longest) {
        gaps.add(gap(row, start, row.isNull("opens") ? end : row.getLong("opens"), "start"));
      }
      if (!row.isNull("closes") && end - row.getLong("closes") >= longest) {
        gaps.add(gap(row, row.getLong("closes"), end, "end"));
      }
    }
    return gaps;
  }

  private Gap gap(Row row, long from, long to, String edge) {
    return new Gap(
        GroupLabels.of(row, by),
        axis.valueOf(from),
        axis.valueOf(to),
        Duration.of(to - from, ChronoUnit.MICROS),
        edge);
  }
}
