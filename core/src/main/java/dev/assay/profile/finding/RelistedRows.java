package dev.assay.profile.finding;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One thing listed under different ids: rows that agree in far more than chance would explain. */
final class RelistedRows implements Detector {
  private static final double UNLIKELY = 0.05;
  private static final long ROWS_IN_A_SLICE = 150_000;
  private final Engine engine;

  RelistedRows(Engine engine) {
    this.engine = engine;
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
    List<InspectedColumn> key = table.key();
    List<InspectedColumn> rest = table.columns(column -> !key.contains(column) && column.isPlain());
    List<InspectedColumn> timeless =
        rest.stream().filter(column -> !column.scale().isDate()).toList();
    List<InspectedColumn> compared =
        coincidences(table, timeless) < Math.max(UNLIKELY, table.rows() / 2000.0) ? timeless : rest;
    double chance = coincidences(table, compared);
    if (key.size() != 1
        || compared.size() < 2
        || chance >= Math.max(UNLIKELY, table.rows() / 2000.0)
        || compared.stream().anyMatch(column -> column.facts().distinct() == table.rows())) {
      return;
    }
    Expr id = key.get(0).expr();
    // Rows that agree share their most varied value, so a slice by that value keeps them together.
    InspectedColumn varied =
        Collections.max(compared, Comparator.comparingLong(column -> column.facts().distinct()));
    long slices = table.rows() / ROWS_IN_A_SLICE;
    if (slices > 1
        && engine.can(Capability.CHEAP_QUERIES)
        && things(
                    table,
                    id,
                    compared,
                    Sql.expr("MOD(ASSAY.ROW_HASH({0}), {1}) = 0", varied.expr(), slices))
                .getLong("things")
            == 0) {
      return;
    }
    Row found = things(table, id, compared, Sql.TRUE);
    if (found.getLong("things") > chance * 10 && found.getLong("n") * 2 < table.rows()) {
      table.report(
          new Candidate(
                  FindingKind.SAME_THING,
                  Stream.concat(key.stream(), compared.stream()).toList(),
                  Conditions.disagreeing(compared, key))
              .counted(found.getLong("n"))
              .inRows(
                  Figures.count(found.getLong("things"), "thing seems", "things seem")
                      + " to be listed under more than one "
                      + key.get(0).name()
                      + ", such as "
                      + found.getString("example")
                      + ": they agree in every other column"
                      + (compared.size() < rest.size() ? " but the dates" : "")));
    }
  }

  private Row things(InspectedTable table, Expr id, List<InspectedColumn> compared, Expr where) {
    return engine
        .query(
            Sql.query(
                "SELECT SUM(n) AS n, COUNT(*) AS things, MIN(label) AS example FROM (SELECT COUNT(*) AS n, CONCAT(MIN({0}), ' and ', MAX({0})) AS label FROM {1} WHERE {3} GROUP BY ASSAY.ROW_HASH({2}) HAVING MIN({0}) != MAX({0}))",
                id, table.facts().written(), Conditions.exprs(compared), where))
        .single();
  }

  private static double chanceOfAgreeing(InspectedColumn column) {
    ValueCounts values = column.values();
    double pairs = 0;
    for (String value : values.values()) {
      pairs += (double) values.count(value) * (values.count(value) - 1);
    }
    double filled = (double) column.filled() / (column.filled() + column.facts().missing());
    return (1 - filled) * (1 - filled)
        + filled
            * filled
            * Math.max(
                pairs / Math.max(1, (double) values.total() * (values.total() - 1)),
                1.0 / Math.max(1, column.facts().distinct()));
  }
}
