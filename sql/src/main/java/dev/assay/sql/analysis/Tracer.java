package dev.assay.sql.analysis;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows each column of a pruned plan back to the tables. */
public final class Tracer {
  private static final Lineage NONE = new Lineage(Set.of(), Set.of(), Volatility.STABLE, false);

  /** The lineage of a query's columns, and of its rows. */
  private record Traced(Function<Slot, Lineage> columns, Lineage rows) {}

  private final Map<Range, Traced> ranges = new HashMap<>();

  private Tracer() {}

  /** {@code schema} has the result's names. */
  public static QueryAnalysis analyse(Plan pruned, Schema schema) {
    Traced traced = new Tracer().plan(pruned);
    Uses uses = Uses.of(pruned);
    return new QueryAnalysis(
        schema,
        pruned.slots().stream().map(traced.columns()).toList(),
        traced.rows(),
        uses.reads(),
        uses.asText());
  }

  private Traced plan(Plan plan) {
    if (plan instanceof Plan.Block block) {
      return block(block);
    } else if (plan instanceof Plan.Combine set) {
      return combine(set);
    } else if (plan instanceof Plan.Spread spread) {
      return spread(spread);
    }
    Plan.Defining with = (Plan.Defining) plan;
    for (Plan.Definition definition : with.definitions()) {
      Traced traced = plan(definition.plan());
      if (definition.recursive()) {
        // Any column may feed any other, one round later.
        Lineage all =
            merge(
                Stream.concat(
                    definition.plan().slots().stream().map(traced.columns()),
                    Stream.of(traced.rows())));
        traced = new Traced(slot -> all, all);
      }
      ranges.put(definition.name(), traced);
    }
    return plan(with.body());
  }

  private Traced block(Plan.Block block) {
    Input from = block.from();
    Lineage source = from == null ? NONE : input(from);
    Map<Slot, Lineage> columns = new HashMap<>();
    block.outputs().forEach(output -> columns.put(output.slot(), term(output.value())));
    List<@Nullable Term> deciding = new ArrayList<>(Arrays.asList(block.where(), block.qualify()));
    block.order().keys().forEach(key -> deciding.add(key.value()));
    Plan.Grouping grouping = block.grouping();
    if (grouping != null) {
      deciding.addAll(grouping.terms());
      deciding.add(grouping.having());
    }
    List<Lineage> rows = new ArrayList<>(block.distinct() ? columns.values() : List.of());
    deciding.stream()
        .filter(Objects::nonNull)
        .forEach(term -> rows.add(term(requireNonNull(term))));
    rows.add(source);
    Lineage all = merge(rows.stream());
    return new Traced(
        slot -> columns.getOrDefault(slot, NONE),
        new Lineage(
            all.inputs(), Set.of(), all.volatility(), grouping != null || source.aggregated()));
  }

  private Traced combine(Plan.Combine set) {
    List<Traced> inputs = set.inputs().stream().map(this::plan).toList();
    Map<Slot, Lineage> columns = new HashMap<>();
    for (Slot slot : set.slots()) {
      List<Lineage> parts = inputs.stream().map(input -> input.columns().apply(slot)).toList();
      Lineage all = merge(parts.stream());
      Set<Read> copied = new LinkedHashSet<>(parts.get(0).copyOf());
      parts.forEach(part -> copied.retainAll(part.copyOf()));
      columns.put(slot, new Lineage(all.inputs(), copied, all.volatility(), all.aggregated()));
    }
    return new Traced(
        slot -> columns.getOrDefault(slot, NONE),
        merge(
            Stream.concat(
                inputs.stream().map(Traced::rows),
                set.keepsEveryRow() ? Stream.empty() : columns.values().stream())));
  }

  private Traced spread(Plan.Spread spread) {
    Traced input = block(spread.input());
    IntFunction<Lineage> cells =
        column ->
            merge(
                IntStream.range(0, spread.labels().size())
                    .mapToObj(label -> input.columns().apply(spread.cell(label, column))));
    return new Traced(
        slot ->
            slot.position() < spread.kept()
                ? input.columns().apply(slot)
                : slot.position() < spread.kept() + spread.width()
                    ? cells.apply(slot.position() - spread.kept())
                    : NONE,
        merge(
            Stream.concat(
                Stream.of(input.rows()),
                IntStream.range(0, spread.includeNulls() ? 0 : spread.width()).mapToObj(cells))));
  }

  /** Notes the lineage of an input's columns, and gives that of its rows. */
  private Lineage input(Input input) {
    if (input instanceof Input.Joined join) {
      Term on = join.on();
      return merge(
          Stream.of(input(join.left()), input(join.right()), on == null ? NONE : term(on)));
    } else if (input instanceof Input.Drawn drawn) {
      return merge(
          Stream.of(
              input(drawn.input()), new Lineage(Set.of(), Set.of(), Volatility.CHANCE, false)));
    }
    Input.Leaf leaf = (Input.Leaf) input;
    Traced traced = leaf(leaf);
    ranges.put(leaf.range(), traced);
    return traced.rows();
  }

  private Traced leaf(Input.Leaf leaf) {
    if (leaf instanceof Input.Scan scan) {
      return named(scan.table(), new Traced(slot -> NONE, NONE));
    } else if (leaf instanceof Input.Inline inline) {
      Table view = inline.view();
      return view == null ? plan(inline.plan()) : named(view, plan(inline.plan()));
    } else if (leaf instanceof Input.Defined defined) {
      return ranges.getOrDefault(defined.definition(), new Traced(slot -> NONE, NONE));
    }
    Lineage array = merge(Stream.of(term(((Input.Elements) leaf).array())));
    return new Traced(slot -> array, array);
  }

  /** A table's own columns count, as well as those behind them. */
  private static Traced named(Table table, Traced behind) {
    return new Traced(
        slot -> {
          Read read = new Read(table.name(), table.schema().name(slot.position()));
          Lineage own = behind.columns().apply(slot);
          return new Lineage(
              with(read, own.inputs()),
              slot.written() ? Set.of() : with(read, own.copyOf()),
              own.volatility(),
              own.aggregated());
        },
        behind.rows());
  }

  private static Set<Read> with(Read first, Set<Read> others) {
    Set<Read> all = new LinkedHashSet<>(List.of(first));
    all.addAll(others);
    return all;
  }

  private Lineage term(Term term) {
    if (term instanceof Term.Ref column) {
      Traced traced = ranges.get(column.range());
      return traced == null ? NONE : traced.columns().apply(column.slot());
    }
    List<Lineage> parts = new ArrayList<>();
    Terms.parts(term).forEach(part -> parts.add(term(part)));
    if (term instanceof Term.Apply call) {
      parts.add(new Lineage(Set.of(), Set.of(), call.volatility(), call.aggregates()));
    } else if (term instanceof Term.Nested query) {
      Traced inner = plan(query.plan());
      Lineage all =
          merge(
              Stream.concat(
                  query.plan().slots().stream().map(inner.columns()), Stream.of(inner.rows())));
      parts.add(new Lineage(all.inputs(), Set.of(), all.volatility(), false));
    }
    return merge(parts.stream());
  }

  /** Of a value that is computed from all of these. */
  private static Lineage merge(Stream<Lineage> parts) {
    Set<Read> inputs = new LinkedHashSet<>();
    Volatility volatility = Volatility.STABLE;
    boolean aggregated = false;
    for (Lineage part : parts.toList()) {
      inputs.addAll(part.inputs());
      volatility = volatility.and(part.volatility());
      aggregated |= part.aggregated();
    }
    return new Lineage(inputs, Set.of(), volatility, aggregated);
  }
}
