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
  public void search(Survey survey) {
    for (SurveyedColumn column :
        survey.columns(
            each ->
                each.evidence().type().is(Kind.ARRAY)
                    && !each.evidence().type().element().isNumber())) {
      survey.report(
          new Lead(FindingKind.REPEATED_ITEMS, column, in(column.expr()))
              .atMost(0.3 * survey.rows())
              .inRows(column.name() + " lists the same element more than once"));
    }
  }
}
