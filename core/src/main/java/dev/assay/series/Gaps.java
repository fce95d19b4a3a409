package dev.assay.series;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.time.Duration;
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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds holes among valid rows. It reads its table once, into a small one of times. */
public final class Gaps {
  private static final int STEPS_JUDGED = 3000;
  private static final int MOST_GAPS = 1_000_000;
  private static final double NORMALLY_FILLED = 0.9;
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

  /**
   * What says that a row is valid: one condition, or tests of cells that count if they nearly
   * always pass.
   */
  public record Validity(Optional<Expr> condition, List<Expr> numbers, List<Expr> others) {
    public static Validity of(Expr condition) {
      return new Validity(Optional.of(condition), List.of(), List.of());
    }

    /** No cell that is normally filled is missing or unreadable. */
    public static Validity ofCells(TypedSource source, Schema schema) {
      List<Expr> numbers = new ArrayList<>();
      List<Expr> others = new ArrayList<>();
      for (Column column : schema.columns()) {
        Expr cell = Sql.column(column.name());
        ColumnTyping typing = column.type().is(Kind.STRING) ? source.proposal(column.name()) : null;
        if (typing == null) {
          (column.type().isNumber() ? numbers : others).add(Sql.expr("{0} IS NOT NULL", cell));
        } else if (typing.mainSpelling().filter(spelling -> spelling.type().isNumber()).isEmpty()) {
          others.add(Sql.expr("NOT {0}", typing.isMissing(cell)));
        } else {
          numbers.add(
              Sql.expr(
                  "CASE WHEN NOT IS_NAN(ASSAY.TRUSTED_CAST({0}, {1})) THEN TRUE ELSE {2} END",
                  cell, Sql.nullOf(Type.FLOAT64), typing.spellingFor(Type.FLOAT64).fits(cell)));
        }
      }
      return new Validity(Optional.empty(), numbers, others);
    }
  }

  /** The query that reads the table, for checking before anything runs. */
  public Query scan(Table table, Validity validity) {
    List<Expr> items = new ArrayList<>(List.of(Sql.as(axis.micros(), "t")));
    for (int i = 0; i < by.size(); i++) {
      items.add(Sql.as(Sql.expr("CAST({0} AS STRING)", Sql.column(by.get(i))), "group" + i));
    }
    List<Expr> tests = tests(validity);
    for (int i = 0; i < tests.size(); i++) {
      items.add(Sql.as(Sql.expr("{0} IS TRUE", tests.get(i)), "test" + i));
    }
    return Sql.query("SELECT {0} FROM {1}", items, table);
  }

