package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import java.util.Set;

/** A few zeros where there can hardly be none: a price, a distance, the passengers of a trip. */
final class Zeros implements Detector.OfColumn {
  private static final double RARE = 0.05;

  /** Fewer zeros than this may be the true end of a scale, unless its name says otherwise. */
  private static final int FEWEST_UNNAMED = 5;

  private static final Set<String> NEVER_NOTHING =
      Set.of(
          "price",
          "unitprice",
          "fare",
          "salary",
          "wage",
          "rent",
          "distance",
          "passenger",
          "passengers",
          "quantity",
          "qty",
          "weight",
          "height",
          "length",
          "width",
          "runtime",
          "bmi",
          "pressure",
          "glucose",
          "preis",
          "prix",
          "precio");

  /** Words for a part, a difference or a tally of such a thing, which may well be nothing. */
  private static final Set<String> MAY_BE_NOTHING =
      Set.of(
          "change",
          "diff",
          "difference",
          "delta",
          "discount",
          "extra",
          "tip",
          "tax",
          "returned",
          "stock",
          "hand",
          "remaining",
          "min",
          "pct",
          "percent",
          "share",
          "rate",
          "error",
          "to",
          "from");

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isAmount()
        || ColumnNames.mentions(column.name(), MAY_BE_NOTHING)
        || column.distribution().size() < 3
        || column.distribution().rowsWith(0) == 0) {
      return;
    }
    Distribution all = column.distribution();
    double share = (double) all.rowsWith(0) / all.rows();
    boolean byName =
        ColumnNames.mentions(column.name(), NEVER_NOTHING) && all.rowsBelow(0) <= RARE * all.rows();
    if (share <= RARE && (byName || standsApart(all, ColumnNames.isMoney(column.name())))) {
      column
          .selectPlaces(value -> value == 0, () -> Sql.expr("{0} = 0", column.scale().expr()))
          .map(
              odd ->
                  Candidate.of(FindingKind.PLACEHOLDER, odd)
                      .atMost(2 * RARE * table.rows())
                      .onlyNoteIf(!byName && all.rowsWith(0) < FEWEST_UNNAMED)
                      .inRows(
                          "{} is 0, which may stand in for a missing value: a usual one is {}",
                          column.name(),
                          Wording.cell(column, all.written(all.quantile(0.5)))))
          .ifPresent(table::report);
    }
  }

  /** Whether clear space parts zero from the other values, which all lie above it. */
  private static boolean standsApart(Distribution all, boolean money) {
    if (all.min() < 0 || all.size() < 15) {
      return false;
    }
    double spacing = (all.at(11) - all.at(1)) / 10;
    return all.at(1) > 8 * spacing && (money || all.at(1) > all.quantile(0.5) / 8);
  }
}
