package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Parts that exceed their total, and columns that are nearly always the sum or product of two
 * others.
 */
final class BrokenSums implements Detector {
  private static final double RARE = 0.05;
  private static final int MOST_COLUMNS = 14;
  private static final int FEWEST_ROWS = 30;
  private static final int FEWEST_RESULTS = 5;
  private static final double CENT = 0.011;

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> amounts =
        table
            .compared(column -> column.scale().isAmount() && column.facts().distinct() > 1)
            .stream()
            .limit(MOST_COLUMNS)
            .toList();
    Map<InspectedColumn, double[]> values = new HashMap<>();
    amounts.forEach(column -> values.put(column, column.soundPlaces()));
    for (InspectedColumn total : amounts) {
      parts(table, total, amounts, values);
    }
    Set<Set<InspectedColumn>> explained = new HashSet<>();
    for (int t = amounts.size() - 1; t >= 0; t--) {
      for (int i = 0; i < amounts.size(); i++) {
        for (int j = i + 1; j < amounts.size(); j++) {
          List<InspectedColumn> three = List.of(amounts.get(t), amounts.get(i), amounts.get(j));
          if (t != i
              && t != j
              && !explained.contains(Set.copyOf(three))
              && (equation(table, three, "+", values) || equation(table, three, "*", values))) {
            explained.add(Set.copyOf(three));
          }
        }
      }
    }
  }

  private static void parts(
      InspectedTable table,
      InspectedColumn total,
      List<InspectedColumn> amounts,
      Map<InspectedColumn, double[]> values) {
    List<String> words = new ArrayList<>(ColumnNames.words(total.name()));
    if (!words.removeAll(Set.of("total", "overall", "sum")) || words.isEmpty()) {
      return;
    }
    List<InspectedColumn> parts =
        amounts.stream()
            .filter(
                column ->
                    !column.equals(total) && ColumnNames.words(column.name()).containsAll(words))
            .toList();
    List<Integer> broken = new ArrayList<>();
    int complete = 0;
    for (int row = 0; row < total.size(); row++) {
      double room = requireNonNull(values.get(total))[row];
      for (InspectedColumn part : parts) {
        room -= requireNonNull(values.get(part))[row];
      }
      complete += Double.isNaN(room) ? 0 : 1;
      if (room < -1e-9) {
        broken.add(row);
      }
    }
    if (parts.size() < 2 || complete < FEWEST_ROWS || broken.size() > RARE * complete) {
      return;
    }
    Expr sum =
        parts.stream()
            .map(part -> part.scale().expr())
            .reduce((a, b) -> Sql.expr("{0} + {1}", a, b))
            .orElseThrow();
    List<InspectedColumn> all = Stream.concat(Stream.of(total), parts.stream()).toList();
    Candidate candidate =
        new Candidate(
                FindingKind.PARTS_EXCEED_TOTAL,
                all,
                Conditions.amongSound(all, Sql.expr("{0} > {1}", sum, total.scale().expr())))
            .atMost(2 * RARE * table.rows())
            .examples(Wording.examples(broken, all))
            .blamingCells()
            .inRows(
                "{} add up to more than {}{}",
                Wording.names(parts),
                total.name(),
                Wording.example(broken, all));
    table.report(candidate);
  }

  private static boolean equation(
      InspectedTable table,
      List<InspectedColumn> three,
      String operator,
      Map<InspectedColumn, double[]> values) {
    double[] results = requireNonNull(values.get(three.get(0)));
    double[] left = requireNonNull(values.get(three.get(1)));
    double[] right = requireNonNull(values.get(three.get(2)));
    List<Integer> broken = new ArrayList<>();
    int telling = 0;
    for (int row = 0; row < results.length; row++) {
      double computed = operator.equals("+") ? left[row] + right[row] : left[row] * right[row];
      if (Double.isNaN(computed + results[row])) {
        continue;
      }
      if (Math.abs(computed - results[row]) > CENT) {
        broken.add(row);
      } else {
        telling +=
            Math.abs(computed - left[row]) > 0.1 && Math.abs(computed - right[row]) > 0.1 ? 1 : 0;
      }
      if (broken.size() > 5 + RARE * telling) {
        return false;
      }
    }
    if (telling < FEWEST_ROWS || three.get(0).facts().distinct() < FEWEST_RESULTS) {
      return false;
    }
    // Parts that were rounded to whole numbers miss their total by one, either way.
    Set<Double> misses =
        broken.stream()
            .map(row -> results[row] - left[row] - right[row])
            .collect(Collectors.toSet());
    double slack = misses.containsAll(List.of(1.0, -1.0)) ? 1 : CENT;
    broken.removeIf(row -> slack == 1 && Math.abs(results[row] - left[row] - right[row]) <= 1);
    Expr computed =
        Sql.expr(
            "{0} " + operator + " {1}", three.get(1).scale().expr(), three.get(2).scale().expr());
    table.report(
        new Candidate(
                FindingKind.BROKEN_ARITHMETIC,
                three,
                Conditions.amongSound(
                    three,
                    Sql.expr(
                        "ABS({0} - {1}) > {2}",
                        three.get(0).scale().expr(), computed, Scale.literal(slack))))
            .atMost(2 * RARE * table.rows())
            .examples(Wording.examples(broken, three))
            .proposing(computed)
            .inRows(
                "{} is not {} {} {}, as it otherwise is{}",
                three.get(0).name(),
                three.get(1).name(),
                operator,
                three.get(2).name(),
                Wording.example(broken, three)));
    return true;
  }
}
