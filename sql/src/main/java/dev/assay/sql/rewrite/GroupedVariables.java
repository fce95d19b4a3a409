package dev.assay.sql.rewrite;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a subquery read a variable that holds an aggregate or a window function, as in {@code
 * median(ARRAY_AGG(x))}. Engines allow no subquery in a lambda, so a query below computes the
 * value, and its column takes the variable's place.
 */
public final class GroupedVariables extends Rewriter {
  @Override
  protected Plan.Block block(Plan.Block given) {
    Plan.Block block = super.block(given);
    Plan.Grouping grouping = block.grouping();
    if (grouping != null && has(block, Terms::aggregates)) {
      block = groupedBelow(block, grouping);
    }
    return has(block, Terms::windows) ? windowedBelow(block) : block;
  }

  private static boolean has(Plan.Block block, Predicate<Term> value) {
    return block.results().stream()
        .anyMatch(
            result ->
                Terms.any(
                    result,
                    term ->
                        term instanceof Term.Local local
                            && value.test(local.value())
                            && Terms.any(local.body(), Term.Nested.class::isInstance)));
  }

  private static Plan.Block groupedBelow(Plan.Block block, Plan.Grouping grouping) {
    Below below = new Below(block, grouping.terms(), Term.Apply::aggregates);
    Plan.Block above =
        new Plan.Block(
            block.schema(),
            block.outputs(),
            block.distinct(),
            null,
            grouping.having(),
            null,
            block.qualify(),
            block.order());
    return below.under(above, new Plan.Grouping(grouping.keys(), null));
  }

  private static Plan.Block windowedBelow(Plan.Block block) {
    Plan.Grouping grouping = block.grouping();
    Below below =
        new Below(
            block,
            grouping == null ? Set.of() : grouping.terms(),
            call -> call.aggregates() || call.modifiers().over() != null);
    Plan.Block above =
        new Plan.Block(
            block.schema(),
            block.outputs(),
            block.distinct(),
            null,
            block.qualify(),
            null,
            null,
            block.order());
    return below.under(above, grouping);
  }

  /** The query below one SELECT, which takes over its FROM and WHERE. */
  private static final class Below extends Rewriter {
    private final Plan.Block block;
    private final Set<Term> keys;
    private final Predicate<Term.Apply> computed;
    private final List<Range> own;
    private final Map<Term, Term> columns = new LinkedHashMap<>();
    private final Map<Range, Term> variables = new HashMap<>();
    private int subqueries;

    Below(Plan.Block block, Set<Term> keys, Predicate<Term.Apply> computed) {
      this.block = block;
      this.keys = keys;
      this.computed = computed;
      Input from = block.from();
      own = from == null ? List.of() : from.ranges();
    }

    /** The first pass finds its columns, and the second refers to them. */
    Plan.Block under(Plan.Block above, Plan.@Nullable Grouping grouping) {
      var unused = block(above);
      List<Term> values = List.copyOf(columns.keySet());
      Input.Inline input =
          Input.Inline.of(
              new Plan.Block(
                  new Schema(values.stream().map(value -> new Column("", value.type())).toList()),
                  IntStream.range(0, values.size())
                      .mapToObj(i -> new Plan.Output(Slot.of(i), values.get(i)))
                      .toList(),
                  false,
                  block.from(),
                  block.where(),
                  grouping,
                  null,
                  Plan.Order.NONE));
      for (int i = 0; i < values.size(); i++) {
        columns.put(values.get(i), input.range().column(i));
      }
      Plan.Block result = block(above);
      return result.reading(input, result.where());
    }

    @Override
    public Plan plan(Plan plan) {
      subqueries++;
      Plan result = super.plan(plan);
      subqueries--;
      return result;
    }

    @Override
    protected Term term(Term term) {
      if ((keys.contains(term) && !term.operand().isKnown())
          || (term instanceof Term.Ref column && own.contains(column.range()))
          || (subqueries == 0 && term instanceof Term.Apply call && computed.test(call))) {
        return columns.computeIfAbsent(term, same -> same);
      }
      if (subqueries == 0 && term instanceof Term.Local local && isSettledBelow(local.value())) {
        variables.put(local.variable(), term(local.value()));
        return term(local.body());
      }
      return term instanceof Term.Ref column
          ? variables.getOrDefault(column.range(), term)
          : super.term(term);
    }

    private boolean isSettledBelow(Term value) {
      return !Terms.drawsLots(value)
          && !Terms.any(
              value,
              part ->
                  part instanceof Term.Apply call
                      && call.modifiers().over() != null
                      && !computed.test(call));
    }
  }
}
