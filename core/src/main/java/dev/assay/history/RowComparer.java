package dev.assay.history;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.LoadedProfile;
import dev.assay.report.CellException;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pairs the rows of two tables by a key, and counts their differences in one query. */
final class RowComparer {
  private final LoadedProfile first;
  private final LoadedProfile second;
  private final List<String> keys = new ArrayList<>();
  private final List<String> others;

  RowComparer(LoadedProfile first, LoadedProfile second, List<String> key) {
    this.first = first;
    this.second = second;
    for (String name : key) {
      second.table().schema().require(name, null);
      keys.add(first.table().schema().require(name, null).name());
    }
    others =
        first.table().schema().names().stream()
            .filter(name -> !keys.contains(name) && second.table().schema().find(name).isPresent())
            .toList();
  }

  RowChanges run(Engine engine) {
    Expr both = Sql.expr("a > 0 AND b > 0");
    List<Expr> differs = numbered("differs", others.size());
    List<Expr> items = new ArrayList<>(List.of(Sql.as(Sql.expr("COUNTIF({0})", both), "matched")));
    items.addAll(counted("added", Sql.expr("a = 0")));
    items.addAll(counted("removed", Sql.expr("b = 0")));
    items.addAll(counted("changed", Sql.and(List.of(both, Sql.or(differs)))));
    items.addAll(counted("repeated", Sql.expr("a > 1 OR b > 1")));
    for (int i = 0; i < others.size(); i++) {
      items.add(Sql.as(Sql.expr("COUNTIF({0} AND {1})", both, differs.get(i)), "column" + i));
    }
    return changes(engine.query(Sql.query("SELECT {0} FROM {1}", items, pairs())).single());
  }

  private RowChanges changes(Row row) {
    if (row.getLong("repeated") > 0) {
      throw new CellException(
          Text.format(
              "{} repeated, such as {}, so the rows cannot be paired. Choose a key that is unique in both, or dedupe first.",
              Figures.count(row.getLong("repeated"), "key is", "keys are"),
              Text.list(examples(row, "repeated"))));
    }
    Map<String, Long> byColumn = new LinkedHashMap<>();
    for (int i = 0; i < others.size(); i++) {
      if (row.getLong("column" + i) > 0) {
        byColumn.put(others.get(i), row.getLong("column" + i));
      }
    }
    return new RowChanges(
        List.copyOf(keys),
        row.getLong("added"),
        row.getLong("removed"),
        row.getLong("changed"),
        row.getLong("matched") - row.getLong("changed"),
        byColumn,
        new RowChanges.Examples(
            examples(row, "added"), examples(row, "removed"), examples(row, "changed")));
  }

  /** For each key, its rows in each table as a and b, and whether each other column differs. */
  private Query pairs() {
    List<Expr> differs = new ArrayList<>();
    for (Expr cell : numbered("cell", others.size())) {
      Expr test =
          Sql.expr("MAX(IF(later, {0}, NULL)) IS DISTINCT FROM MAX(IF(later, NULL, {0}))", cell);
      differs.add(Sql.as(test, "differs" + differs.size()));
    }
    return Sql.query(
        "SELECT ARRAY_TO_STRING([{0}], ', ', 'NULL') AS label, COUNTIF(NOT later) AS a, COUNTIF(later) AS b, {1} FROM {2} GROUP BY {0}",
        numbered("key", keys.size()),
        differs,
        Sql.unionAll(List.of(side(first, second, Sql.FALSE), side(second, first, Sql.TRUE))));
  }

  private Query side(LoadedProfile own, LoadedProfile other, Expr isLater) {
    List<Expr> items = new ArrayList<>(List.of(Sql.as(isLater, "later")));
    for (int i = 0; i < keys.size(); i++) {
      items.add(Sql.as(text(keys.get(i), own, other), "key" + i));
    }
    for (int i = 0; i < others.size(); i++) {
      items.add(Sql.as(text(others.get(i), own, other), "cell" + i));
    }
    return Sql.query("SELECT {0} FROM {1}", items, own.table());
  }

  private static Expr text(String name, LoadedProfile own, LoadedProfile other) {
    return new ComparedColumn(own, name).textBeside(new ComparedColumn(other, name));
  }

  private static List<Expr> counted(String name, Expr test) {
    return List.of(
        Sql.as(Sql.expr("COUNTIF({0})", test), name),
        Sql.as(Sql.expr("MIN(IF({0}, label, NULL))", test), name + "_least"),
        Sql.as(Sql.expr("MAX(IF({0}, label, NULL))", test), name + "_greatest"));
  }

  private List<Text> examples(Row row, String name) {
    return Stream.of("_least", "_greatest")
        .flatMap(end -> Stream.ofNullable(row.getString(name + end)))
        .distinct()
        .map(label -> Text.cells(keys, label))
        .toList();
  }

  private static List<Expr> numbered(String prefix, int count) {
    return IntStream.range(0, count).mapToObj(i -> Sql.column(prefix + i)).toList();
  }
}
