package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import java.util.List;

/** Binds any query. */
final class QueryBinder {
  private final Context context;

  QueryBinder(Context context) {
    this.context = context.deeper();
  }

  Relation bind(Query query) {
    return bind(query, false);
  }

  /** With {@code asArray}, rows that come from an array keep its order. */
  Relation bind(Query query, boolean asArray) {
    if (query instanceof Query.With with) {
      WithBinder definitions = new WithBinder(context, with);
      return definitions.around(new QueryBinder(definitions.inner()).bind(with.body(), asArray));
    } else if (query instanceof Query.SetOperation set) {
      return new SetBinder(set)
          .bind(set.inputs().stream().map(input -> new QueryBinder(context).bind(input)).toList());
    } else if (query instanceof Query.Pipe pipe) {
      return new PipeBinder(context, pipe).bind(asArray);
    }
    Query.Ordered clauses =
        query instanceof Query.Ordered own ? own : new Query.Ordered(query, List.of(), null, 0);
    if (clauses.input() instanceof Query.Select select) {
      return new SelectBinder(context, select).bind(clauses, asArray);
    }
    return around(new QueryBinder(context).bind(clauses.input(), asArray), clauses);
  }

  /** ORDER BY or LIMIT after a set operation, or after a query in brackets. */
  private Relation around(Relation input, Query.Ordered clauses) {
    Long limit = clauses.limit();
    if (clauses.orderBy().isEmpty()
        && input.plan() instanceof Plan.Block block
        && block.order().limit() == null) {
      return new Relation(
          block.ordered(new Plan.Order(block.order().keys(), limit, clauses.offset())),
          input.valueTable());
    }
    Clause rows = Clause.of(input, null);
    Query.Select all =
        Query.Select.of(List.of(Expr.Star.ALL), new From.Previous(), null, List.of());
    Plan.Block block =
        (Plan.Block) new SelectBinder(context.after(rows), all).bind(clauses, false).plan();
    Columns row = Columns.of(requireNonNull(rows.input()).ranges().get(0));
    return new Relation(block.giving(row.schema(), row.outputs()), input.valueTable());
  }
}
