package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A few negative amounts that mirror the positive ones, as refunds and lost signs do. */
final class RareNegatives implements Detector.OfColumn {
  private static final double RARE = 0.06;
  private static final Pattern REFUND = Pattern.compile("(?i)refund|return|revers|chargeback");

  /** Words for what runs through zero by nature. */
  private static final Set<String> SIGNED =
      Set.of(
          "year",
          "change",
          "diff",
          "difference",
          "delta",
          "growth",
          "profit",
          "margin",
          "net",
          "balance",
          "delay",
          "elevation",
          "elev",
          "altitude",
          "depth",
          "temp",
          "temperature",
          "score",
          "rating",
          "offset",
          "error",
          "bias",
          "gain",
          "return",
          "adjustment",
          "variance",
          "index",
          "mag",
          "magnitude");

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    if (!column.scale().isAmount()
        || column.distribution().size() < 2
        || column.distribution().min() >= 0
        || ColumnNames.isCoordinate(column.name())
        || ColumnNames.mentions(column.name(), SIGNED)
        || !mirrorThePositives(column.distribution())) {
      return;
    }
    column
        .selectPlaces(value -> value < 0, () -> Sql.expr("{0} < 0", column.scale().expr()))
        .map(
            odd ->
                Candidate.of(FindingKind.RARE_NEGATIVES, odd)
                    .atMost(2 * RARE * table.rows())
                    .inRows(
                        "{} is negative ({}), perhaps a refund or a correction{}",
                        column.name(),
                        Wording.numbers(column, odd.known().values()),
                        unmarked(table, column)))
        .ifPresent(table::report);
  }

  /** A scale that runs on through zero, such as a temperature, is as dense just above it. */
  private static boolean mirrorThePositives(Distribution all) {
    double share = (double) all.rowsBelow(0) / all.rows();
    if (share > RARE || all.max() <= 0) {
      return false;
    }
    double depth = -all.quantile(share / 2);
    double least = all.at(all.indexFrom(Double.MIN_VALUE));
    boolean apart = all.rowsWith(0) == 0 && least >= depth && least * 10 >= all.quantile(0.5);
    return apart
        || all.rowsBelow(Math.nextUp(depth)) - all.rowsBelow(0)
            >= Math.max(0.2, 8 * share) * all.rows();
  }

  /** A clause for a status column that has a word for refunds and does not use it on these rows. */
  private static Text unmarked(InspectedTable table, InspectedColumn column) {
    double[] amounts = table.isWhole() ? column.soundPlaces() : new double[0];
    for (InspectedColumn status : table.compared(other -> other.isText() && other.isCategory(12))) {
      Set<String> used = new TreeSet<>();
      IntStream.range(0, amounts.length)
          .filter(row -> amounts[row] < 0)
          .forEach(row -> used.add(String.valueOf(status.cells().value(row))));
      if (used.size() == 1
          && used.stream().noneMatch(REFUND.asPredicate())
          && status.values().values().stream().anyMatch(REFUND.asPredicate())) {
        return Text.format(", though {} says {}", status.name(), Wording.values(status, used));
      }
    }
    return Text.EMPTY;
  }
}
