package dev.assay.check;

import dev.assay.engine.Engine;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The faults of a rule about time as a table, of its groups and a day, for a decision to choose
 * from.
 */
record SeriesFaults(List<Column> groups) {
  static SeriesFaults of(Rule.Scope scope, List<String> by) {
    return new SeriesFaults(
        by.stream().map(name -> scope.rows().schema().require(name, null)).toList());
  }

  /** Fails if the condition is not about these columns. */
  void validate(Expr accept) {
    List<Column> columns = new ArrayList<>(groups);
    columns.add(new Column(day(), Type.DATE));
    Sql.analyse(Sql.expr("NOT {0}", accept), new Schema(columns));
  }

  /** The positions of the faults that meet the condition. */
  Set<Integer> covered(Engine engine, List<Json> details, Expr accept) {
    List<Column> stored =
        new ArrayList<>(List.of(new Column("fault", Type.INT64), new Column("start", Type.STRING)));
    List<Expr> items =
        new ArrayList<>(
            List.of(
                Sql.as(Sql.column("fault"), "assay_fault"),
                Sql.as(Sql.expr("DATE(LEFT(start, 10))"), day())));
    for (int i = 0; i < groups.size(); i++) {
      stored.add(new Column("group" + i, Type.STRING));
      items.add(
          Sql.as(
              Sql.expr(
                  "CAST(NULLIF({0}, 'NULL') AS {1})",
                  Sql.column("group" + i), groups.get(i).type()),
              groups.get(i).name()));
    }
    List<List<Object>> rows = new ArrayList<>();
    for (Json detail : details) {
      List<Object> row =
          new ArrayList<>(
              List.of(
                  (long) rows.size(),
                  detail.get(detail.has("period") ? "period" : "from").asText()));
      groups.forEach(group -> row.add(detail.get("group").get(group.name()).asText()));
      rows.add(row);
    }
    return engine
        .query(
            Sql.query(
                "SELECT assay_fault FROM (SELECT {0} FROM {1}) WHERE {2}",
                items, engine.upload(new Schema(stored), rows), accept))
        .stream()
        .map(row -> (int) row.getLong("assay_fault"))
        .collect(Collectors.toSet());
  }

  private String day() {
    return new Schema(groups).unused("day");
  }
}
