package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One column that nearly determines another.
 *
 * @param agreement of the rows that could disagree with their group, the share that do not
 * @param usual for each code of the determinant, the code of its group's clear favourite, or none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read once a row.
record Dependency(SurveyedColumn from, SurveyedColumn to, double agreement, int[] usual) {
  private static final int MOST_COLUMNS = 40;

  static List<Dependency> in(Survey survey) {
    List<SurveyedColumn> columns =
        survey
            .columns(
                column ->
                    column.isPlain() && column.codes() > 1 && column.codes() < column.size() * 0.7)
            .stream()
            .limit(MOST_COLUMNS)
            .toList();
    Map<SurveyedColumn, int[]> codes = new HashMap<>();
    columns.forEach(column -> codes.put(column, column.soundCodes()));
    List<Dependency> found = new ArrayList<>();
    for (SurveyedColumn from : columns) {
      if (from.codes() < 3
          || from.evidence().type().is(Kind.FLOAT64)
          || (from.measure().isAmount() && !from.evidence().type().is(Kind.INT64))) {
        continue;
      }
      int[][] groups = groups(requireNonNull(codes.get(from)), from.codes());
      List<Dependency> own = new ArrayList<>();
      for (SurveyedColumn to : columns) {
        if (!to.equals(from)) {
          measure(from, groups, to, requireNonNull(codes.get(to))).ifPresent(own::add);
        }
      }
      // Several columns that each half agree under one name are sources that disagree about one
      // thing.
      boolean disputed = !from.measure().isNumber() || ColumnNames.isIdentifier(from.name());
      List<Dependency> loose =
          own.stream()
              .filter(
                  each ->
                      each.to.sound().share(each.to.sound().top()) < 0.15
                          && each.agreement < 0.9
                          && each.to.codes() >= from.codes())
              .toList();
      own.stream()
          .filter(
              each ->
                  each.agreement
                          >= (each.to.codes() < 10 && each.to.measure().isAmount()
                              ? 0.99
                              : ColumnNames.isIdentifier(from.name()) ? 0.9 : 0.96)
                      || (disputed
                          && loose.size() >= 2
                          && loose.contains(each)
                          && from.size() >= from.codes() * 4))
          .forEach(found::add);
    }
    return found;
  }

  private static int[][] groups(int[] codes, int size) {
    int[] sizes = new int[size];
    for (int code : codes) {
      if (code != SurveyedColumn.NONE) {
        sizes[code]++;
      }
    }
    int[][] groups = new int[size][];
    Arrays.setAll(groups, code -> new int[sizes[code]]);
    for (int row = 0; row < codes.length; row++) {
      if (codes[row] != SurveyedColumn.NONE) {
        groups[codes[row]][--sizes[codes[row]]] = row;
      }
    }
    return groups;
  }

  private static Optional<Dependency> measure(
      SurveyedColumn from, int[][] groups, SurveyedColumn to, int[] codes) {
    int[] counts = new int[to.codes()];
    int[] usual = new int[groups.length];
    long could = 0;
    long agree = 0;
    long unlikeMost = 0;
    long unlikeMostAgreeing = 0;
    if (to.sound().isEmpty()) {
      return Optional.empty();
    }
    String commonest = to.sound().top();
    for (int group = 0; group < groups.length; group++) {
      int best = SurveyedColumn.NONE;
      int most = 0;
      int second = 0;
      int filled = 0;
      for (int row : groups[group]) {
        if (codes[row] != SurveyedColumn.NONE) {
          filled++;
          counts[codes[row]]++;
        }
      }
      for (int row : groups[group]) {
        if (codes[row] != SurveyedColumn.NONE) {
          int count = counts[codes[row]];
          counts[codes[row]] = 0;
          second = Math.max(second, Math.min(most, count));
          best = count > most ? codes[row] : best;
          most = Math.max(most, count);
        }
      }
      usual[group] = most >= 2 && most > second ? best : SurveyedColumn.NONE;
      if (filled < 2) {
        continue;
      }
      could += filled - 1;
      agree += most - 1;
      if (!to.valueOf(best).equals(commonest)) {
        unlikeMost += filled - 1;
        unlikeMostAgreeing += most - 1;
      }
    }
    // A column that mostly holds one value agrees with anything, so its other values must agree
    // too.
    boolean telling =
        could >= Math.max(20, codes.length / 5)
            && unlikeMost >= Math.max(10, could * (1 - to.sound().share(commonest)) / 2)
            && unlikeMostAgreeing >= 0.9 * unlikeMost * agree / could;
    return telling && agree >= 0.45 * could
        ? Optional.of(new Dependency(from, to, (double) agree / could, usual))
        : Optional.empty();
  }
}
