package dev.assay.history;

import static java.util.Objects.requireNonNullElse;

import dev.assay.destination.EngineText;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Supertypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The rows that differ between two tables, matched by key.
 *
 * @param byColumn for each column, the rows in which it changed
 * @param examples keys of each sort of difference
 */
public record RowChanges(
    List<String> key,
    long added,
    long removed,
    long changed,
    long unchanged,
    Map<String, Long> byColumn,
    Map<String, List<String>> examples) {
  static RowChanges between(Engine engine, Table first, Table second, List<String> key) {
    List<String> keys =
        key.stream()
            .map(
                name -> {
                  second.schema().require(name, null);
                  return first.schema().require(name, null).name();
                })
            .toList();
    List<String> others =
        first.schema().names().stream()
            .filter(name -> !keys.contains(name) && second.schema().find(name).isPresent())
            .toList();
    Function<Table, Query> side =
        table ->
            Sql.query(
                "SELECT {0} AS later, {1}, {2} FROM {3}",
                table.equals(second) && !table.equals(first),
                texts(keys, "key", table, first, second),
                texts(others, "cell", table, first, second),
                table);
    List<Expr> labels =
        IntStream.range(0, keys.size()).mapToObj(i -> Sql.column("key" + i)).toList();
    List<Expr> differs =
        IntStream.range(0, others.size())
            .mapToObj(
                i ->
                    Sql.as(
                        Sql.expr(
                            "MAX(IF(later, {0}, NULL)) IS DISTINCT FROM MAX(IF(later, NULL, {0}))",
                            Sql.column("cell" + i)),
                        "differs" + i))
            .toList();
    Query pairs =
        Sql.query(
            "SELECT ARRAY_TO_STRING([{0}], ', ', 'NULL') AS label, COUNTIF(NOT later) AS a, COUNTIF(later) AS b, {1} FROM (SELECT * FROM {2} UNION ALL SELECT * REPLACE (TRUE AS later) FROM {3}) GROUP BY {0}",
            labels, differs, side.apply(first), side.apply(second));
    Expr both = Sql.expr("a > 0 AND b > 0");
    Map<String, Expr> sorts = new LinkedHashMap<>();
    sorts.put("added", Sql.expr("a = 0"));
    sorts.put("removed", Sql.expr("b = 0"));
    sorts.put(
        "changed",
        Sql.and(
            List.of(
                both,
                Sql.or(
                    IntStream.range(0, others.size())
                        .mapToObj(i -> Sql.column("differs" + i))
                        .toList()))));
    sorts.put("repeated", Sql.expr("a > 1 OR b > 1"));
    List<Expr> items = new ArrayList<>(List.of(Sql.as(Sql.expr("COUNTIF({0})", both), "matched")));
    sorts.forEach(
        (name, test) ->
            items.addAll(
                List.of(
                    Sql.as(Sql.expr("COUNTIF({0})", test), name),
                    Sql.as(
                        Sql.expr(
                            "[IFNULL(MIN(IF({0}, label, NULL)), ''), IFNULL(MAX(IF({0}, label, NULL)), '')]",
                            test),
                        name + "_keys"))));
    for (int i = 0; i < others.size(); i++) {
      items.add(
          Sql.as(Sql.expr("COUNTIF({0} AND {1})", both, Sql.column("differs" + i)), "column" + i));
    }
    Row row = engine.query(Sql.query("SELECT {0} FROM {1}", items, pairs)).single();
    Map<String, List<String>> examples = new LinkedHashMap<>();
    Map<String, Long> byColumn = new LinkedHashMap<>();
    sorts.keySet().stream()
        .filter(name -> row.getLong(name) > 0)
        .forEach(
            name ->
                examples.put(
                    name,
                    row.getList(name + "_keys").stream().map(String::valueOf).distinct().toList()));
    if (examples.containsKey("repeated")) {
      throw new AssayException(
          Figures.count(row.getLong("repeated"), "key is", "keys are")
              + " repeated, such as "
              + Figures.list(examples.get("repeated"))
              + ", so the rows cannot be paired. Choose a key that is unique in both, or dedupe first.");
    }
    for (int i = 0; i < others.size(); i++) {
      if (row.getLong("column" + i) > 0) {
        byColumn.put(others.get(i), row.getLong("column" + i));
      }
    }
    return new RowChanges(
        keys,
        row.getLong("added"),
        row.getLong("removed"),
        row.getLong("changed"),
        row.getLong("matched") - row.getLong("changed"),
        byColumn,
        examples);
  }

  /**
   * Values as text. Where only one table's column is text, its cells are read as the other's type
   * if they can be.
   */
  private static List<Expr> texts(
      List<String> names, String prefix, Table table, Table first, Table second) {
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> {
              Expr cell = Sql.column(names.get(i));
              Type own = table.schema().require(names.get(i), null).type();
              Type theirs =
                  (table.equals(first) ? second : first)
                      .schema()
                      .require(names.get(i), null)
                      .type();
              Type common = requireNonNullElse(Supertypes.of(own, theirs), own);
              return Sql.as(
                  !own.isOrderable()
                      ? EngineText.of(cell, own)
                      : own.is(Kind.STRING) && theirs.isOrderable() && !theirs.is(Kind.STRING)
                          ? Sql.expr(
                              // A code that has lost its leading zeros has changed.
                              "IF(REGEXP_CONTAINS({0}, r'^[-+]?0\\d+$'), {0}, IFNULL(CAST(SAFE_CAST({0} AS {1}) AS STRING), {0}))",
                              cell, theirs.isDecimal() ? Type.NUMERIC : theirs)
                          : Sql.expr("CAST(CAST({0} AS {1}) AS STRING)", cell, common),
                  prefix + i);
            })
        .toList();
  }

  RowChanges withoutExamples() {
    return new RowChanges(key, added, removed, changed, unchanged, byColumn, Map.of());
  }

  void addTo(Json json) {
    json.put("key", key)
        .put("added", added)
        .put("removed", removed)
        .put("changed", changed)
        .put("unchanged", unchanged)
        .put("changed_by_column", byColumn)
        .put("examples", examples);
  }

  void addTo(Document.Builder page) {
    BiFunction<String, Long, String> shown =
        (sort, count) ->
            Figures.count(count, "row")
                + (examples.containsKey(sort)
                    ? ", such as " + Figures.list(examples.get(sort))
                    : "");
    page.fact("Added", shown.apply("added", added))
        .fact("Removed", shown.apply("removed", removed))
        .fact(
            "Changed",
            shown.apply("changed", changed)
                + (byColumn.isEmpty()
                    ? ""
                    : "; in "
                        + Figures.list(
                            byColumn.entrySet().stream()
                                .map(
                                    column ->
                                        column.getKey()
                                            + " ("
                                            + Figures.count(column.getValue())
                                            + ")")
                                .toList(),
                            8)))
        .fact("Unchanged", Figures.count(unchanged, "row"));
  }
}
