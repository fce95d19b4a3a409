package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Columns that are almost empty, missing where they are nearly always filled, or missing by another
 * column's value.
 */
final class MissingValues implements Detector.OfColumn {
  private static final double RARE = 0.06;
  private static final double ALMOST_ALL = 0.95;

  @Override
  public void search(InspectedTable table, InspectedColumn column) {
    long missing = column.facts().missing();
    double share = (double) missing / table.rows();
    if (missing == 0 || table.key().contains(column)) {
      return;
    }
    if (share >= ALMOST_ALL) {
      table.report(
          new Candidate(FindingKind.ALMOST_EMPTY, column, column.isMissing())
              .counted(missing)
              .saying(
                  rows ->
                      column.name()
                          + (share == 1
                              ? " is empty."
                              : " is almost empty: "
                                  + Wording.percent(share)
                                  + " of it is missing.")));
      return;
    }
    boolean explained = dependent(table, column);
    ValueCounts words = column.missingTexts();
    boolean known =
        IntStream.range(0, column.size())
            .anyMatch(
                row -> column.code(row) == InspectedColumn.NONE && !column.proposal(row).isEmpty());
    if (share > RARE && words.isEmpty() && !known) {
      return;
    }
    String written =
        words.isEmpty()
            ? ""
            : (words.total() == missing
                    ? ", written as "
                    : ", in " + Figures.count(words.total()) + " of them written as ")
                + Wording.values(words.values());
    Candidate candidate =
        new Candidate(FindingKind.MISSING, column, column.isMissing())
            .counted(missing)
            .examples(words.values())
            .inRows(column.name() + " is missing (" + Wording.percent(share) + ")" + written);
    for (int row = 0; row < column.size(); row++) {
      if (column.code(row) == InspectedColumn.NONE
          && (column.cell(row) != null
              || !column.proposal(row).isEmpty()
              || (share <= RARE && !explained))) {
        candidate.suspect(row, column, column.proposal(row));
      }
    }
    table.report(candidate);
  }

  /**
   * Reports the value of another column under which this one is missing far more than elsewhere.
   */
  private static boolean dependent(InspectedTable table, InspectedColumn column) {
    int[] holes =
        IntStream.range(0, column.size())
            .filter(row -> column.code(row) == InspectedColumn.NONE)
            .toArray();
    double strongest = 5;
    Candidate best = null;
    for (InspectedColumn other :
        holes.length < 8
            ? List.<InspectedColumn>of()
            : table
                .columns(
                    each ->
                        !each.equals(column)
                            && each.isPlain()
                            && each.isCategory(200)
                            && !each.isPersonal())
                .stream()
                .limit(30)
                .toList()) {
      int[] missing = new int[other.codes()];
      for (int row : holes) {
        if (other.code(row) != InspectedColumn.NONE) {
          missing[other.code(row)]++;
        }
      }
      int[] sizes = other.sampleCounts();
      for (int code = 0; code < missing.length; code++) {
        double inside = (double) missing[code] / sizes[code];
        double outside =
            (double) (holes.length - missing[code]) / Math.max(1, column.size() - sizes[code]);
        double overall = (double) holes.length / column.size();
        double strength =
            (inside - outside)
                / Math.sqrt(
                    overall
                        * (1 - overall)
                        * (1.0 / sizes[code] + 1.0 / Math.max(1, column.size() - sizes[code])));
        if (missing[code] >= 8
            && missing[code] * 4 >= holes.length
            && inside - outside >= 0.25
            && strength > strongest) {
          strongest = strength;
          best =
              new Candidate(
                      FindingKind.DEPENDENT_MISSING,
                      List.of(column, other),
                      Sql.and(
                          List.of(column.isMissing(), other.isOneOf(List.of(other.valueOf(code))))))
                  .inRows(
                      column.name()
                          + " is missing where "
                          + other.name()
                          + " is "
                          + Wording.quoted(other.valueOf(code))
                          + ": "
                          + (table.sampleIsWhole() ? "" : "about ")
                          + Wording.percent(inside)
                          + " of those rows, against "
                          + Wording.percent(outside)
                          + " of the others");
        }
      }
    }
    if (best != null) {
      table.report(best);
    }
    return best != null;
  }
}
