package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A decimal point that has moved, seen only beside the other values of the row's group: 41.0 for a
 * test whose results are near 4.
 */
final class SlipsInGroups implements Detector {
  private static final int MOST_COLUMNS = 12;
  private static final int FEWEST_ROWS = 20;

  /** Nine in ten values of a group lie within this factor of its median, or it says nothing. */
  private static final double TIGHT = 1.7;

  private static final double FAR = 5;
  private static final double RARE = 0.03;

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> groups = Concentration.groups(table);
    for (InspectedColumn amount :
        table.columns(column -> column.scale().isAmount() && column.codes() > FEWEST_ROWS).stream()
            .limit(MOST_COLUMNS)
            .toList()) {
      double[] values = amount.soundPlaces();
      groups.stream()
          .flatMap(group -> search(table, amount, values, group).stream())
          .findFirst()
          .ifPresent(table::report);
    }
  }

  private static Optional<Candidate> search(
      InspectedTable table, InspectedColumn amount, double[] values, InspectedColumn group) {
    Map<Integer, List<Integer>> members = new TreeMap<>();
    for (int row = 0; row < values.length; row++) {
      if (values[row] > 0 && group.code(row) != InspectedColumn.NONE) {
        members.computeIfAbsent(group.code(row), code -> new ArrayList<>()).add(row);
      }
    }
    List<Expr> conditions = new ArrayList<>();
    Map<Integer, String> slips = new TreeMap<>();
    for (Map.Entry<Integer, List<Integer>> each : members.entrySet()) {
      double[] sorted = each.getValue().stream().mapToDouble(row -> values[row]).sorted().toArray();
      double median = sorted[sorted.length / 2];
      if (sorted.length < FEWEST_ROWS
          || sorted[sorted.length / 20] * TIGHT < median
          || sorted[sorted.length - 1 - sorted.length / 20] > median * TIGHT) {
        continue;
      }
      int before = slips.size();
      for (int row : each.getValue()) {
        if (values[row] > median * FAR || values[row] < median / FAR) {
          slips.put(
              row,
              Values.text(
                  BigDecimal.valueOf(values[row])
                      .scaleByPowerOfTen((int) Math.round(Math.log10(median / values[row])))));
        }
      }
      if (slips.size() > before) {
        conditions.add(
            Sql.expr(
                "{0} AND {1} > 0 AND {1} NOT BETWEEN {2} AND {3}",
                group.isOneOf(List.of(group.valueOf(each.getKey()))),
                amount.scale().expr(),
                bound(median / FAR),
                bound(median * FAR)));
      }
    }
    if (slips.isEmpty() || slips.size() > RARE * values.length) {
      return Optional.empty();
    }
    List<InspectedColumn> both = List.of(amount, group);
    Candidate candidate =
        new Candidate(FindingKind.OUTLIERS, both, Sql.or(conditions))
            .about(amount.name() + "," + group.name())
            .atMost(2 * RARE * table.rows())
            .examples(slips.keySet().stream().map(row -> String.valueOf(amount.cell(row))).toList())
            .inRows(
                amount.name()
                    + " lies far from the others of its "
                    + group.name()
                    + ", as if its decimal point had moved: "
                    + Wording.cells(slips.keySet().iterator().next(), both));
    slips.forEach((row, meant) -> candidate.suspect(row, amount, meant));
    return Optional.of(candidate);
  }

  private static Expr bound(double value) {
    return Scale.literal(new BigDecimal(value, new MathContext(6)));
  }
}
