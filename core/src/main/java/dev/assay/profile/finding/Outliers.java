package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Amounts far outside the rest. Distance is measured on the scale, plain or logarithmic, on which
 * the column is more even, and a value counts only if clear space parts it from the others.
 */
final class Outliers implements Detector.OfColumn {
  private static final double RARE = 0.05;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isAmount()
        || column.distribution().rows() < 30
        || column.distribution().size() < 2) {
      return;
    }
    slips(table, column);
    Distribution all = column.distribution();
    OutlierBounds bounds = OutlierBounds.of(all, table.rows());
    List<Expr> sides = new ArrayList<>();
    Expr amount = column.scale().expr();
    if (bounds.low() > all.min()) {
      sides.add(Sql.expr("{0} < {1}", amount, Scale.literal(BigDecimal.valueOf(bounds.low()))));
    }
    if (bounds.high() < all.max()) {
      sides.add(Sql.expr("{0} > {1}", amount, Scale.literal(BigDecimal.valueOf(bounds.high()))));
    }
    if (sides.isEmpty()) {
      return;
    }
    List<String> values = all.written(value -> value < bounds.low() || value > bounds.high());
    table.report(
        new Candidate(FindingKind.OUTLIERS, column, column.apartFromClaimed(Sql.or(sides), bounds))
            .oddValues(InspectedTable.unexplained(values))
            .atMost(2 * RARE * table.rows())
            .inRows(
                column.name()
                    + " lies far from the rest ("
                    + Wording.list(values)
                    + "), where nine values in ten are between "
                    + all.written(all.quantile(0.05))
                    + " and "
                    + all.written(all.quantile(0.95))));
    column.claim(new HashSet<>(values));
  }

  /** Among a few fixed prices, a rare one that is another with zeros added or lost. */
  private static void slips(InspectedTable table, InspectedColumn column) {
    Distribution all = column.distribution();
    long common = Math.max(5, all.rows() / 200);
    double least = Double.POSITIVE_INFINITY;
    double greatest = 0;
    long covered = 0;
    for (int i = 0; i < all.size(); i++) {
      if (all.rowsAt(i) >= common && all.at(i) > 0) {
        least = Math.min(least, all.at(i));
        greatest = all.at(i);
        covered += all.rowsAt(i);
      }
    }
    Map<String, String> proposals = new LinkedHashMap<>();
    for (int i = 0; covered >= 0.97 * all.rows() && i < all.size(); i++) {
      double value = all.at(i);
      boolean above = value >= 3 * greatest;
      for (int zeros = 1; (above || (value > 0 && value <= least / 3)) && zeros <= 3; zeros++) {
        double meant =
            BigDecimal.valueOf(value).scaleByPowerOfTen(above ? -zeros : zeros).doubleValue();
        // A count of 10 beside many of 1 is only a count.
        if (meant >= 10 && all.rowsWith(meant) >= Math.max(common, 5 * all.rowsAt(i))) {
          proposals.putIfAbsent(all.written(value), all.written(meant));
        }
      }
    }
    table.reportValues(
        FindingKind.LIKELY_SLIP,
        column,
        proposals,
        null,
        "looks like a usual value with its decimal point moved: " + Wording.corrections(proposals));
  }
}
