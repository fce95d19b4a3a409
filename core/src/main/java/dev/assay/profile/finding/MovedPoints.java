package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Among a few fixed prices, a rare one that is another with zeros added or lost. */
final class MovedPoints implements Detector.OfColumn {
  private static final int MOST_PRICES = 12;
  private static final int MOST_ZEROS = 3;
  private static final Set<String> NO_PRICES = Set.of("term", "days", "months", "count");

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    // A count of 100 beside many of 10 is only a count.
    boolean prices = ColumnNames.isMoney(column.name()) || column.scale().type().scale() == 2;
    if (!column.scale().isAmount()
        || ColumnNames.mentions(column.name(), NO_PRICES)
        || !prices
        || !column.isComplete()
        || column.distribution().rows() < 30) {
      return;
    }
    Distribution all = column.distribution();
    long often = Math.max(5, all.rows() / 200);
    int[] common =
        IntStream.range(0, all.size())
            .filter(i -> all.rowsAt(i) >= often && all.at(i) > 0)
            .toArray();
    if (IntStream.of(common).mapToLong(all::rowsAt).sum()
            < 0.97 * (all.rows() - all.rowsBelow(Double.MIN_VALUE))
        || common.length == 0
        || (common.length > MOST_PRICES && !ColumnNames.isMoney(column.name()))) {
      return;
    }
    Map<Double, String> meant = new TreeMap<>();
    for (int i = all.indexFrom(Double.MIN_VALUE); i < all.size(); i++) {
      boolean above = all.at(i) >= 3 * all.at(common[common.length - 1]);
      for (int zeros = 1;
          (above || all.at(i) <= all.at(common[0]) / 3) && zeros <= MOST_ZEROS;
          zeros++) {
        double usual =
            BigDecimal.valueOf(all.at(i)).scaleByPowerOfTen(above ? -zeros : zeros).doubleValue();
        if (usual != 1 && all.rowsWith(usual) >= Math.max(often, 5 * all.rowsAt(i))) {
          meant.putIfAbsent(all.at(i), all.written(usual));
        }
      }
    }
    column
        .selectPlaces(
            meant::containsKey,
            () ->
                Conditions.oneOf(
                    column.scale().expr(), meant.keySet().stream().map(Scale::literal).toList()))
        .map(
            odd ->
                Candidate.of(FindingKind.LIKELY_SLIP, odd)
                    .proposing(value -> meant.get(column.scale().of(value)))
                    .showingValues("looks like a usual value with its decimal point moved"))
        .ifPresent(table::report);
  }
}
