package dev.assay.sql.compile;

import dev.assay.sql.function.Literals;
import dev.assay.sql.function.Modifiers;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Set;

/** Translates a query that stands in an expression. */
final class SubqueryTranslator {
  private final ExprTranslator exprs;
  private final Context context;

  SubqueryTranslator(ExprTranslator exprs) {
    this.exprs = exprs;
    context = exprs.context.inside(exprs.scope);
  }

  Typed translate(Expr.Subquery subquery) {
    Relation relation =
        new QueryTranslator(context).translate(subquery.query(), subquery.use() == Expr.Use.ARRAY);
    if (subquery.use() == Expr.Use.EXISTS) {
      return Typed.column(Type.BOOL, "(EXISTS (" + relation.text() + "))", Set.of());
    }
    if (relation.outputs().size() != 1) {
      throw new SqlException(
          subquery.spot(),
          "This subquery must give one column. To keep several, write SELECT AS STRUCT.");
    }
    Relation.Output output = relation.outputs().get(0);
    Typed column = Typed.column(output.value().type(), output.label(), output.value().reads());
    String from = " FROM (" + relation.text() + ") AS " + context.newAlias();
    Expr sought = subquery.sought();
    if (sought != null) {
      Typed value = exprs.translate(sought);
      Type type =
          ExprTranslator.common(List.of(value, column), subquery.spot(), "The two sides of IN");
      String text = value.as(type, context.dialect());
      String numbers =
          type.is(Kind.FLOAT64)
              ? " WHERE NOT COALESCE(isnan(" + column.as(type, context.dialect()) + "), FALSE)"
              : "";
      return Typed.of(
          Operand.of(Type.BOOL),
          "(" + text + " IN (SELECT " + column.as(type, context.dialect()) + from + numbers + "))",
          List.of(value, column));
    }
    if (subquery.use() == Expr.Use.SCALAR) {
      return Typed.column(column.type(), "(" + relation.text() + ")", column.reads());
    }
    Typed array =
        new CallTranslator(exprs)
            .apply(
                "ARRAY_AGG", List.of(column), Modifiers.NONE, relation.keys(), "", subquery.spot());
    return Typed.column(
        array.type(),
        "COALESCE((SELECT "
            + array.text()
            + from
            + "), "
            + Literals.array(List.of(), array.type(), context.dialect())
            + ")",
        column.reads());
  }
}
