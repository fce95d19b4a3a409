package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Columns that nearly determine another.
 *
 * @param agreement of the rows that could disagree with their group, the share that do not
 * @param expected for each row, the code of its group's clear favourite, or none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read once a row.
record Dependency(
    List<InspectedColumn> from, InspectedColumn to, double agreement, int[] expected) {
  /** The agreement of a vote among sources, which outranks any other dependency. */
  static final double BY_VOTE = 2;

  private static final int MOST_COLUMNS = 40;
  private static final Pattern READING =
      Pattern.compile("\\d\\d?:\\d\\d.*|[-+]?\\p{Sc}?\\d*\\.\\d+\\D{0,4}|[-+]?\\d+%");

  static List<Dependency> in(InspectedTable table) {
    Map<InspectedColumn, int[]> columns = new LinkedHashMap<>();
    table
        .columns(
            column ->
                column.isPlain() && column.codes() > 1 && column.codes() < column.size() * 0.7)
        .stream()
        .limit(MOST_COLUMNS)
        .forEach(column -> columns.put(column, column.soundCodes()));
    List<Dependency> found = new ArrayList<>(SourceVotes.in(columns));
    List<InspectedColumn> entity = found.isEmpty() ? List.of() : found.get(0).from();
    for (InspectedColumn from : columns.keySet()) {
      if (canDetermine(from)) {
        Grouping groups = new Grouping(List.of(from));
        columns.forEach(
            (to, codes) -> {
              if (!to.equals(from) && !entity.contains(to)) {
                measure(groups, to, codes).ifPresent(found::add);
              }
            });
      }
    }
    return found;
  }

  /** Names and codes can. Amounts and clock times coincide by chance. */
  static boolean canDetermine(InspectedColumn column) {
    return column.codes() >= 3
        && !column.scale().type().is(Kind.DATETIME)
        && !column.scale().type().is(Kind.TIMESTAMP)
        && !(column.scale().isAmount() && !column.facts().type().is(Kind.INT64))
        && !column.values().mostly(READING.asMatchPredicate());
  }

  boolean holdsIn(int row) {
    return expected[row] != InspectedColumn.NONE && expected[row] == to.code(row);
  }

  boolean isBrokenIn(int row) {
    return expected[row] != InspectedColumn.NONE
        && to.code(row) != InspectedColumn.NONE
        && expected[row] != to.code(row);
  }

  private static Optional<Dependency> measure(Grouping grouping, InspectedColumn to, int[] codes) {
    if (to.sound().isEmpty()) {
      return Optional.empty();
    }
    String commonest = to.sound().top();
    int[] counts = new int[to.codes()];
    int[] expected = new int[codes.length];
    Arrays.fill(expected, InspectedColumn.NONE);
    long could = 0;
    long agree = 0;
    long unlikeMost = 0;
    long unlikeMostAgreeing = 0;
    long strays = 0;
    long straysAlike = 0;
    for (int[] rows : grouping.groups) {
      int best = InspectedColumn.NONE;
      int most = 0;
      int second = 0;
      int filled = 0;
      for (int row : rows) {
        if (codes[row] != InspectedColumn.NONE) {
          filled++;
          counts[codes[row]]++;
        }
      }
      for (int row : rows) {
        if (codes[row] != InspectedColumn.NONE) {
          int count = counts[codes[row]];
          counts[codes[row]] = 0;
          second = Math.max(second, Math.min(most, count));
          best = count > most ? codes[row] : best;
          most = Math.max(most, count);
        }
      }
      // A large second camp is another thing of the same name, not a mistake.
      boolean clear = most >= 2 && most > second && (second < 3 || second * 3 < most);
      for (int row : rows) {
        expected[row] = clear ? best : InspectedColumn.NONE;
      }
      if (filled < 2) {
        continue;
      }
      could += filled - 1;
      agree += most - 1;
      if (!to.valueOf(best).equals(commonest)) {
        unlikeMost += filled - 1;
        unlikeMostAgreeing += most - 1;
      }
      if (filled - most >= 4) {
        strays += filled - most;
        straysAlike += second;
      }
    }
    // A column that mostly holds one value agrees with anything, so its other values must agree
    // too.
    boolean telling =
        could >= Math.max(20, codes.length / 5)
            && unlikeMost >= Math.max(10, could * (1 - to.sound().share(commonest)) / 2)
            && unlikeMostAgreeing >= 0.9 * unlikeMost * agree / could;
    // Real exceptions gather on a second value. Mistakes scatter over all of them.
    boolean scattered =
        strays >= 20 && straysAlike < 0.6 * strays && to.codes() >= 4 && !to.scale().isAmount();
    double needed =
        scattered
            ? 0.8
            : to.codes() < 10 && to.scale().isAmount()
                ? 0.99
                : ColumnNames.isIdentifier(grouping.key.get(0).name()) ? 0.9 : 0.96;
    return telling && agree >= needed * could
        ? Optional.of(new Dependency(grouping.key, to, (double) agree / could, expected))
        : Optional.empty();
  }
}
