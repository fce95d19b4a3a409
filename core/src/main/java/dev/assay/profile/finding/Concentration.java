package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;

/** Says where the rows of a finding gather: in one store, or on three days. */
final class Concentration {
  static final int MOST_GROUPS = 500;

  private static final int FEWEST_ROWS = 8;
  private static final int MOST_COLUMNS = 40;

  private Concentration() {}

  /** A clause such as ", all of them with store_id '031'", or nothing. */
  static String ofValues(InspectedTable table, InspectedColumn column, Set<String> values) {
    List<Integer> rows = new ArrayList<>();
    for (int row = 0; row < column.size(); row++) {
      if (column.code(row) != InspectedColumn.NONE && values.contains(column.cell(row))) {
        rows.add(row);
      }
    }
    for (InspectedColumn other :
        rows.size() < FEWEST_ROWS ? List.<InspectedColumn>of() : groups(table)) {
      int code = other.code(rows.get(0));
      if (!other.equals(column)
          && code != InspectedColumn.NONE
          && other.values().share(other.valueOf(code)) <= 0.25
          && rows.stream().allMatch(row -> other.code(row) == code)) {
        return (table.sampleIsWhole() ? ", always" : ", in the sample always")
            + " where "
            + other.name()
            + " is "
            + Wording.quoted(other.valueOf(code));
      }
    }
    return "";
  }

  /** The columns that put rows in groups, and that a message may quote. */
  static List<InspectedColumn> groups(InspectedTable table) {
    return table.columns().stream()
        .filter(column -> column.isPlain() && column.isCategory(MOST_GROUPS))
        .filter(column -> !column.scale().isAmount() && !column.scale().isDate())
        .filter(column -> !column.isPersonal())
        .limit(MOST_COLUMNS)
        .toList();
  }

  /** A clause for a group that has far more than its share of these rows, or nothing. */
  static String inGroup(InspectedColumn column, ValueCounts gathered) {
    if (gathered.total() < FEWEST_ROWS) {
      return "";
    }
    String group = gathered.top();
    double share = gathered.share(group);
    return share >= 0.4
            && share >= Math.min(0.95, 3 * column.values().share(group))
            && column.values().share(group) <= 0.5
        ? portion(share) + " have " + column.name() + " " + Wording.quoted(group)
        : "";
  }

  /** A clause for the few days in a row that have far more than their share, or nothing. */
  static String onDays(InspectedColumn column, NavigableMap<LocalDate, Long> gathered) {
    long total = gathered.values().stream().mapToLong(Long::longValue).sum();
    Distribution all = column.distribution();
    String clause = "";
    double best = 0;
    for (int days = 1; days <= 7 && total >= FEWEST_ROWS; days++) {
      for (LocalDate first : gathered.keySet()) {
        NavigableMap<LocalDate, Long> run =
            gathered.subMap(first, true, first.plusDays(days), false);
        double share = run.values().stream().mapToDouble(Long::doubleValue).sum() / total;
        double start = Scale.place(first);
        double usual = (double) (all.rowsBelow(start + days) - all.rowsBelow(start)) / all.rows();
        if (share >= 0.4 && share >= 3 * usual && share - 2 * usual > best + 0.01) {
          best = share - 2 * usual;
          clause =
              portion(share)
                  + " have "
                  + column.name()
                  + (run.size() == 1 ? " on " + first : " from " + first + " to " + run.lastKey());
        }
      }
    }
    return clause;
  }

  private static String portion(double share) {
    return share == 1 ? "all" : Wording.percent(share);
  }
}
