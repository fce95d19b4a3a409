package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A decimal point that has moved, seen only beside the other values of the row's group: 41.0 for a
 * test whose results are near 4. It is sought where the group decides the size of the amount.
 */
final class SlipsInGroups implements Detector {
  private static final int MOST_COLUMNS = 12;
  private static final int FEWEST_ROWS = 20;

  /** Nine in ten values of a group lie within this factor of its median, or it says nothing. */
  private static final double TIGHT = 1.7;

  private static final double FAR = 5;
  private static final double RARE = 0.03;

  /** The inspected rows of one group that have a positive amount, and their median. */
  private record Group(String value, List<Integer> rows, double median) {}

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> groups = Concentration.groups(table);
    for (InspectedColumn amount :
        table
            .compared(
                column -> column.scale().isAmount() && column.facts().distinct() > FEWEST_ROWS)
            .stream()
            .limit(MOST_COLUMNS)
            .toList()) {
      double[] values = amount.soundPlaces();
      groups.stream()
          .flatMap(group -> search(amount, values, group).stream())
          .findFirst()
          .ifPresent(candidate -> table.report(candidate.atMost(2 * RARE * table.rows())));
    }
  }

  private static Optional<Candidate> search(
      InspectedColumn amount, double[] values, InspectedColumn by) {
    List<Group> groups = tightGroups(values, by);
    DoubleSummaryStatistics medians =
        groups.stream().mapToDouble(Group::median).summaryStatistics();
    if (groups.stream().mapToInt(group -> group.rows().size()).sum() < 0.8 * values.length
        || medians.getMax() < FAR * medians.getMin()) {
      return Optional.empty();
    }
    List<Integer> slips = new ArrayList<>();
    List<Expr> conditions = new ArrayList<>();
    for (Group group : groups) {
      for (int row : group.rows()) {
        double ratio = values[row] / group.median();
        if (ratio > FAR || ratio < 1 / FAR) {
          // A far value that no power of ten explains shows that the group has a tail.
          if (Math.abs(Math.log10(ratio) - Math.rint(Math.log10(ratio))) > Math.log10(TIGHT)) {
            return Optional.empty();
          }
          slips.add(row);
        }
      }
      conditions.add(
          Sql.expr(
              "{0} AND {1} NOT BETWEEN {2} AND {3}",
              by.isOneOf(List.of(group.value())),
              amount.scale().expr(),
              bound(group.median() / FAR),
              bound(group.median() * FAR)));
    }
    if (slips.isEmpty()) {
      return Optional.empty();
    }
    List<InspectedColumn> both = List.of(amount, by);
    Expr where = Sql.expr("{0} > 0 AND {1}", amount.scale().expr(), Sql.or(conditions));
    return Optional.of(
        new Candidate(
                FindingKind.OUTLIERS,
                both,
                amount.unclaimed(where, value -> amount.scale().of(value) > 0))
            .about(amount.name() + "," + by.name())
            .blamingCells()
            .examples(slips.stream().map(row -> String.valueOf(amount.cells().value(row))).toList())
            .inRows(
                "{} lies far from the others of its {}, as if its decimal point had moved{}",
                amount.name(),
                by.name(),
                Wording.example(slips, both)));
  }

  private static List<Group> tightGroups(double[] values, InspectedColumn by) {
    List<Group> groups = new ArrayList<>();
    for (int[] members : new Grouping(List.of(by)).groups) {
      if (members.length >= FEWEST_ROWS) {
        List<Integer> rows =
            IntStream.of(members).filter(row -> values[row] > 0).sorted().boxed().toList();
        double[] sorted = rows.stream().mapToDouble(row -> values[row]).sorted().toArray();
        int size = sorted.length;
        if (size >= FEWEST_ROWS
            && sorted[size / 20] * TIGHT >= sorted[size / 2]
            && sorted[size - 1 - size / 20] <= sorted[size / 2] * TIGHT) {
          groups.add(
              new Group(requireNonNull(by.cells().value(members[0])), rows, sorted[size / 2]));
        }
      }
    }
    return groups;
  }

  private static Expr bound(double value) {
    return Scale.literal(new BigDecimal(value, new MathContext(6)));
  }
}
