package dev.assay.series;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Holds each group's rows in each period against its own usual count, absent groups included. */
public final class Volume {
  /** The length of a period. */
  public enum Period {
    HOUR,
    DAY,
    WEEK,
    MONTH
  }

  /** The rows of each group in each period, and the faults among them. */
  public record Result(
      List<Object> periods,
      Map<GroupLabels, long[]> counts,
      List<VolumeFault> faults,
      long judged) {}

  private static final int MOST_CELLS = 2_000_000;
  private static final int MOST_PERIODS = 20_000;
  private static final double LOW = 0.5;
  private static final double HIGH = 1.6;
  private final Engine engine;
  private final TimeAxis axis;
  private final List<String> by;
  private final Period period;

  public Volume(Engine engine, TimeAxis axis, List<String> by, Period period) {
    this.engine = engine;
    this.axis = axis;
    this.by = by;
    this.period = period;
  }

  /** The query that reads the table, for checking before anything runs. */
  public Query scan(Table table) {
    return Sql.query(
        "SELECT {0}, start, n FROM (SELECT {1}, {2} AS start, COUNT(*) AS n FROM {3} GROUP BY ALL) WHERE start IS NOT NULL LIMIT {4}",
        labels(),
        IntStream.range(0, by.size())
            .mapToObj(i -> Sql.as(Sql.column(by.get(i)), "key" + i))
            .toList(),
        start(),
        table,
        MOST_CELLS + 1);
  }

  /** {@code isClosed} tells the groups and days that are known to be unusual. */
  public Result judge(Table table, BiPredicate<GroupLabels, LocalDate> isClosed) {
    Rows cells = engine.query(scan(table));
    List<Object> periods = periods(cells);
    Map<Object, Integer> positions = new HashMap<>();
    periods.forEach(start -> positions.put(start, positions.size()));
    Map<GroupLabels, long[]> counts = new TreeMap<>();
    for (Row cell : cells) {
      counts
              .computeIfAbsent(GroupLabels.of(cell, by), group -> new long[periods.size()])[
              requireNonNull(positions.get(cell.get("start")))] +=
          cell.getLong("n");
    }
    int cycle =
        period == Period.DAY
            ? 7
            : period == Period.HOUR ? (periods.size() >= 21 * 24 ? 168 : 24) : 1;
    UsualCounts usual = new UsualCounts(List.copyOf(counts.values()), cycle);
    List<VolumeFault> faults = new ArrayList<>();
    long judged = 0;
    for (Map.Entry<GroupLabels, long[]> group : counts.entrySet()) {
      IntPredicate closed =
          i ->
              isClosed.test(
                  group.getKey(),
                  periods.get(i) instanceof LocalDateTime hour
                      ? hour.toLocalDate()
                      : (LocalDate) periods.get(i));
      for (int i = 0; i < periods.size(); i++) {
        UsualCounts.Usual expected = closed.test(i) ? null : usual.of(group.getValue(), i, closed);
        long rows = group.getValue()[i];
        judged += expected == null ? 0 : 1;
        if (expected != null
            && (rows < LOW * expected.count() || rows > HIGH * expected.count())
            && Math.abs(rows - expected.count()) > expected.noise()) {
          faults.add(
              new VolumeFault(
                  group.getKey(),
                  period,
                  periods.get(i),
                  rows,
                  Math.round(expected.count()),
                  0,
                  where(group.getKey(), periods.get(i), table.schema())));
        }
      }
    }
    return new Result(periods, counts, withCopies(table, faults), judged);
  }

  private List<Object> periods(Rows cells) {
    List<Object> periods = new ArrayList<>();
    long[] starts =
        cells.stream()
            .mapToLong(cell -> Moments.micros(requireNonNull(cell.get("start"))))
            .sorted()
            .toArray();
    if (starts.length == 0) {
      return periods;
    }
    LocalDateTime last = (LocalDateTime) Moments.ofMicros(starts[starts.length - 1], Kind.DATETIME);
    for (LocalDateTime at = (LocalDateTime) Moments.ofMicros(starts[0], Kind.DATETIME);
        !at.isAfter(last);
        at = at.plus(1, ChronoUnit.valueOf(period + "S"))) {
      periods.add(period == Period.HOUR ? at : at.toLocalDate());
      if (periods.size() > MOST_PERIODS || cells.size() > MOST_CELLS) {
        throw new AssayException(
            "There are too many groups and periods to judge, from "
                + periods.get(0)
                + " to "
                + last.toLocalDate()
                + ". Use a longer period, or leave out stray dates with 'where'.");
      }
    }
    return periods;
  }

  private List<VolumeFault> withCopies(Table table, List<VolumeFault> faults) {
    List<Expr> swollen =
        faults.stream().filter(VolumeFault::isSwollen).map(VolumeFault::where).limit(200).toList();
    if (swollen.isEmpty()) {
      return faults;
    }
    List<Expr> cases = new ArrayList<>();
    swollen.forEach(where -> cases.addAll(List.of(where, Sql.literal(cases.size() / 2))));
    Map<Expr, Long> copies = new HashMap<>();
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT fault, COUNT(*) - COUNT(DISTINCT content) AS copies FROM (SELECT {0} AS fault, ASSAY.ROW_HASH({1}) AS content FROM {2} WHERE {3}) GROUP BY fault",
                Sql.caseWhen(cases, Sql.literal(null)),
                Sql.columns(table.schema().names()),
                table,
                Sql.or(swollen)))) {
      copies.put(swollen.get((int) row.getLong("fault")), row.getLong("copies"));
    }
    return faults.stream()
        .map(
            fault ->
                new VolumeFault(
                    fault.group(),
                    fault.per(),
                    fault.period(),
                    fault.rows(),
                    fault.expected(),
                    copies.getOrDefault(fault.where(), 0L),
                    fault.where()))
        .toList();
  }

  private List<Expr> labels() {
    return IntStream.range(0, by.size())
        .mapToObj(i -> Sql.as(Sql.expr("CAST({0} AS STRING)", Sql.column("key" + i)), "group" + i))
        .toList();
  }

  /** The start of a row's period. */
  public Expr start() {
    return Sql.expr(
        switch (period) {
          case HOUR -> "DATETIME_TRUNC(DATETIME({0}), HOUR)";
          case DAY -> "DATE({0})";
          case WEEK -> "DATE_TRUNC(DATE({0}), ISOWEEK)";
          case MONTH -> "DATE_TRUNC(DATE({0}), MONTH)";
        },
        period == Period.HOUR ? axis.time() : axis.civil());
  }

  private Expr where(GroupLabels group, Object start, Schema schema) {
    return Sql.and(List.of(group.condition(schema), Sql.expr("{0} = {1}", start(), start)));
  }
}
