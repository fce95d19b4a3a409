package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.function.Predicate;

/** A few cells of text in a column of numbers or dates. */
final class MixedKinds implements Detector.OfText {
  private static final double MOST = 0.65;

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Scale scale = column.scale();
    boolean identifier = ColumnNames.isIdentifier(column.name());
    Predicate<String> isNumber =
        value ->
            Quantity.read(value)
                .filter(number -> !identifier || number.unit().isEmpty())
                .isPresent();
    Predicate<String> isDate = value -> !WrittenDate.readings(value).isEmpty();
    boolean numbers = values.mostly(isNumber) && values.areQuantities();
    if (!numbers && !values.mostly(isDate)) {
      return;
    }
    Predicate<String> ofKind = numbers ? isNumber : isDate;
    ValueCounts others =
        values.filter(value -> Double.isNaN(scale.of(value)) && !ofKind.test(value));
    if (values.share(others.values()) > 1 - MOST) {
      return;
    }
    Expr unread = Sql.and(List.of(Sql.expr("{0} IS NULL", scale.expr()), column.isFilled()));
    table.reportValues(
        FindingKind.MIXED_KINDS,
        column,
        InspectedTable.unexplained(others.values()),
        scale.type().equals(Type.STRING) ? null : unread,
        "is not a "
            + (numbers ? "number" : "date")
            + " as the rest are: "
            + Wording.values(others.values()));
  }
}
