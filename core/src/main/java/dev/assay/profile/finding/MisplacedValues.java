package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Values that belong in the next column: swapped with it, or run into its neighbour's cell. */
final class MisplacedValues implements Detector {
  private static final int REACH = 2;

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> columns = table.columns();
    for (int i = 0; i < columns.size(); i++) {
      for (int j = Math.max(0, i - REACH); j <= Math.min(columns.size() - 1, i + REACH); j++) {
        // Numbers meet by chance.
        if (i != j
            && !(columns.get(i).scale().isNumber() && columns.get(j).scale().isNumber())
            && columns.get(i).isText()
            && columns.get(j).isText()
            && columns.get(j).isCategory(5000)) {
          search(table, columns.get(i), columns.get(j));
        }
      }
    }
  }

  private static void search(InspectedTable table, InspectedColumn column, InspectedColumn home) {
    ValueCounts own = column.values();
    ValueCounts theirs = home.values();
    Map<String, String> proposals = new LinkedHashMap<>();
    Map<Integer, String> restored = new LinkedHashMap<>();
    for (int row = 0; row < column.size(); row++) {
      String cell = column.cell(row);
      String other = home.cell(row);
      if (cell == null || column.code(row) == InspectedColumn.NONE) {
        continue;
      }
      if (other == null || home.code(row) == InspectedColumn.NONE) {
        int space = cell.lastIndexOf(' ');
        String tail = cell.substring(space + 1);
        if (space > 0 && theirs.count(tail) > 0) {
          proposals.put(cell, cell.substring(0, space).replaceAll("[ ,]+$", ""));
          restored.put(row, tail);
        }
      } else if (theirs.count(cell) >= 5 * own.count(cell)
          && own.count(other) >= 3 * theirs.count(other)) {
        proposals.put(cell, "");
        restored.put(row, cell);
      }
    }
    // The same values beside a proper neighbour, or the same words in both, show a coincidence.
    long coincidences = 0;
    for (int row = 0; !proposals.isEmpty() && row < column.size(); row++) {
      coincidences += proposals.containsKey(column.cell(row)) && !restored.containsKey(row) ? 1 : 0;
    }
    boolean sharedWords =
        own.share(own.filter(value -> theirs.count(value) > 0).without(proposals.keySet()).values())
            > 0.5;
    if (restored.size() < 2
        || coincidences * 10 > restored.size()
        || (sharedWords && theirs.share(own.top()) > own.share(own.top()) / 4)) {
      return;
    }
    Candidate candidate =
        new Candidate(
                FindingKind.MISPLACED,
                List.of(column, home),
                where(column, home, proposals, restored))
            .oddValues(proposals)
            .inRows(
                column.name()
                    + " holds what belongs in "
                    + home.name()
                    + ": "
                    + Wording.values(proposals.keySet()));
    restored.forEach((row, value) -> candidate.suspect(row, home, value));
    table.report(candidate);
    column.claim(proposals.keySet());
  }

  private static Expr where(
      InspectedColumn column,
      InspectedColumn home,
      Map<String, String> proposals,
      Map<Integer, String> restored) {
    if (proposals.size() <= 12 || proposals.containsValue("")) {
      return column.isOneOf(proposals.keySet());
    }
    return Sql.expr(
        "{0} AND REGEXP_EXTRACT({1}, r' (\\S+)$') IN ({2})",
        home.isMissing(), column.expr(), List.copyOf(new TreeSet<>(restored.values())));
  }
}
