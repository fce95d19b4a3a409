package dev.assay.recipe.step;

import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import java.util.List;
import java.util.Optional;

/** Replaces the values of a column that another table lists, and leaves the others. */
record LookupStep(
    Expr.Name column, String into, Pipeline table, Optional<Expr.Name> from, Optional<Expr.Name> to)
    implements Action {

  @Override
  public String subject() {
    return column.name();
  }

  @Override
  public List<Expr> expressions() {
    return List.of(column, Sql.column(into));
  }

  @Override
  public Width width() {
    return Width.NAMED;
  }

  @Override
  public List<Pipeline> others() {
    return List.of(table);
  }

  @Override
  public Stage plan(StepInput input) {
    input.schema().require(column);
    StepInput other = input.context().read(table);
    Symbol mapped = input.symbol("mapped");
    Symbol old = input.symbol("old");
    Symbol fresh = input.symbol("new");
    Query pairs =
        Sql.query(
            "SELECT DISTINCT {0} AS {3}, {1} AS {4} FROM {2} WHERE {0} IS NOT NULL",
            side(from, 0, other.schema()), side(to, 1, other.schema()), other.from(), old, fresh);
    Expr value =
        new Expr.Call(
            "IF", List.of(Sql.expr("{0} IS NULL", old), column, fresh.column()), column.spot());
    Optional<Expr.Alias> replaced =
        input.schema().find(into).map(own -> new Expr.Alias(value, own.name()));
    Expr star =
        new Expr.Star(mapped.column(), List.of(), replaced.stream().toList(), List.of(), Spot.NONE);
    From joined =
        new From.Join(
            "LEFT",
            input.from().as(mapped.name()),
            new From.Derived(pairs, null),
            new Expr.Call("$=", List.of(column, old.column()), column.spot()),
            List.of(),
            column.spot());
    return RowStage.of(
            joined,
            replaced.isPresent() ? List.of(star) : List.of(star, Sql.as(value, into)),
            RowStage.Reach.OTHER_TABLE)
        .assigning(List.of(RowStage.Assignment.mapping(column, into, value)))
        .guarded(ambiguity(pairs, old));
  }

  private static Stage.Guard ambiguity(Query pairs, Symbol old) {
    return new Stage.Guard(
        Sql.query(
            """
            SELECT CONCAT("'", CAST({1} AS STRING), "'") AS $example FROM {0}
            GROUP BY 1 HAVING COUNT(*) > 1 ORDER BY 1 LIMIT 5""",
            pairs, old),
        "The lookup table gives more than one result for ",
        ". Keep one row for each.",
        Optional.empty());
  }

  private static Expr side(Optional<Expr.Name> named, int position, Schema table) {
    if (named.isEmpty() && table.columns().size() != 2) {
      throw new AssayException("Name the lookup table's columns with 'from' and 'to'.");
    }
    return Sql.column(
        named.map(table::require).orElseGet(() -> table.columns().get(position)).name());
  }
}
