package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.Identity;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing listed under different ids: rows that share a title, address or moment, and all else.
 */
final class RelistedRows implements Detector {
  private static final double UNLIKELY = 0.05;
  private static final double RARE = 0.2;

  private final Engine engine;
  private final Findings.RowFacts facts;

  RelistedRows(Engine engine, Findings.RowFacts facts) {
    this.engine = engine;
    this.facts = facts;
  }

  /** The pairs of rows that would agree in these columns by chance. */
  static double coincidences(InspectedTable table, List<InspectedColumn> columns) {
    List<Double> chances = columns.stream().map(RelistedRows::chanceOfAgreeing).sorted().toList();
    double pairs = (double) table.rows() * table.rows() / 2;
    // Columns are seldom independent, so after the first few each counts for half.
    for (int i = 0; i < chances.size(); i++) {
      pairs *= i < 2 ? chances.get(i) : Math.sqrt(chances.get(i));
    }
    return pairs;
  }

  @Override
  public void search(InspectedTable table) {
    List<InspectedColumn> key = table.named(facts.key().map(KeyCounts::columns).orElse(List.of()));
    if (key.size() != 1 || !key.get(0).isIdentifier() || key.get(0).facts().missing() > 0) {
      return;
    }
    List<InspectedColumn> rest =
        table.columns().stream()
            .filter(column -> !key.contains(column) && column.isPlain())
            .toList();
    // A thing that is listed again gets a new date, unless its moment is all that marks it.
    List<InspectedColumn> timeless =
        rest.stream().filter(column -> !column.scale().isDate()).toList();
    List<InspectedColumn> compared = areTelling(table, timeless) ? timeless : rest;
    if (areTelling(table, compared)
        && compared.stream().noneMatch(column -> column.facts().distinct() == table.rows())) {
      search(table, key.get(0), compared, compared.size() < rest.size());
    }
  }

  /**
   * Two customers may agree in twenty small things, but hardly in a name or a moment of their own.
   */
  private static boolean areTelling(InspectedTable table, List<InspectedColumn> columns) {
    return columns.size() >= 2
        && columns.stream()
            .anyMatch(
                column ->
                    !column.scale().isAmount() && column.facts().distinct() >= 0.8 * table.rows())
        && coincidences(table, columns) < Math.max(UNLIKELY, table.rows() / 2000.0);
  }

  private void search(
      InspectedTable table,
      InspectedColumn id,
      List<InspectedColumn> compared,
      boolean datesAside) {
    List<Identity> identities = compared.stream().map(column -> column.facts().identity()).toList();
    Optional<Table> suspects = table.loaded().sharingIfCheap(engine, identities);
    if (suspects.isEmpty()) {
      return;
    }
    Row found = things(suspects.get(), id, identities);
    if (found.getLong("things") > coincidences(table, compared) * 10) {
      table.report(
          new Candidate(
                  FindingKind.SAME_THING,
                  Stream.concat(Stream.of(id), compared.stream()).toList(),
                  Conditions.disagreeing(table, compared, List.of(id)))
              .counted(found.getLong("n"))
              .atMost(RARE * table.rows())
              // One firm may have two licences, but one event hardly has two ids.
              .onlyNoteIf(
                  compared.stream()
                      .noneMatch(
                          column ->
                              column.scale().isDate() && !column.scale().type().is(Kind.DATE)))
              .costing((double) (found.getLong("n") - found.getLong("things")) / table.rows())
              .inRows(
                  "{} to be listed under more than one {}, such as {}: they agree in every other column{}",
                  Figures.count(found.getLong("things"), "thing seems", "things seem"),
                  id.name(),
                  Wording.cell(id, String.valueOf(found.getString("example"))),
                  datesAside ? " but the dates" : ""));
    }
  }

  private Row things(Table rows, InspectedColumn id, List<Identity> compared) {
    List<Expr> keys = Identity.keys(compared);
    return engine
        .query(
            Sql.query(
                """
                SELECT SUM(n) AS n, COUNT(*) AS things, MIN(label) AS example
                FROM (SELECT COUNT(*) AS n, CONCAT(MIN({0}), ' and ', MAX({0})) AS label FROM {1}
                  GROUP BY {2} HAVING MIN({0}) != MAX({0}))""",
                id.plan().text(), rows, keys))
        .single();
  }

  private static double chanceOfAgreeing(InspectedColumn column) {
    ValueCounts values = column.values();
    double pairs = 0;
    for (String value : values.values()) {
      pairs += (double) values.count(value) * (values.count(value) - 1);
    }
    double filled = (double) column.filled() / (column.filled() + column.facts().missing());
    double amongFilled = pairs / Math.max(1, (double) values.total() * (values.total() - 1));
    return (1 - filled) * (1 - filled)
        + filled * filled * Math.max(amongFilled, 1.0 / Math.max(1, column.facts().distinct()));
  }
}
