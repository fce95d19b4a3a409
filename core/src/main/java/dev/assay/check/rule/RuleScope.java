package dev.assay.check.rule;

import dev.assay.engine.Engine;
import dev.assay.job.Job;
import dev.assay.job.RunSeries;
import dev.assay.source.type.Keys;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.util.List;
import java.util.Optional;

/**
 * What a rule needs in order to run.
 *
 * @param order decides which of two rows is the earlier
 * @param series whose saved runs a drift rule compares with
 */
public record RuleScope(
    Job job, CheckedTable table, Optional<Measure> measure, List<Expr> order, RunSeries series) {
  public Table rows() {
    return table.rows();
  }

  public Schema schema() {
    return table.rows().schema();
  }

  /** These columns of the source, as a key. */
  Keys.Side key(List<Expr.Name> columns) {
    return new Keys.Side(table.source(), columns.stream().map(Expr.Name::name).toList());
  }

  public Engine engine() {
    return job.engine();
  }
}
