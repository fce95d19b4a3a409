package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A few cells that repeat another column of their row, and occur in no other way. */
final class CopiedCells implements Detector {
  private static final int MOST_COLUMNS = 30;
  private static final double RARE = 0.15;

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> texts =
        table.compared(InspectedColumn::isWords).stream().limit(MOST_COLUMNS).toList();
    for (InspectedColumn column : texts) {
      texts.stream()
          .filter(home -> !home.equals(column) && home.isCategory(5000))
          .flatMap(home -> search(column, home).stream())
          .findFirst()
          .ifPresent(candidate -> table.report(candidate.atMost(RARE * table.rows())));
    }
  }

  private static Optional<Candidate> search(InspectedColumn column, InspectedColumn home) {
    Map<Integer, Long> copies = new HashMap<>();
    CodedCells cells = column.cells();
    for (int row = 0; row < column.size(); row++) {
      String cell = cells.value(row);
      String other = home.cells().value(row);
      if (cell != null && cell.equals(other)) {
        copies.merge(cells.code(row), 1L, Long::sum);
      }
    }
    // The same words in both columns, as for origin and destination, meet by chance.
    Map<String, Long> always = new HashMap<>();
    copies.forEach(
        (code, rows) -> {
          String value = cells.valueOf(code);
          long atHome = home.values().count(value);
          if (rows == cells.rowsWith(code)
              && column.sound().count(value) > 0
              && atHome >= 4 * column.values().count(value)) {
            always.put(value, rows);
          }
        });
    ValueCounts found = ValueCounts.of(always);
    if (found.size() < 3
        || found.total() < 0.9 * copies.values().stream().mapToLong(rows -> rows).sum()) {
      return Optional.empty();
    }
    Expr where =
        Sql.and(List.of(Sql.expr("{0} = {1}", column.expr(), home.expr()), home.isFilled()));
    return Optional.of(
        Candidate.of(FindingKind.MISPLACED, new OddValues(column, where, found, null), home)
            .showingValues("repeats the row's {}", home.name()));
  }
}
