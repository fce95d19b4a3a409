package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Table;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Rows that are exact copies, and where they gather. */
final class DuplicateRows implements Detector {
  private static final int MOST_EXAMINED = 20_000;
  private final Engine engine;

  DuplicateRows(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void search(InspectedTable table) {
    Table copies = table.facts().copies();
    long surplus = table.facts().duplicateRows();
    // In a narrow table of few values, equal rows are only to be expected.
    if (copies == null
        || (table.key().isEmpty()
            && table
                .columns(
                    column ->
                        column.facts().distinct() >= table.rows() - surplus
                            && column.facts().distinct() * 2 > table.rows())
                .isEmpty()
            && RelistedRows.coincidences(table, table.columns()) * 3 > surplus)) {
      return;
    }
    List<InspectedColumn> groups = Concentration.groups(table).stream().limit(6).toList();
    List<InspectedColumn> dates =
        table.columns(column -> column.scale().isDate()).stream().limit(1).toList();
    Rows rows =
        engine.query(
            Sql.query(
                "SELECT {0}, {1}, {2} AS n, COUNT(*) OVER () AS sets FROM {3} LIMIT {4}",
                groups.stream()
                    .map(column -> Sql.expr("CAST({0} AS STRING)", column.expr()))
                    .toList(),
                dates.stream().map(column -> column.scale().day()).toList(),
                Sql.column(TableFacts.COPIES),
                copies,
                MOST_EXAMINED));
    List<String> clauses = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      Map<String, Long> gathered = new HashMap<>();
      for (Row row : rows) {
        if (row.get(i) instanceof String value) {
          gathered.merge(value, row.getLong("n") - 1, Long::sum);
        }
      }
      clauses.add(Concentration.inGroup(groups.get(i), ValueCounts.of(gathered)));
    }
    for (InspectedColumn date : dates) {
      NavigableMap<LocalDate, Long> gathered = new TreeMap<>();
      for (Row row : rows) {
        if (row.get(groups.size()) instanceof LocalDate day) {
          gathered.merge(day, row.getLong("n") - 1, Long::sum);
        }
      }
      clauses.add(Concentration.onDays(date, gathered));
    }
    clauses.removeIf(String::isEmpty);
    table.report(
        new Candidate(
                FindingKind.DUPLICATE_ROWS, table.columns(), Conditions.repeated(table.columns()))
            .counted(surplus + rows.get(0).getLong("sets"))
            .saying(
                count ->
                    Figures.count(surplus, "row is an exact copy", "rows are exact copies")
                        + " of another"
                        + (clauses.isEmpty() ? "" : ": " + Figures.list(clauses))
                        + "."));
  }
}
