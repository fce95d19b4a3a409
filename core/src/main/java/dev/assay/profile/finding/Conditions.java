package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the conditions that findings share, in their shortest form. */
public final class Conditions {
  /** What a subquery in a finding's condition calls the table. */
  static final String SOURCE = "source";

  private Conditions() {}

  /** A query in which {@code source} is this table, as it is in a finding's condition. */
  public static Query over(Table table, Query query) {
    return new Query.With(
        false,
        List.of(
            new Query.Cte(
                SOURCE,
                Sql.query(
                    "SELECT {0} FROM {1}",
                    Sql.columns(table.schema().all().stream().map(Column::name).toList()), table),
                "")),
        query);
  }

  static Expr oneOf(Expr value, List<Expr> choices) {
    return choices.size() == 1
        ? Sql.expr("{0} = {1}", value, choices.get(0))
        : Sql.expr("{0} IN ({1})", value, choices);
  }

  /** Whether the columns hold one of these combinations of values. */
  static Expr oneOfRows(List<Expr> columns, List<List<Expr>> rows) {
    if (columns.size() == 1) {
      return oneOf(columns.get(0), rows.stream().map(row -> row.get(0)).distinct().toList());
    }
    List<Expr> ways = new ArrayList<>();
    for (List<Expr> row : rows) {
      List<Expr> equal = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        equal.add(Sql.expr("{0} = {1}", columns.get(i), row.get(i)));
      }
      ways.add(Sql.and(equal));
    }
    return Sql.or(ways);
  }

  /** One value that is equal for rows equal in these columns, NULLs included. */
  static Expr together(List<InspectedColumn> columns) {
    return columns.size() == 1 && columns.get(0).isPlain()
        ? columns.get(0).expr()
        : Sql.expr("TO_JSON_STRING(STRUCT({0}))", exprs(columns));
  }

  /** Whether another row is equal in these columns. */
  static Expr repeated(List<InspectedColumn> columns) {
    return Sql.expr(
        "{0} IN (SELECT {0} FROM source GROUP BY 1 HAVING COUNT(*) > 1)", together(columns));
  }

  /** Whether another row is equal in the first columns and differs in the second. */
  static Expr disagreeing(List<InspectedColumn> equal, List<InspectedColumn> different) {
    return Sql.expr(
        "{0} IN (SELECT {0} FROM source GROUP BY 1 HAVING COUNT(DISTINCT {1}) > 1)",
        together(equal), together(different));
  }

  static List<Expr> exprs(List<InspectedColumn> columns) {
    return columns.stream().map(InspectedColumn::expr).toList();
  }

  /** The columns in a form that any engine can group by. */
  static List<Expr> groupable(List<InspectedColumn> columns) {
    return columns.stream()
        .map(
            column ->
                column.isPlain() ? column.expr() : Sql.expr("TO_JSON_STRING({0})", column.expr()))
        .toList();
  }

  static Expr matches(Expr text, String pattern) {
    return Sql.expr("REGEXP_CONTAINS({0}, {1})", text, pattern);
  }

  /** Whether a column has a value, and not of this pattern. */
  static Expr filledUnlike(InspectedColumn column, String pattern) {
    Expr unlike = Sql.expr("NOT {0}", matches(column.expr(), pattern));
    return column.missingTexts().isEmpty() ? unlike : Sql.and(List.of(unlike, column.isFilled()));
  }

  /** NOT, in its shortest form. */
  public static Expr opposite(Expr condition) {
    String turned =
        condition instanceof Expr.Call call
            ? Map.of("$<", ">=", "$<=", ">", "$>", "<=", "$>=", "<", "$!=", "=").get(call.name())
            : null;
    return turned == null
        ? Sql.expr("NOT {0}", condition)
        : Sql.expr("{0} " + turned + " {1}", ((Expr.Call) condition).arguments().toArray());
  }
}
