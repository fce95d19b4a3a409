package dev.assay.sql.rewrite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Keeps of each query only the columns that its reader uses, and adds those cells as written that
 * its reader needs. It works from the result down, so a column that nothing uses is never looked
 * at.
 */
public final class Pruner {
  private final boolean keepsSteps;
  private final Map<Range, SortedSet<Slot>> demands = new HashMap<>();
  private final Map<Range, Integer> uses = new HashMap<>();
  private int depth;

  private Pruner(boolean keepsSteps) {
    this.keepsSteps = keepsSteps;
  }

  public static Plan prune(Plan plan) {
    return new Pruner(false).whole(plan);
  }

  /** Drops no column that a query shows, for SQL that people will read and change. */
  public static Plan keepingSteps(Plan plan) {
    return new Pruner(true).whole(plan);
  }

  private Plan whole(Plan plan) {
    return exactly(plan, new TreeSet<>(plan.slots()));
  }

  /** A plan that gives these slots and no other. */
  private Plan exactly(Plan plan, SortedSet<Slot> wanted) {
    Plan pruned = plan(plan, wanted);
    if (pruned.slots().equals(List.copyOf(wanted))) {
      return pruned;
    }
    Input.Inline input = Input.Inline.of(pruned);
    return Plan.Block.of(
        pruned.schema(),
        wanted.stream()
            .map(
                slot ->
                    new Plan.Output(
                        slot,
                        slot.equals(Slot.FILLER)
                            ? Terms.literal(1)
                            : new Term.Ref(input.range(), slot, Spot.NONE)))
            .toList(),
        input);
  }

  /** A plan that gives at least these slots. */
  private Plan plan(Plan plan, SortedSet<Slot> wanted) {
    if (++depth > Plan.DEEPEST) {
      throw Plan.tooDeep();
    }
    SortedSet<Slot> some = wanted.isEmpty() ? new TreeSet<>(Set.of(Slot.FILLER)) : wanted;
    Plan pruned;
    if (plan instanceof Plan.Block block) {
      pruned = block(block, some);
    } else if (plan instanceof Plan.Combine set) {
      SortedSet<Slot> each = set.keepsEveryRow() ? some : new TreeSet<>(set.slots());
      pruned =
          new Plan.Combine(
              set.schema(),
              set.operator(),
              set.inputs().stream().map(input -> exactly(input, each)).toList());
    } else if (plan instanceof Plan.Spread spread) {
      pruned = spread(spread, some);
    } else {
      pruned = defining((Plan.Defining) plan, some);
    }
    depth--;
    return pruned;
  }

  private Plan spread(Plan.Spread spread, SortedSet<Slot> wanted) {
    SortedSet<Slot> needed = new TreeSet<>(wanted);
    needed.removeIf(slot -> slot.position() >= spread.kept());
    needed.addAll(spread.input().slots().subList(spread.kept(), spread.input().slots().size()));
    return spread.with(block(spread.input(), needed));
  }

  private Plan defining(Plan.Defining with, SortedSet<Slot> wanted) {
    Plan body = plan(with.body(), wanted);
    Deque<Plan.Definition> kept = new ArrayDeque<>();
    for (int i = with.definitions().size() - 1; i >= 0; i--) {
      Plan.Definition definition = with.definitions().get(i);
      Integer count = uses.get(definition.name());
      if (count != null || keepsSteps) {
        SortedSet<Slot> needed =
            definition.recursive()
                ? new TreeSet<>(definition.plan().slots())
                : shown(definition.name());
        kept.addFirst(
            definition.with(plan(definition.plan(), needed), requireNonNullElse(count, 0)));
      }
      uses.remove(definition.name());
      demands.remove(definition.name());
    }
    return kept.isEmpty() ? body : new Plan.Defining(List.copyOf(kept), body);
  }

  private Plan.Block block(Plan.Block bound, SortedSet<Slot> wanted) {
    // Cells as written must not tell rows apart, so they become an aggregate.
    Plan.Block block =
        bound.distinct() && wanted.stream().anyMatch(Slot::written) ? bound.groupedByAll() : bound;
    Plan.Grouping grouping = block.grouping();
    Set<Term> keys = grouping == null ? Set.of() : grouping.terms();
    Map<Term, Term> subqueries = new HashMap<>();
    Plan.Block results =
        block
            .giving(block.schema(), outputs(block, wanted, keys))
            .mapResults(term -> term(term, keys, subqueries));
    Term where = block.where() == null ? null : term(requireNonNull(block.where()));
    Input from = block.from();
    return results.reading(from == null ? null : input(from), where);
  }

