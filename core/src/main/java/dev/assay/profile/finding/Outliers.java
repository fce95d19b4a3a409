package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;

/** Amounts far outside the rest, with clear space between them and the others. */
final class Outliers implements Detector.OfColumn {
  private static final double RARE = 0.05;
  private static final int FEWEST_ROWS = 30;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isAmount()
        || ColumnNames.isCoordinate(column.name())
        || column.distribution().rows() < FEWEST_ROWS
        || isCode(column)) {
      return;
    }
    Distribution all = column.distribution();
    OutlierBounds bounds = OutlierBounds.of(all, table.rows());
    Expr amount = column.scale().expr();
    column
        .selectPlaces(bounds::excludes, () -> bounds.excluding(amount))
        .map(
            odd ->
                Candidate.of(FindingKind.OUTLIERS, odd)
                    .atMost(2 * RARE * table.rows())
                    .onlyNoteIf(!isBeyondBelief(all, bounds))
                    .inRows(
                        "{} lies far from the rest ({}), where {}nine values in ten are between {} and {}",
                        column.name(),
                        Wording.numbers(column, odd.known().values()),
                        column.isComplete() ? "" : "about ",
                        Wording.cell(column, all.written(all.quantile(0.05))),
                        Wording.cell(column, all.written(all.quantile(0.95)))))
        // The space that looked clear in the inspected rows must be so in all.
        .map(
            candidate ->
                column.isComplete()
                    ? candidate
                    : candidate.unless(bounds.near(amount, all.quantile(0.5)), 0.2))
        .ifPresent(table::report);
  }

  /**
   * Most far values are real extremes. One that is an order of magnitude from an even column, or
   * dwarfs an uneven one, is more likely a slip.
   */
  private static boolean isBeyondBelief(Distribution all, OutlierBounds bounds) {
    double low = all.quantile(0.05);
    double high = all.quantile(0.95);
    boolean even = low > 0 && high <= 4 * low;
    double times = even ? 5 : 100;
    return (bounds.excludes(all.max()) && high > 0 && all.max() >= times * high)
        || (bounds.excludes(all.min())
            && (all.min() > 0
                ? even && all.min() * times <= low
                : low >= 0 && high > 0 && -all.min() >= 100 * high));
  }

  /** Small whole numbers that never repeat were given out, not measured. */
  private static boolean isCode(InspectedColumn column) {
    Distribution all = column.distribution();
    return column.scale().type().is(Kind.INT64)
        && all.size() == all.rows()
        && all.quantile(0.9) - all.quantile(0.1) < 3.0 * all.rows();
  }
}
