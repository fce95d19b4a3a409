package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Pairs of columns in which one is nearly never past the other, such as a floor and a floor count.
 */
final class BrokenOrder implements Detector {
  private static final double RARE = 0.02;
  private static final double ROUNDING = 1e-9;
  private static final int MOST_PAIRS = 12;
  private static final Set<String> LIMITS =
      Set.of(
          "count",
          "total",
          "max",
          "maximum",
          "high",
          "limit",
          "capacity",
          "end",
          "to",
          "until",
          "gross",
          "all");

  private static final Set<String> FIRST =
      Set.of(
          "start",
          "started",
          "begin",
          "from",
          "created",
          "opened",
          "order",
          "ordered",
          "birth",
          "born",
          "hire",
          "hired",
          "admitted",
          "admission",
          "issued",
          "pickup",
          "departure",
          "signup",
          "first",
          "in");
  private static final Set<String> LAST =
      Set.of(
          "end",
          "ended",
          "to",
          "until",
          "closed",
          "shipped",
          "ship",
          "delivered",
          "delivery",
          "death",
          "discharged",
          "discharge",
          "dropoff",
          "arrival",
          "paid",
          "due",
          "last",
          "out");

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> columns =
        table
            .compared(
                column ->
                    column.scale().isDate()
                        || (column.scale().isAmount() && column.facts().distinct() > 2))
            .stream()
            .limit(40)
            .toList();
    List<double[]> measures = columns.stream().map(InspectedColumn::soundPlaces).toList();
    int pairs = 0;
    for (int i = 0; i < columns.size(); i++) {
      for (int j = 0; j < columns.size() && pairs < MOST_PAIRS; j++) {
        if (i != j && areRelated(columns.get(i), columns.get(j))) {
          pairs +=
              search(table, columns.get(i), measures.get(i), columns.get(j), measures.get(j))
                  ? 1
                  : 0;
        }
      }
    }
  }

  /** Any two dates, or two amounts of which the second is named as a limit of the first. */
  private static boolean areRelated(InspectedColumn lower, InspectedColumn upper) {
    if (lower.scale().isDate() || upper.scale().isDate()) {
      return lower.scale().type().equals(upper.scale().type());
    }
    List<String> own = ColumnNames.words(lower.name());
    List<String> theirs = ColumnNames.words(upper.name());
    boolean plural =
        theirs.stream()
            .anyMatch(
                word -> word.endsWith("s") && own.contains(word.substring(0, word.length() - 1)));
    return plural
        || (theirs.stream().anyMatch(word -> LIMITS.contains(word) && !own.contains(word))
            && (theirs.containsAll(own)
                || (!Collections.disjoint(own, theirs)
                    && !Collections.disjoint(theirs, Set.of("total", "max", "maximum", "high")))
                || ColumnNames.mentions(
                    lower.name(), Set.of("min", "low", "start", "from", "net", "open", "close"))));
  }

  /** Two dates whose names give no order must keep one more strictly. */
  private static double rare(InspectedColumn lower, InspectedColumn upper) {
    boolean named =
        !lower.scale().isDate()
            || ColumnNames.mentions(lower.name(), FIRST)
            || ColumnNames.mentions(upper.name(), LAST);
    return named ? RARE : RARE / 5;
  }

  private static boolean search(
      InspectedTable table,
      InspectedColumn lower,
      double[] lows,
      InspectedColumn upper,
      double[] highs) {
    List<Integer> broken = new ArrayList<>();
    int both = 0;
    int crossed = 0;
    boolean floats = upper.scale().type().is(Kind.FLOAT64);
    for (int row = 0; row < lows.length; row++) {
      if (!Double.isNaN(lows[row] + highs[row])) {
        both++;
        if (lows[row] > highs[row] + (floats ? Math.abs(highs[row]) * ROUNDING : 0)) {
          broken.add(row);
        }
        crossed += lows[row] > highs[(row + lows.length / 3) % lows.length] ? 1 : 0;
      }
    }
    // The order means something only if it is broken often between different rows.
    if (both < 30
        || broken.size() > rare(lower, upper) * both
        || crossed < Math.max(0.03 * both, 4.0 * broken.size())
        || (broken.isEmpty() && table.isWhole())) {
      return false;
    }
    Candidate candidate =
        new Candidate(
                FindingKind.BROKEN_ORDER,
                List.of(lower, upper),
                Conditions.amongSound(
                    List.of(lower, upper),
                    Sql.expr(
                        floats ? "{0} > {1} + ABS({1}) * {2}" : "{0} > {1}",
                        lower.scale().expr(),
                        upper.scale().expr(),
                        ROUNDING)))
            .about(lower.name() + ">" + upper.name())
            .atMost(2 * rare(lower, upper) * table.rows())
            .examples(Wording.examples(broken, List.of(lower, upper)))
            .blamingCells()
            .inRows(
                "{} is {} {}, which it otherwise never is{}",
                lower.name(),
                lower.scale().isDate() ? "after" : "above",
                upper.name(),
                Wording.example(broken, List.of(lower, upper)));
    table.report(candidate);
    return true;
  }
}
