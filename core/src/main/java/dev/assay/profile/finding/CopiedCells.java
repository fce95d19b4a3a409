package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A few cells that repeat another column of their row, whole or as a bracketed ending, and occur in
 * no other way.
 */
final class CopiedCells implements Detector.OfText {
  private static final int MOST_COLUMNS = 30;
  private static final double RARE = 0.15;

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    if (table.columns().size() > MOST_COLUMNS
        || column.scale().isNumber()
        || column.scale().isDate()) {
      return;
    }
    for (InspectedColumn home :
        table.columns(other -> !other.equals(column) && other.isCategory(5000))) {
      Map<String, Long> copies = new HashMap<>();
      for (int row = 0; row < column.size(); row++) {
        String cell = column.cell(row);
        String other = home.cell(row);
        if (cell != null
            && other != null
            && values.count(cell) > 0
            && (cell.equals(other) || (cell.endsWith(")") && cell.endsWith(" (" + other + ")")))) {
          copies.merge(cell, 1L, Long::sum);
        }
      }
      // The same words in both columns, as for origin and destination, meet by chance.
      long all = ValueCounts.of(copies).total();
      copies
          .entrySet()
          .removeIf(
              copy ->
                  copy.getValue() < values.count(copy.getKey())
                      || (home.values().count(copy.getKey()) > 0
                          && home.values().count(copy.getKey()) < 4 * copy.getValue()));
      ValueCounts found = ValueCounts.of(copies);
      if (table.sampleIsWhole()
          && found.size() >= 3
          && found.total() >= 0.8 * all
          && found.total() <= RARE * values.total()) {
        Map<String, String> proposals = new LinkedHashMap<>();
        found
            .values()
            .forEach(
                value ->
                    proposals.put(
                        value,
                        home.values().count(value) > 0
                            ? ""
                            : value.substring(0, Math.max(0, value.lastIndexOf(" (")))));
        table.reportValues(
            FindingKind.MISPLACED,
            column,
            proposals,
            null,
            "repeats the row's " + home.name() + ": " + Wording.values(proposals.keySet()));
        return;
      }
    }
  }
}