  private static List<Plan.Output> outputs(
      Plan.Block block, SortedSet<Slot> wanted, Set<Term> keys) {
    SortedSet<Slot> slots = new TreeSet<>(wanted);
    slots.remove(Slot.FILLER);
    if (block.distinct() || !keys.isEmpty()) {
      // BigQuery knows a computed key in the later clauses only by its name.
      block.outputs().stream()
          .filter(output -> block.distinct() || keys.contains(output.value()))
          .forEach(output -> slots.add(output.slot()));
    }
    List<Plan.Output> outputs = new ArrayList<>();
    for (Slot slot : slots) {
      Term value = block.outputs().get(slot.position()).value();
      outputs.add(new Plan.Output(slot, slot.written() ? new Term.Written(value) : value));
    }
    boolean oneGroup = block.grouping() != null && keys.isEmpty();
    if (oneGroup
        ? outputs.stream().noneMatch(output -> Terms.aggregates(output.value()))
        : outputs.isEmpty()) {
      outputs.add(
          new Plan.Output(Slot.FILLER, oneGroup ? Terms.call("$COUNT_ROWS") : Terms.literal(1)));
    }
    return outputs;
  }

  private Input input(Input input) {
    if (input instanceof Input.Scan scan) {
      return new Input.Scan(
          scan.range(), scan.table(), scan.storage(), List.copyOf(taken(scan.range())));
    } else if (input instanceof Input.Inline inline) {
      SortedSet<Slot> used = shown(inline.range());
      return new Input.Inline(
          inline.range(), plan(inline.plan(), used), inline.view(), List.copyOf(used));
    } else if (input instanceof Input.Defined defined) {
      SortedSet<Slot> used = taken(defined.range());
      demand(defined.definition()).addAll(used);
      uses.merge(defined.definition(), 1, Integer::sum);
      return defined;
    } else if (input instanceof Input.Elements array) {
      return new Input.Elements(
          array.range(),
          term(array.array()),
          array.lateral(),
          taken(array.range()).contains(Input.Elements.OFFSET));
    } else if (input instanceof Input.Drawn drawn) {
      return new Input.Drawn((Input.Leaf) input(drawn.input()), drawn.percent());
    }
    Input.Joined join = (Input.Joined) input;
    Term on = join.on() == null ? null : term(requireNonNull(join.on()));
    // The right side may read the left, and so makes its demands first.
    Input right = input(join.right());
    return new Input.Joined(join.kind(), input(join.left()), right, on);
  }

  private Term term(Term term) {
    return term(term, Set.of(), new HashMap<>());
  }

  /** {@code keys} are those of the groups that the term is computed for. */
  private Term term(Term term, Set<Term> keys, Map<Term, Term> subqueries) {
    if (term instanceof Term.Ref column) {
      demand(column.range()).add(column.slot());
      return column;
    }
    boolean ofRows =
        !keys.isEmpty()
            && ((term instanceof Term.Apply call && call.aggregates()) || keys.contains(term));
    Set<Term> inner = ofRows ? Set.of() : keys;
    if (term instanceof Term.Cell cell) {
      return term(cell.value(), inner, subqueries);
    } else if (term instanceof Term.Written written) {
      return term(WrittenText.of(written.value(), inner), inner, subqueries);
    }
    Term changed = term.map(part -> term(part, inner, subqueries));
    if (!(changed instanceof Term.Nested query)) {
      return changed;
    }
    return subqueries.computeIfAbsent(
        term,
        key ->
            query.with(
                query.use() == Expr.Use.EXISTS
                    ? plan(query.plan(), new TreeSet<>())
                    : whole(query.plan())));
  }

  private SortedSet<Slot> demand(Range range) {
    return demands.computeIfAbsent(range, key -> new TreeSet<>());
  }

  /** A view that is read twice is pruned twice, each time for its own reader. */
  private SortedSet<Slot> taken(Range range) {
    return requireNonNullElse(demands.remove(range), new TreeSet<>());
  }

  private SortedSet<Slot> shown(Range range) {
    SortedSet<Slot> slots = taken(range);
    if (keepsSteps) {
      range.schema().visible().forEach(position -> slots.add(Slot.of(position)));
    }
    return slots;
  }
}
