package dev.assay.profile.finding;

import dev.assay.source.layout.TotalCategories;
import java.util.List;
import java.util.Set;

/** A category such as Total beside Men and Women, whose rows make every sum count twice. */
final class TotalsAmongRows implements Detector.OfColumn {
  private static final int MOST_CATEGORIES = 400;

  /** How far the two sums may differ: by rounding, or by the luck of a sample. */
  private static final double ON_ALL_ROWS = 0.01;

  private static final double ON_A_SAMPLE = 0.2;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.isText() || !column.isCategory(MOST_CATEGORIES) || column.facts().distinct() < 3) {
      return;
    }
    List<String> labels = TotalCategories.among(column.values().values());
    if (labels.size() != 1) {
      return;
    }
    String label = labels.get(0);
    table.compared(InspectedColumn::holdsAmounts).stream()
        .filter(amount -> sumsUpTheRest(amount, column, label, table.isWhole()))
        .findFirst()
        .ifPresent(
            amount ->
                table.report(
                    new Candidate(
                            FindingKind.TOTALS_AMONG_ROWS,
                            List.of(column, amount),
                            column.isOneOf(Set.of(label)))
                        .blamingNoCell()
                        .costing(0.5)
                        .inRows(
                            "{} is {}, and their {} adds up to that of the other rows, so a sum of all rows counts it twice",
                            column.name(),
                            Wording.values(column, Set.of(label)),
                            amount.name())));
  }

  private static boolean sumsUpTheRest(
      InspectedColumn amount, InspectedColumn category, String label, boolean whole) {
    double ofTotals = 0;
    double ofOthers = 0;
    for (int row = 0; row < amount.size(); row++) {
      String cell = amount.cells().value(row);
      double value = cell == null ? Double.NaN : amount.scale().of(cell);
      if (Double.isFinite(value) && label.equals(category.cells().value(row))) {
        ofTotals += value;
      } else if (Double.isFinite(value)) {
        ofOthers += value;
      }
    }
    return Math.abs(ofTotals - ofOthers) < Math.abs(ofOthers) * (whole ? ON_ALL_ROWS : ON_A_SAMPLE);
  }
}
