package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the conditions that findings share, in their shortest form. */
public final class Conditions {
  /** What a subquery in a finding's condition calls the table. */
  static final String SOURCE = "source";

  private static final int MOST_FIELDS = 100;

  private Conditions() {}

  /** The table for a subquery's FROM. Under its own name it would hide a column of that name. */
  static From source(Schema schema) {
    return new From.Named(
        SOURCE,
        schema.find(SOURCE).isPresent() ? schema.unused("t") : null,
        Catalog.EMPTY,
        Spot.NONE);
  }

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

  /** One value that is equal for rows equal in these columns, NULLs included. */
  static Expr together(List<InspectedColumn> columns) {
    return columns.size() == 1 && columns.get(0).isPlain()
        ? columns.get(0).expr()
        : joined(exprs(columns));
  }

  /**
   * One text that is equal just where all these values are. Many go in parts, which engines can
   * nest.
   */
  public static Expr joined(List<Expr> values) {
    List<Expr> parts = new ArrayList<>();
    for (int from = 0; from < values.size(); from += MOST_FIELDS) {
      parts.add(
          Sql.expr(
              "TO_JSON_STRING(STRUCT({0}))",
              values.subList(from, Math.min(values.size(), from + MOST_FIELDS))));
    }
    return parts.size() == 1 ? parts.get(0) : Sql.expr("CONCAT({0})", parts);
  }

  /** Whether another row is equal in these columns. */
  static Expr repeated(InspectedTable table, List<InspectedColumn> columns) {
    return Sql.expr(
        "{0} IN (SELECT {0} FROM {1} GROUP BY 1 HAVING COUNT(*) > 1)",
        together(columns), table.source());
  }

  /** Whether another row is equal in the first columns and differs in the second. */
  static Expr disagreeing(
      InspectedTable table, List<InspectedColumn> equal, List<InspectedColumn> different) {
    return Sql.expr(
        "{0} IN (SELECT {0} FROM {2} GROUP BY 1 HAVING COUNT(DISTINCT {1}) > 1)",
        together(equal), together(different), table.source());
  }

  static List<Expr> exprs(List<InspectedColumn> columns) {
    return columns.stream().map(InspectedColumn::expr).toList();
  }

  /**
   * A condition on the numbers or dates of some columns, less the cells that findings have claimed.
   */
  static Expr amongSound(List<InspectedColumn> columns, Expr condition) {
    Expr sound = condition;
    for (InspectedColumn column : columns) {
      sound = column.unclaimed(sound, value -> !Double.isNaN(column.scale().of(value)));
    }
    return sound;
  }

  static Expr matches(Expr text, String pattern) {
    return Sql.expr("REGEXP_CONTAINS({0}, {1})", text, pattern);
  }

  /** Whether a column has a value, and not of this pattern. */
  static Expr filledUnlike(InspectedColumn column, String pattern) {
    Expr unlike = Sql.expr("NOT {0}", matches(column.expr(), pattern));
    return column.facts().missingTexts().isEmpty()
        ? unlike
        : Sql.and(List.of(unlike, column.isFilled()));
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
