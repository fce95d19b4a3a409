package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.engine.Row;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.SqlException;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A condition on aggregates of the table. */
public record TableRule(RuleSettings settings, Expr condition, Text wording) implements Rule {
  private static final Set<String> COMPARISONS =
      Set.of("$=", "$!=", "$<", "$<=", "$>", "$>=", "$BETWEEN");

  public TableRule(RuleSettings settings, Expr condition) {
    this(settings, condition, Text.sql(Sql.text(condition)));
  }

  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    return new TableRule(settings, inputs.expr(rule.get("table")));
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    if (Sql.analyse(condition, scope.schema()).readsRows()) {
      throw new SqlException(
          condition.spot(),
          "'table' takes a condition on aggregates, such as COUNT(*) > 100. For one on each row, use 'expect'.");
    }
    Query query =
        CheckedTable.over(
            scope.rows(),
            Sql.query(
                "SELECT {0} AS holds, {1} AS measured, COUNT(*) AS n FROM {2}",
                RowTest.isTrue(condition),
                measured().orElse(Sql.FALSE),
                settings.rowsOf(scope.rows())));
    return List.of(TableTest.of(settings, "table", List.of(query), () -> run(scope, query)));
  }

  private TableTest.Result run(RuleScope scope, Query query) {
    Row row = scope.engine().query(query).single();
    if (row.getBoolean("holds")) {
      return TableTest.Result.whole(1, Faults.NONE);
    }
    Text sentence = wording.plus(" does not hold");
    if (measured().isPresent()) {
      boolean counts =
          measured().get() instanceof Expr.Call call
              && Set.of("COUNT", "COUNTIF").contains(call.name());
      sentence =
          sentence
              .plus(": it is ")
              .plus(
                  counts ? row.getString("measured") : new ResultCells(query).of(row, "measured"));
    }
    return TableTest.Result.whole(
        1, Faults.of(Count.Unit.CONDITION, sentence, List.of(sentence), List.of()));
  }

  /** The left side of a comparison, whose value the reader will want to know. */
  private Optional<Expr> measured() {
    return condition instanceof Expr.Call call && COMPARISONS.contains(call.name())
        ? Optional.of(call.arguments().get(0))
        : Optional.empty();
  }
}
