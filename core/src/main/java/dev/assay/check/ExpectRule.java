package dev.assay.check;

import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.SqlException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A condition that each row must meet. */
record ExpectRule(Terms terms, Expr condition, boolean nullsFail) implements Rule {
  @Override
  public List<Probe> prepare(Scope scope) {
    Analysis analysis = Sql.analyse(condition, scope.rows().schema());
    if (analysis.aggregates()) {
      throw new SqlException(
          condition.spot(),
          "'expect' is about one row. For a condition on aggregates, use 'table'.");
    }
    // IF keeps the condition from running, and perhaps failing, on rows that the rule leaves out.
    Function<Expr, Expr> scoped =
        test ->
            terms.where().isEmpty() ? test : Sql.expr("IF({0}, {1}, FALSE)", terms.applies(), test);
    Expr fails =
        nullsFail
            ? Sql.expr("NOT {0}", new Expr.Call("$IS_TRUE", List.of(condition), condition.spot()))
            : new Expr.Call("$IS_FALSE", List.of(condition), condition.spot());
    return List.of(
        new RowTest(
            terms,
            "expect",
            Optional.empty(),
            failure(),
            scoped.apply(fails),
            terms.applies(),
            nullsFail
                ? Optional.empty()
                : Optional.of(scoped.apply(Sql.expr("{0} IS NULL", condition))),
            Optional.empty(),
            Optional.empty()));
  }

  /** Spares the reader a double negative. */
  private String failure() {
    return condition instanceof Expr.Call not
            && not.name().equals("$NOT")
            && not.arguments().get(0) instanceof Expr.Call test
            && test.name().equals("$IS_TRUE")
        ? Sql.text(test.arguments().get(0)) + " holds, and should not"
        : Sql.text(condition) + " does not hold";
  }
}
