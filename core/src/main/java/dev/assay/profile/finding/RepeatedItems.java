package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;

/** Arrays that hold the same element twice, where few do. */
public final class RepeatedItems implements Detector {
  /** Whether an array holds an element more than once. */
  public static Expr in(Expr array) {
    return Sql.expr(
        "ARRAY_LENGTH({0}) > (SELECT COUNT(DISTINCT TO_JSON_STRING(item)) FROM UNNEST({0}) AS item)",
        array);
  }

  @Override
  public void search(InspectedTable table) {
    for (InspectedColumn column :
        table.compared(
            each ->
                each.facts().type().is(Kind.ARRAY) && !each.facts().type().element().isNumber())) {
      table.report(
          new Candidate(FindingKind.REPEATED_ITEMS, column, in(column.expr()))
              .atMost(0.3 * table.rows())
              .inRows("{} lists the same element more than once", column.name()));
    }
  }
}
