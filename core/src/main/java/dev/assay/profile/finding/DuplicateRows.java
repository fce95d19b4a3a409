package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows that are exact copies, and where they gather. */
final class DuplicateRows implements Detector {
  private static final int MOST_GROUPINGS = 6;

  private static final double MANY = 0.05;

  private final Engine engine;
  private final Findings.RowFacts facts;

  DuplicateRows(Engine engine, Findings.RowFacts facts) {
    this.engine = engine;
    this.facts = facts;
  }

  @Override
  public void search(InspectedTable table) {
    ExactCopies copies = facts.copies();
    if (copies.rows().isEmpty()) {
      return;
    }
    // A row that comes many times over is a blank or a commonplace, not a second load.
    boolean named =
        facts.key().isPresent()
            || (copies.surplus() <= 1.5 * copies.sets()
                && table.columns().stream().anyMatch(this::tellsRowsApart));
    double chance = RelistedRows.coincidences(table, table.columns());
    // In a narrow table of few values, equal rows are only to be expected.
    if (!named && chance * 3 > copies.surplus()) {
      return;
    }
    // Two like purchases on one day are common. A load that ran twice leaves many pairs, or leaves
    // them together.
    boolean pairs =
        table.columns().stream().anyMatch(DuplicateRows::isOccasion)
            && chance * 10 <= copies.surplus()
            && copies.surplus() <= 1.05 * copies.sets();
    Text gathering = named || pairs ? gathering(table, copies.rows().get()) : Text.EMPTY;
    boolean sure =
        named || (pairs && (copies.surplus() >= MANY * table.rows() || !gathering.isEmpty()));
    table.report(
        new Candidate(
                FindingKind.DUPLICATE_ROWS,
                table.columns(),
                Conditions.repeated(table, table.columns()))
            .counted(copies.surplus() + copies.sets())
            .costing((double) copies.surplus() / table.rows())
            .onlyNoteIf(!sure)
            .saying(
                rows ->
                    Text.format(
                        "{} of another ({} with their originals){}.{}",
                        Figures.count(
                            copies.surplus(), "row is an exact copy", "rows are exact copies"),
                        Wording.rows(rows),
                        gathering,
                        sure
                            ? ""
                            : " No column names a row, so they may be different things that look alike.")));
  }

  /** A name, a code or a moment that most rows have to themselves. */
  private boolean tellsRowsApart(InspectedColumn column) {
    long rows = column.filled() + column.facts().missing();
    double needed =
        column.isIdentifier() ? 0.5 : column.isWords() ? 0.8 : column.scale().isAmount() ? 1 : 0.95;
    return column.facts().distinct() >= needed * (rows - facts.copies().surplus())
        && column.facts().distinct() * 4 > rows;
  }

  /** An id or a date ties a row to one thing or event, as a row of measurements is not. */
  private static boolean isOccasion(InspectedColumn column) {
    return column.isIdentifier() || column.scale().isDate();
  }

  /** A clause for the groups and days that have far more than their share of the copies. */
  private Text gathering(InspectedTable table, Table sets) {
    List<InspectedColumn> columns =
        new ArrayList<>(Concentration.groups(table).stream().limit(MOST_GROUPINGS).toList());
    table.compared(column -> column.scale().isDate()).stream().limit(1).forEach(columns::add);
    if (columns.isEmpty() || facts.copies().surplus() < Concentration.FEWEST_ROWS) {
      return Text.EMPTY;
    }
    Symbol size = ExactCopies.SIZE;
    Table typed =
        table
            .loaded()
            .typed(
                sets,
                columns.stream().map(InspectedColumn::plan).toList(),
                List.of(new LoadedRows.Extra(size, Type.INT64, size.column())));
    List<Map<String, Long>> gathered =
        columns.stream().<Map<String, Long>>map(column -> new HashMap<>()).toList();
    Rows counts =
        engine.query(
            Sql.unionAll(
                IntStream.range(0, columns.size())
                    .mapToObj(
                        i ->
                            Sql.query(
                                "SELECT {0}, CAST({1} AS STRING), SUM({2} - 1) FROM {3} AS $rows GROUP BY 2",
                                i,
                                columns.get(i).scale().isDate()
                                    ? columns.get(i).scale().day()
                                    : columns.get(i).expr(),
                                size,
                                typed))
                    .toList()));
    for (Row row : counts) {
      if (row.get(0) instanceof Long i
          && row.get(1) instanceof String value
          && row.get(2) instanceof Long rows) {
        gathered.get(i.intValue()).put(value, rows);
      }
    }
    List<Text> clauses =
        IntStream.range(0, columns.size())
            .mapToObj(i -> Concentration.describe(columns.get(i), ValueCounts.of(gathered.get(i))))
            .filter(clause -> !clause.isEmpty())
            .toList();
    return clauses.isEmpty() ? Text.EMPTY : Text.format(": {}", Text.list(clauses));
  }
}
