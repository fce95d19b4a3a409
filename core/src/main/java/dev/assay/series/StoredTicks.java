package dev.assay.series;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Ticks in a table of an engine, which has the time as t, and the columns of {@code by} as {@link
 * #groups}.
 */
record StoredTicks(Engine engine, Table table, List<String> by, Expr valid) implements Ticks {
  static List<Expr> groups(List<String> by) {
    return IntStream.range(0, by.size()).mapToObj(i -> Sql.column("group" + i)).toList();
  }

  /** The {@linkplain #earliest() earliest} times of any query that has them as t. */
  static List<List<Long>> earliest(Engine engine, Query ticks, List<Expr> groups) {
    Map<List<@Nullable Object>, List<Long>> times = new HashMap<>();
    List<Expr> keys = new ArrayList<>(groups);
    keys.add(Sql.column("t"));
    String distinct = "SELECT DISTINCT {0} FROM {1} WHERE t IS NOT NULL ORDER BY {0} LIMIT {2}";
    Rows earliest =
        engine.query(Sql.query(distinct.replace("DISTINCT ", ""), keys, ticks, FIRST_ROWS));
    if (earliest.stream().map(Row::values).distinct().count() * 10 < earliest.size()) {
      earliest = engine.query(Sql.query(distinct, keys, ticks, FIRST_ROWS));
    }
    for (Row row : earliest) {
      times
          .computeIfAbsent(row.values().subList(0, groups.size()), key -> new ArrayList<>())
          .add(row.getLong("t"));
    }
    return List.copyOf(times.values());
  }

  @Override
  public List<List<Long>> earliest() {
    return earliest(engine, Sql.query("SELECT * FROM {0}", table), groups(by));
  }

  @Override
  public Map<String, List<Long>> earliestOfEach(int most) {
    Map<String, List<Long>> times = new HashMap<>();
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT sender, t FROM (SELECT DISTINCT {0} AS sender, t FROM {1} WHERE t IS NOT NULL) WHERE TRUE QUALIFY ROW_NUMBER() OVER (PARTITION BY sender ORDER BY t) <= {2} ORDER BY sender, t LIMIT {3}",
                senderKey(), table, most, most * FIRST_ROWS))) {
      times
          .computeIfAbsent(requireNonNull(row.getString("sender")), key -> new ArrayList<>())
          .add(row.getLong("t"));
    }
    return times;
  }

  @Override
  public List<Day> days() {
    Query days =
        Sql.query(
            "SELECT DATE(TIMESTAMP_MICROS(MIN(t))) AS day, COUNT(*) AS n, COUNTIF({0}) AS valid FROM {1} GROUP BY DIV(t + 62135596800000000, {2})",
            valid, table, TimeAxis.DAY);
    return engine.query(days).stream()
        .map(
            day ->
                new Day(
                    Optional.ofNullable((LocalDate) day.get("day")),
                    day.getLong("n"),
                    day.getLong("valid")))
        .toList();
  }

  @Override
  public List<Step> stepsOver(long usual, Map<String, Long> own, int most) {
    List<Expr> cases = new ArrayList<>();
    own.keySet().stream()
        .collect(Collectors.groupingBy(sender -> requireNonNull(own.get(sender))))
        .forEach(
            (longest, senders) ->
                cases.addAll(
                    List.of(Sql.expr("{0} IN ({1})", senderKey(), senders), Sql.literal(longest))));
    Query steps =
        Sql.query(
            "SELECT *, {5} AS sender FROM (SELECT {0}, t, LAG(t) OVER (PARTITION BY {0} ORDER BY t) AS before FROM {1} WHERE t IS NOT NULL AND {2}) WHERE t - before > {3} LIMIT {4}",
            groups(by),
            table,
            valid,
            cases.isEmpty() ? Sql.literal(usual) : Sql.caseWhen(cases, Sql.literal(usual)),
            most,
            senderKey());
    return engine.query(steps).stream()
        .map(row -> new Step(sender(row), row.getLong("before"), row.getLong("t")))
        .toList();
  }

  @Override
  public List<Extent> extents() {
    Query ends =
        Sql.query(
            "SELECT {0}, {3} AS sender, MIN(t) AS earliest, MAX(t) AS latest, MIN(IF({1}, t, NULL)) AS opens, MAX(IF({1}, t, NULL)) AS closes FROM {2} WHERE t IS NOT NULL GROUP BY {0}",
            groups(by), valid, table, senderKey());
    return engine.query(ends).stream()
        .map(
            row ->
                new Extent(
                    sender(row),
                    row.getLong("earliest"),
                    row.getLong("latest"),
                    time(row, "opens"),
                    time(row, "closes")))
        .toList();
  }

  private static OptionalLong time(Row row, String name) {
    return row.isNull(name) ? OptionalLong.empty() : OptionalLong.of(row.getLong(name));
  }

  private Sender sender(Row row) {
    return new Sender(requireNonNull(row.getString("sender")), GroupLabels.of(row, by));
  }

  private Expr senderKey() {
    return by.isEmpty()
        ? Sql.literal("")
        : Sql.expr(
            "CONCAT({0})",
            groups(by).stream().map(group -> Sql.expr("TO_JSON_STRING({0})", group)).toList());
  }
}
