package dev.assay.check;

import static java.util.Objects.requireNonNullElse;

import dev.assay.engine.Row;
import dev.assay.profile.finding.Conditions;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.SqlException;
import java.util.List;
import java.util.Optional;

/** A condition on aggregates of the table. */
record TableRule(Terms terms, Expr condition, String wording) implements Rule {
  TableRule(Terms terms, Expr condition) {
    this(terms, condition, Sql.text(condition));
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    if (Sql.analyse(condition, scope.rows().schema()).readsRows()) {
      throw new SqlException(
          condition.spot(),
          "'table' takes a condition on aggregates, such as COUNT(*) > 100. For one on each row, use 'expect'.");
    }
    boolean compares =
        condition instanceof Expr.Call call && call.name().matches("\\$([<>!]?=|[<>]|BETWEEN)");
    Expr measured = compares ? ((Expr.Call) condition).arguments().get(0) : condition;
    Query query =
        Conditions.over(
            scope.rows(),
            Sql.query(
                "SELECT {0} AS holds, {1} AS measured, COUNT(*) AS n FROM {2}",
                new Expr.Call("$IS_TRUE", List.of(condition), condition.spot()),
                measured,
                terms.rowsOf(scope.rows())));
    return List.of(
        new TableTest(
            terms,
            "table",
            List.of(query),
            () -> {
              Row row = scope.job().engine().query(query).single();
              return new Outcome(
                  1,
                  row.getBoolean("holds") ? 0 : 1,
                  wording
                      + " does not hold"
                      + (compares
                          ? ": it is " + requireNonNullElse(row.getString("measured"), "NULL")
                          : ""),
                  List.of(),
                  Optional.empty());
            }));
  }
}
