package dev.assay.recipe.step;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import java.util.List;
import java.util.Set;

/** Any query over the table {@code input}. */
record SqlStep(Query query) implements Action {
  private static final String INPUT = "input";

  @Override
  public String subject() {
    return Sql.text(query).replaceAll("\\s+", " ");
  }

  @Override
  public List<Expr> expressions() {
    return List.of(Sql.literal(query));
  }

  @Override
  public List<String> tablesNamed() {
    return Action.super.tablesNamed().stream()
        .filter(name -> !name.equalsIgnoreCase(INPUT))
        .toList();
  }

  @Override
  public OrderUse orderUse() {
    return OrderUse.TIES;
  }

  @Override
  public Stage plan(StepInput input) {
    Set<String> named = Pipeline.namesIn(expressions());
    List<String> hidden =
        input.hidden().stream().filter(name -> named.contains(Schema.key(name))).toList();
    boolean bare = !input.numbered() && !input.accounting() && input.hidden().isEmpty();
    Query rows =
        Sql.query(
            "SELECT {0}, {1} FROM {2} ORDER BY {3}",
            bare ? List.of(Expr.Star.ALL) : Sql.columns(input.schema().names()),
            Sql.columns(hidden),
            input.from(),
            input.numbered() ? List.of(Symbol.ROW.column()) : List.of());
    return new Stage.Rebuilt(
        new Query.With(false, List.of(new Query.Cte(INPUT, rows, "")), query),
        false,
        hidden.stream().noneMatch(name -> selects(name, input.schema())),
        true);
  }

  /** Whether the query gives a hidden column by name, and not merely through a star. */
  private boolean selects(String hidden, Schema schema) {
    Table stub = Table.stored(INPUT, schema, INPUT, Dialect.BIGQUERY);
    Query overStub =
        Trees.rewriteTables(
            query,
            from ->
                from instanceof From.Named named && named.name().equalsIgnoreCase(INPUT)
                    ? new From.Bound(stub, requireNonNullElse(named.alias(), INPUT))
                    : from);
    return Sql.schemaOf(overStub).find(hidden).isPresent();
  }
}
