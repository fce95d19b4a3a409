package dev.assay.connector;

import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.print.ColumnPrinter;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.util.List;

/** Holds values to NOT NULL, and to the length or digits that are declared for them. */
public final class ColumnConstraints {
  private ColumnConstraints() {}

  /**
   * The value as it is stored, or an error. As in BigQuery, a decimal is rounded to its scale.
   * {@code holder} starts the error's sentence.
   */
  public static Expr checked(Expr value, ColumnDefinition column, String holder) {
    if (!column.isConstrained()) {
      return value;
    }
    Expr fitted = withinLimits(value, column, holder);
    return column.required()
        ? Sql.expr(
            "IF({0} IS NULL, ERROR({1}), {2})",
            value, holder + " is NOT NULL, and a row has no value for it.", fitted)
        : fitted;
  }

  private static Expr withinLimits(Expr value, ColumnDefinition column, String holder) {
    List<ColumnDefinition> parts = column.parts();
    if (parts.stream().anyMatch(ColumnDefinition::isConstrained)) {
      return column.type().is(Kind.ARRAY)
          ? Retyping.eachElement(value, element -> checked(element, parts.get(0), holder))
          : Retyping.eachField(
              value,
              column.type(),
              i ->
                  checked(
                      Retyping.field(value, i), parts.get(i), holder + "." + parts.get(i).name()));
    }
    if (column.limits().isEmpty()) {
      return value;
    }
    long most = column.limits().get(0);
    String problem = holder + " is " + ColumnPrinter.type(column) + ", and a value is too ";
    if (!column.type().isDecimal()) {
      return Sql.expr("IF(LENGTH({0}) > {1}, ERROR({2}), {0})", value, most, problem + "long.");
    }
    return Sql.expr(
        "IF(ABS({0}) > {1}, ERROR({2}), {0})",
        Sql.expr(
            column.halfEven() ? "ROUND({0}, {1}, 'ROUND_HALF_EVEN')" : "ROUND({0}, {1})",
            value,
            column.scale()),
        BigDecimal.TEN.pow((int) most).subtract(BigDecimal.ONE).movePointLeft(column.scale()),
        problem + "large.");
  }

  /** Stops unless rows that were written without regard to the columns obey them as they are. */
  static void requireObeyed(Table rows, List<ColumnDefinition> columns, Engine engine) {
    for (ColumnDefinition column : columns) {
      if (column.isConstrained()) {
        Expr value = Sql.column(column.name());
        String holder = "The column " + column.name() + " of " + rows.name();
        String test =
            column.type().isOrderable()
                ? "SELECT COUNTIF({0} != {1}) AS n FROM {2}"
                : "SELECT COUNTIF(TO_JSON_STRING({0}) != TO_JSON_STRING({1})) AS n FROM {2}";
        Expr stored = checked(value, column, holder);
        if (engine.query(Sql.query(test, stored, value, rows)).single().getLong("n") > 0) {
          throw new AssayException(
              holder
                  + " is "
                  + ColumnPrinter.type(column)
                  + ", and a value has more digits after its point. ROUND it first.");
        }
      }
    }
  }
}
