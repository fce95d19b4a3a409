package dev.assay.check.rule;

import dev.assay.engine.Engine;
import dev.assay.series.GroupLabels;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The faults of a rule about time as a table, of its groups and a day, for a decision to choose
 * from.
 */
record SeriesFaults(Engine engine, List<Column> groups) {
  private static final Symbol POSITION = Symbol.of("position");

  static SeriesFaults of(RuleScope scope, List<String> by) {
    return new SeriesFaults(
        scope.engine(), by.stream().map(name -> scope.schema().require(name, null)).toList());
  }

  Schema schema() {
    List<Column> columns = new ArrayList<>();
    groups.forEach(group -> columns.add(new Column(group.name(), group.type())));
    columns.add(new Column(day(), Type.DATE));
    return new Schema(columns);
  }

  /** The faults that meet a condition. {@code start} gives a fault's date or time. */
  <T> List<T> where(
      Expr condition, List<T> faults, Function<T, GroupLabels> group, Function<T, Object> start) {
    if (faults.isEmpty() || condition.equals(Sql.TRUE)) {
      return faults;
    }
    List<Column> stored = new ArrayList<>();
    List<Expr> items = new ArrayList<>(List.of(POSITION.column(), Sql.column(day())));
    for (Column column : groups) {
      stored.add(new Column(column.name(), Type.STRING));
      Expr value = Sql.expr("CAST({0} AS {1})", Sql.column(column.name()), column.type());
      items.add(Sql.as(value, column.name()));
    }
    stored.addAll(List.of(new Column(day(), Type.DATE), new Column(POSITION.name(), Type.INT64)));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (T fault : faults) {
      List<@Nullable Object> row = new ArrayList<>(group.apply(fault).values());
      row.add(dayOf(start.apply(fault)));
      row.add((long) rows.size());
      rows.add(row);
    }
    Query chosen =
        Sql.query(
            "SELECT {0} FROM (SELECT {1} FROM {2}) WHERE {3} ORDER BY {0}",
            POSITION, items, engine.upload(new Schema(stored), rows), condition);
    return engine.query(chosen).stream()
        .map(row -> faults.get((int) row.getLong(POSITION)))
        .toList();
  }

  private static LocalDate dayOf(Object time) {
    return ((LocalDateTime) Moments.ofMicros(Moments.micros(time), Kind.DATETIME)).toLocalDate();
  }

  private String day() {
    return new Schema(groups).unused("day");
  }
}
