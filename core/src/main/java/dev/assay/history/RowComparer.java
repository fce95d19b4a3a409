package dev.assay.history;

import dev.assay.destination.EngineText;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.report.CellException;
import dev.assay.report.Figures;
import dev.assay.report.Text;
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
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pairs the rows of two tables by a key, and counts their differences in one query. */
final class RowComparer {
  private final Table first;
  private final Table second;
  private final List<String> keys = new ArrayList<>();
  private final List<String> others;

  RowComparer(Table first, Table second, List<String> key) {
    this.first = first;
    this.second = second;
    for (String name : key) {
      second.schema().require(name, null);
      keys.add(first.schema().require(name, null).name());
    }
    others =
        first.schema().names().stream()
            .filter(name -> !keys.contains(name) && second.schema().find(name).isPresent())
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

  private Query side(Table own, Table other, Expr isLater) {
    List<Expr> items = new ArrayList<>(List.of(Sql.as(isLater, "later")));
    for (int i = 0; i < keys.size(); i++) {
      items.add(Sql.as(text(keys.get(i), own, other), "key" + i));
    }
    for (int i = 0; i < others.size(); i++) {
      items.add(Sql.as(text(others.get(i), own, other), "cell" + i));
    }
    return Sql.query("SELECT {0} FROM {1}", items, own);
  }

  /**
   * Where only one table's column is text, its cells are read as the other's type if they can be.
   */
  private static Expr text(String name, Table table, Table other) {
    Expr cell = Sql.column(name);
    Type own = table.schema().require(name, null).type();
    Type theirs = other.schema().require(name, null).type();
    if (!own.isOrderable()) {
      return EngineText.of(cell, own);
    }
    if (own.is(Kind.STRING) && theirs.isOrderable() && !theirs.is(Kind.STRING)) {
      return readAs(cell, theirs);
    }
    // As in any GoogleSQL cast, a time without a zone is in UTC.
    if (theirs.is(Kind.TIMESTAMP) && (own.is(Kind.DATETIME) || own.is(Kind.DATE))) {
      return Sql.expr("CAST(CAST({0} AS TIMESTAMP) AS STRING)", cell);
    }
    return Sql.expr(
        "CAST(CAST({0} AS {1}) AS STRING)",
        cell, Objects.requireNonNullElse(Supertypes.of(own, theirs), own));
  }

  /** A code that has lost its leading zeros has changed, and so has a number that was rounded. */
  private static Expr readAs(Expr text, Type type) {
    Expr typed =
        Sql.expr(
            "IFNULL(CAST(SAFE_CAST({0} AS {1}) AS STRING), {0})",
            text, type.isDecimal() ? Type.NUMERIC : type);
    if (type.isDecimal()) {
      typed =
          Sql.expr(
              "IF(REGEXP_CONTAINS({0}, r'^-?\\d+\\.\\d{9}\\d*[1-9]0*$'), RTRIM({0}, '0'), {1})",
              text, typed);
    }
    return Sql.expr("IF(REGEXP_CONTAINS({0}, r'^[-+]?0\\d+$'), {0}, {1})", text, typed);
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
