package dev.assay.sql.parse;

import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Trees;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SELECT WITH AGGREGATION_THRESHOLD, as a HAVING that keeps the groups of enough privacy units. */
record AggregationThreshold(long least, Expr unit, Spot spot) {
  private static final Set<String> ALLOWED =
      Set.of(
          "APPROX_COUNT_DISTINCT",
          "AVG",
          "COUNT",
          "$COUNT_ROWS",
          "COUNTIF",
          "LOGICAL_AND",
          "LOGICAL_OR",
          "SUM",
          "COVAR_POP",
          "COVAR_SAMP",
          "STDDEV_POP",
          "STDDEV_SAMP",
          "VAR_POP",
          "VAR_SAMP");

  /** Reads its OPTIONS. */
  static AggregationThreshold read(Cursor in, ExprParser exprs) {
    Spot spot = in.spot();
    long least = 0;
    Expr unit = null;
    if (in.take("OPTIONS", "(")) {
      do {
        if (least == 0 && in.take("THRESHOLD", "=")) {
          least = in.count();
        } else if (unit == null && in.take("PRIVACY_UNIT_COLUMN", "=")) {
          unit = exprs.expr();
        } else {
          throw in.unexpected("threshold and privacy_unit_column, once each");
        }
      } while (in.take(","));
      in.expect(")");
    }
    if (least == 0 || !(unit instanceof Expr.Name || unit instanceof Expr.Field)) {
      throw new SqlException(
          spot,
          "AGGREGATION_THRESHOLD needs OPTIONS with a threshold above 0 and a privacy_unit_column. A view's privacy policy is not supported.");
    }
    return new AggregationThreshold(least, unit, spot);
  }

  Expr having(List<Expr> items, @Nullable Expr written) {
    Stream.concat(items.stream(), Stream.ofNullable(written)).forEach(this::requireAllowed);
    Expr enough =
        Parser.ofTemplate(
                "COUNT(DISTINCT IFNULL({0}, ERROR({1}))) >= {2}",
                List.of(unit, "A privacy unit is NULL. Leave such rows out with WHERE.", least))
            .expr();
    return written == null ? enough : ExprParser.call("$AND", spot, written, enough);
  }

  private void requireAllowed(Expr item) {
    for (Expr.Call call : Trees.find(item, Expr.Call.class)) {
      if (Functions.exists(call.name())
          && Functions.is(call.name(), Trait.AGGREGATE)
          && (!ALLOWED.contains(call.name()) || !call.clauses().groupBy().isEmpty())) {
        throw new SqlException(
            call.spot(),
            "AGGREGATION_THRESHOLD allows no "
                + call.name()
                + " here, since it could show one unit's value.");
      }
    }
    if (Trees.find(item, Expr.Invoke.class).stream()
        .anyMatch(call -> call.routine() instanceof Routine.OfValue own && own.aggregates())) {
      throw new SqlException(
          spot, "AGGREGATION_THRESHOLD allows no aggregate function of your own.");
    }
    // In HAVING, the alias would hide the column.
    if (item instanceof Expr.Alias alias
        && Trees.find(unit, Expr.Name.class).stream()
            .anyMatch(name -> name.name().equalsIgnoreCase(alias.name()))) {
      throw new SqlException(spot, alias.name() + " names the privacy unit. Choose another alias.");
    }
  }
}
