package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A few negative amounts that mirror the positive ones, as refunds and lost signs do. */
final class RareNegatives implements Detector.OfColumn {
  private static final double RARE = 0.06;
  private static final Pattern REFUND = Pattern.compile("(?i)refund|return|revers|chargeback");

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isAmount() || column.distribution().size() < 2) {
      return;
    }
    Distribution all = column.distribution();
    double share = (double) all.rowsBelow(0) / all.rows();
    if (share == 0 || share > RARE || all.max() <= 0) {
      return;
    }
    // A scale that runs on through zero, such as a temperature, is as dense just above it.
    double depth = -all.quantile(share / 2);
    long justAbove = all.rowsBelow(depth) - all.rowsBelow(0);
    boolean mirrored =
        justAbove >= all.rows() * 0.2
            || (all.at(all.indexFrom(Double.MIN_VALUE)) >= depth && all.rowsWith(0) == 0);
    if (!mirrored) {
      return;
    }
    List<String> values = all.written(value -> value < 0);
    table.report(
        new Candidate(
                FindingKind.RARE_NEGATIVES, column, Sql.expr("{0} < 0", column.scale().expr()))
            .oddValues(InspectedTable.unexplained(values))
            .atMost(2 * RARE * table.rows())
            .inRows(
                column.name()
                    + " is negative ("
                    + Wording.list(values)
                    + "), perhaps a refund or a correction"
                    + unmarked(table, column)));
    column.claim(new HashSet<>(values));
  }

  /** A clause for a status column that has a word for refunds and does not use it on these rows. */
  private static String unmarked(InspectedTable table, InspectedColumn column) {
    double[] amounts = column.soundPlaces();
    for (InspectedColumn status : table.columns(other -> other.isText() && other.isCategory(12))) {
      Set<String> used = new TreeSet<>();
      for (int row = 0; row < amounts.length; row++) {
        if (amounts[row] < 0) {
          used.add(String.valueOf(status.cell(row)));
        }
      }
      if (used.size() == 1
          && used.stream().noneMatch(REFUND.asPredicate())
          && status.values().values().stream().anyMatch(REFUND.asPredicate())) {
        return ", though " + status.name() + " says " + Wording.values(used);
      }
    }
    return "";
  }
}