  public GapReport find(Table table, Validity validity, Optional<Duration> over) {
    Table ticks = engine.materialise(scan(table, validity));
    Expr valid = valid(ticks, validity);
    Cadence cadence =
        over.map(Cadence::stated)
            .orElseGet(() -> cadence(engine, Sql.query("SELECT * FROM {0}", ticks), groups));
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
    List<Gap> gaps = new ArrayList<>(inner(ticks, valid, cadence));
    gaps.addAll(atEdges(ticks, valid, cadence));
    gaps.sort(
        Comparator.comparing((Gap gap) -> Moments.micros(gap.from()))
            .thenComparing(gap -> gap.group().toString()));
    engine.drop(ticks);
    return new GapReport(
        table.name(),
        label(table),
        rows,
        coverage.values().stream().mapToLong(Long::longValue).sum(),
        cadence,
        gaps,
        coverage);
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

  /** The time as it was written, or just its columns where reading them takes many words. */
  private String label(Table table) {
    String text = Sql.text(axis.time());
    return text.length() <= 80
        ? text
        : Figures.list(Sql.analyse(axis.time(), table.schema()).columns());
  }

  private static List<Expr> tests(Validity validity) {
    return validity
        .condition()
        .map(List::of)
        .orElseGet(
            () -> Stream.concat(validity.numbers().stream(), validity.others().stream()).toList());
  }

  /** The time of each group's latest valid row, if it has one. */
  public Map<Map<String, String>, Optional<Object>> latest(Table table, Validity validity) {
    Table ticks = engine.materialise(scan(table, validity));
    Map<Map<String, String>, Optional<Object>> latest = new LinkedHashMap<>();
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT {0}, MAX(IF({1}, t, NULL)) AS t FROM {2} GROUP BY {0} ORDER BY {0}",
                groups, valid(ticks, validity), ticks))) {
      latest.put(
          Volume.groupOf(row, by),
          row.isNull("t") ? Optional.empty() : Optional.of(axis.valueOf(row.getLong("t"))));
    }
    return latest;
  }

  private Expr valid(Table ticks, Validity validity) {
    if (validity.condition().isPresent()) {
      return Sql.column("test0");
    }
    List<Expr> tests =
        IntStream.range(0, tests(validity).size()).mapToObj(i -> Sql.column("test" + i)).toList();
    Row shares =
        engine
            .query(
                Sql.query(
                    "SELECT {0} FROM {1}",
                    tests.stream()
                        .map(
                            test ->
                                Sql.expr("IFNULL(SAFE_DIVIDE(COUNTIF({0}), COUNT(*)), 0)", test))
                        .toList(),
                    ticks))
            .single();
    IntFunction<Double> share = i -> (Double) requireNonNull(shares.get(i));
    // A long outage lowers every reading alike, so readings are judged against the fullest of them.
    double fullest =
        IntStream.range(0, validity.numbers().size())
            .mapToDouble(share::apply)
            .filter(filled -> filled < 1)
            .max()
            .orElse(1);
    return Sql.and(
        IntStream.range(0, tests.size())
            .filter(
                i ->
                    share.apply(i)
                        >= NORMALLY_FILLED
                            * (i < validity.numbers().size() && fullest > 0.6 ? fullest : 1))
            .mapToObj(tests::get)
            .toList());
  }

  private List<Gap> inner(Table ticks, Expr valid, Cadence cadence) {
    Rows holes =
        engine.query(
            Sql.query(
                "SELECT * FROM (SELECT {0}, t, LAG(t) OVER (PARTITION BY {0} ORDER BY t) AS before FROM {1} WHERE t IS NOT NULL AND {2}) WHERE t - before > {3} LIMIT {4}",
                groups, ticks, valid, cadence.longest(), MOST_GAPS + 1));
    if (holes.size() > MOST_GAPS) {
      throw new AssayException(
          "There are more than a million gaps, which is the limit. Choose a longer time for 'over'.");
    }
    return holes.stream()
        .filter(hole -> !cadence.isOnlyAWeekend(hole.getLong("before"), hole.getLong("t")))
        .map(hole -> gap(hole, hole.getLong("before"), hole.getLong("t"), ""))
        .toList();
  }

  private List<Gap> atEdges(Table ticks, Expr valid, Cadence cadence) {
    Rows ends =
        engine.query(
            Sql.query(
                "SELECT {0}, MIN(t) AS earliest, MAX(t) AS latest, MIN(IF({1}, t, NULL)) AS opens, MAX(IF({1}, t, NULL)) AS closes FROM {2} WHERE t IS NOT NULL GROUP BY {0}",
                groups, valid, ticks));
    long start = ends.stream().mapToLong(row -> row.getLong("earliest")).min().orElseThrow();
    long end = ends.stream().mapToLong(row -> row.getLong("latest")).max().orElseThrow();
    List<Gap> gaps = new ArrayList<>();
    for (Row row : ends) {
      if (row.isNull("opens") || row.getLong("opens") - start >= Math.max(1, cadence.longest())) {
        gaps.add(gap(row, start, row.isNull("opens") ? end : row.getLong("opens"), "start"));
      }
      if (!row.isNull("closes") && end - row.getLong("closes") >= Math.max(1, cadence.longest())) {
        gaps.add(gap(row, row.getLong("closes"), end, "end"));
      }
    }
    return gaps;
  }

  private Gap gap(Row row, long from, long to, String edge) {
    return new Gap(
        Volume.groupOf(row, by),
        axis.valueOf(from),
        axis.valueOf(to),
        Duration.of(to - from, ChronoUnit.MICROS),
        edge);
  }
}
