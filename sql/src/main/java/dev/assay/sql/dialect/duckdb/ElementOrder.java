package dev.assay.sql.dialect.duckdb;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the order of an array's elements where a query that reads nothing else gathers them again.
 * GoogleSQL promises no order there, but BigQuery keeps that of first appearance, and queries such
 * as {@code ARRAY(SELECT DISTINCT x FROM UNNEST(a))} count on it. DuckDB's hash tables do not.
 */
final class ElementOrder extends Rewriter {
  /** More elements than any array has. */
  private static final long SPAN = 1L << 31;

  @Override
  protected Plan.Block block(Plan.Block given) {
    Plan.Block block = super.block(given);
    Term position = position(block.from());
    Plan.Grouping grouping = block.grouping();
    if (position == null
        || grouping == null
        || !grouping.keys().stream().allMatch(GroupKey.Single.class::isInstance)
        || block.results().stream().noneMatch(each -> Terms.any(each, ElementOrder::isUnordered))) {
      return block;
    }
    return numbered(block.mapResults(result -> ordered(result, position)));
  }

  @Override
  protected Term term(Term term) {
    Term own = super.term(term);
    return own instanceof Term.Nested query
            && query.use() == Expr.Use.ARRAY
            && query.plan() instanceof Plan.Block block
        ? query.with(inOrder(block))
        : own;
  }

  private static boolean isUnordered(Term term) {
    return term instanceof Term.Apply call
        && call.aggregates()
        && call.function().is(Trait.ORDERED)
        && call.modifiers().orderBy().isEmpty()
        && call.modifiers().groupBy().isEmpty()
        && !(call.modifiers().distinct() && call.modifiers().having() != null);
  }

  private static Term ordered(Term term, Term position) {
    if (!isUnordered(term)) {
      return term.map(part -> ordered(part, position));
    }
    Term.Apply call = (Term.Apply) term;
    Modifiers own = call.modifiers();
    return call.with(
        new Modifiers(
            own.safe(),
            false,
            own.nulls(),
            own.having(),
            own.distinct() ? call.arguments().subList(0, 1) : List.of(),
            own.filter(),
            ascending(own.distinct() ? Terms.call("MIN", position) : position),
            own.limit(),
            null));
  }

  /** The rows of an ARRAY subquery, each at the place of its first element. */
  private static Plan.Block inOrder(Plan.Block given) {
    Plan.Block block = given.distinct() && isPlain(given) ? given.groupedByAll() : given;
    Term position = position(block.from());
    Plan.Order order = block.order();
    if (position == null || block.distinct() || !order.keys().isEmpty()) {
      return given;
    }
    Term key = block.grouping() == null ? position : Terms.call("MIN", position);
    return numbered(block.ordered(new Plan.Order(ascending(key), order.limit(), order.offset())));
  }

  private static boolean isPlain(Plan.Block block) {
    return block.grouping() == null
        && block.qualify() == null
        && block.values().stream()
            .noneMatch(
                value ->
                    Terms.windows(value)
                        || Terms.drawsLots(value)
                        || Terms.any(value, Term.Nested.class::isInstance));
  }

  /** A number that sorts the rows of one array, or of two; null for any other FROM. */
  private static @Nullable Term position(@Nullable Input from) {
    if (from instanceof Input.Elements array) {
      return array.range().column(Input.Elements.OFFSET.position());
    }
    return from instanceof Input.Joined join
            && join.kind().equals("CROSS")
            && join.left() instanceof Input.Elements outer
            && join.right() instanceof Input.Elements inner
        ? Terms.call(
            "$+",
            Terms.call("$*", requireNonNull(position(outer)), Terms.literal(SPAN)),
            requireNonNull(position(inner)))
        : null;
  }

  private static Plan.Block numbered(Plan.Block block) {
    return block.reading(numbered(requireNonNull(block.from())), block.where());
  }

  private static Input numbered(Input from) {
    if (from instanceof Input.Joined join) {
      return new Input.Joined(join.kind(), numbered(join.left()), numbered(join.right()), null);
    }
    Input.Elements array = (Input.Elements) from;
    return new Input.Elements(array.range(), array.array(), array.lateral(), true);
  }

  private static List<SortKey> ascending(Term key) {
    return List.of(new SortKey(key, false, true));
  }
}
