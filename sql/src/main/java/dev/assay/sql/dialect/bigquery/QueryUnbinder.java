package dev.assay.sql.dialect.bigquery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.dialect.Labels;
import dev.assay.sql.dialect.Notes;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Turns a pruned plan into GoogleSQL that people would write: with stars, and with few aliases. */
final class QueryUnbinder {
  private record Named(String name, Labels labels) {}

  private final Aliases aliases;
  private final TermUnbinder terms;
  private final Map<Range, Named> definitions = new HashMap<>();
  private final Map<Range, Visible> visible = new HashMap<>();

  /** A table of a FROM, whose alias is printed only if something needs it. */
  static final class Visible {
    final String alias;
    final Function<Slot, String> names;
    final boolean bare;
    boolean aliased;

    /** The names of a {@code bare} one, such as an array's element, are aliases themselves. */
    Visible(String alias, Function<Slot, String> names, boolean bare) {
      this.alias = alias;
      this.names = names;
      this.bare = bare;
    }
  }

  QueryUnbinder(Plan statement, Notes notes) {
    aliases = new Aliases(statement);
    terms = new TermUnbinder(this, notes);
  }

  Visible visible(Range range) {
    return requireNonNull(visible.get(range));
  }

  /** Names a variable of a WITH expression. */
  String declare(Range variable) {
    String name = aliases.open(variable.name());
    visible.put(variable, new Visible(name, slot -> name, true));
    return name;
  }

  /** The one column of a query over one table, whose columns go by their bare names. */
  Expr expression(Plan.Block block) {
    Input.Scan scan = (Input.Scan) requireNonNull(block.from());
    Labels labels = new Labels(scan.range().schema(), scan.used(), BigQueryGenerator.INSTANCE);
    scan.used().stream().filter(Slot::written).forEach(scan::stored);
    visible.put(scan.range(), new Visible("", labels::of, true));
    return terms.qualifying().expr(block.values().get(0));
  }

  Query query(Plan plan) {
    if (plan instanceof Plan.Block block) {
      int depth = aliases.depth();
      Query query = block(block);
      aliases.close(depth);
      return query;
    } else if (plan instanceof Plan.Combine set) {
      return new Query.SetOperation(
          set.operator(), set.inputs().stream().map(this::query).toList(), Spot.NONE);
    }
    return plan instanceof Plan.Spread spread ? unpivot(spread) : with((Plan.Defining) plan);
  }

  private static Labels labels(Plan plan) {
    if (plan instanceof Plan.Combine set) {
      return labels(set.inputs().get(0));
    }
    return plan instanceof Plan.Defining with
        ? labels(with.body())
        : new Labels(plan.schema(), plan.slots(), BigQueryGenerator.INSTANCE);
  }

  private Query with(Plan.Defining with) {
    List<Query.Cte> tables = new ArrayList<>();
    for (Plan.Definition definition : with.definitions()) {
      String name = aliases.definition(definition.name().name());
      definitions.put(definition.name(), new Named(name, labels(definition.plan())));
      tables.add(new Query.Cte(name, query(definition.plan()), definition.comment()));
    }
    return new Query.With(
        with.definitions().stream().anyMatch(Plan.Definition::recursive),
        tables,
        query(with.body()));
  }

  private Query block(Plan.Block given) {
    Plan.Block block = withoutIdleQualify(given);
    Input input = block.from();
    Supplier<From> from = input == null ? null : from(input);
    Labels labels = labels(block);
    TermUnbinder.View early = terms.view(block, null);
    TermUnbinder.View late = terms.view(block, labels);
    List<Expr> items = items(block, labels, early);
    Plan.Grouping grouping = block.grouping();
    Expr where = early.optional(block.where());
    List<Expr> keys =
        grouping == null
            ? List.of()
            : grouping.keys().stream().map(key -> key(key, block, late)).toList();
    Expr having = grouping == null ? null : late.optional(grouping.having());
    Expr qualify = late.optional(block.qualify());
    List<Expr.Sorted> order = block.order().keys().stream().map(late::orderKey).toList();
    Query select =
        new Query.Select(
            block.distinct(),
            Query.Shape.COLUMNS,
            items,
            from == null ? null : from.get(),
            where,
            keys,
            false,
            having,
            qualify,
            Map.of(),
            Spot.NONE);
    return order.isEmpty() && block.order().limit() == null
        ? select
        : new Query.Ordered(select, order, block.order().limit(), block.order().offset());
  }

  /** BigQuery allows QUALIFY only beside a window function, and pruning may have taken the last. */
  private static Plan.Block withoutIdleQualify(Plan.Block block) {
    Term qualify = block.qualify();
    if (qualify == null
        || Terms.windows(qualify)
        || block.values().stream().anyMatch(Terms::windows)) {
      return block;
    }
    Plan.Grouping grouping = block.grouping();
    Term before = grouping == null ? block.where() : grouping.having();
    Term both = before == null ? qualify : Terms.call("$AND", before, qualify);
    return new Plan.Block(
        block.schema(),
        block.outputs(),
        block.distinct(),
        block.from(),
        grouping == null ? both : block.where(),
        grouping == null ? null : new Plan.Grouping(grouping.keys(), both),
        null,
        block.order());
  }

  private Expr key(GroupKey key, Plan.Block block, TermUnbinder.View late) {
    if (key instanceof GroupKey.Several several) {
      return new Expr.Call(
          several.word().isEmpty() ? "$SET" : several.word(),
          several.keys().stream().map(each -> key(each, block, late)).toList(),
          Spot.NONE);
    }
    return late.groupKey(((GroupKey.Single) key).value());
  }

  private List<Expr> items(Plan.Block block, Labels labels, TermUnbinder.View view) {
    List<Expr> items = new ArrayList<>();
    for (Plan.Output output : block.outputs()) {
      items.add(new Expr.Alias(view.expr(output.value()), labels.of(output.slot())));
    }
    Input from = block.from();
    Plan below = from instanceof Input.Inline inline ? inline.plan() : null;
    Labels offered =
        from instanceof Input.Defined defined
            ? requireNonNull(definitions.get(defined.definition())).labels()
            : below == null ? null : labels(below);
    return offered == null || block.grouping() != null
        ? items
        : Stars.folded(items, offered.slots().stream().map(offered::of).toList());
  }

  private Query unpivot(Plan.Spread spread) {
    Labels cells = labels(spread.input());
    Labels results = labels(spread);
    List<String> values =
        IntStream.rangeClosed(0, spread.width())
            .mapToObj(i -> cells.unused(results.of(Slot.of(spread.kept() + i))))
            .toList();
    List<From.Group> groups = new ArrayList<>();
    for (Term label : spread.labels()) {
      List<String> names =
          IntStream.range(0, spread.width())
              .mapToObj(i -> cells.of(spread.cell(groups.size(), i)))
              .toList();
      groups.add(new From.Group(names, new Expr.Literal(label.operand())));
    }
    List<Expr> items = new ArrayList<>();
    for (Slot slot : spread.slots()) {
      String name =
          slot.position() < spread.kept()
              ? cells.of(slot)
              : values.get(slot.position() - spread.kept());
      items.add(new Expr.Alias(new Expr.Name(name, Spot.NONE), results.of(slot)));
    }
    // UNPIVOT converts nothing by itself.
    Plan.Block exact = spread.input().mapResults(TermUnbinder::explicit);
    From from =
        new From.Unpivot(
            new From.Derived(query(exact), null),
            spread.includeNulls(),
            values.subList(0, spread.width()),
            values.get(spread.width()),
            groups,
            null,
            Spot.NONE);
    return Query.Select.of(items, from, null, List.of());
  }

  /** The clause is made last, when it is known which aliases are needed. */
  private Supplier<From> from(Input input) {
    if (input instanceof Input.Joined join) {
      Supplier<From> left = from(join.left());
      Supplier<From> right = from(join.right());
      Expr on = terms.qualifying().optional(join.on());
      return () -> new From.Join(join.kind(), left.get(), right.get(), on, List.of(), Spot.NONE);
    } else if (input instanceof Input.Drawn drawn) {
      Supplier<From> table = from(drawn.input());
      return () -> new From.Sampled(table.get(), drawn.percent(), Spot.NONE);
    } else if (input instanceof Input.Elements elements) {
      return unnest(elements);
    } else if (input instanceof Input.Scan scan) {
      return scan(scan);
    } else if (input instanceof Input.Inline inline) {
      Query query = query(inline.plan());
      Visible table = show(inline.range(), inline.range().name(), labels(inline.plan()));
      return () -> new From.Derived(query, table.aliased ? table.alias : null);
    }
    Input.Defined defined = (Input.Defined) input;
    Named named = requireNonNull(definitions.get(defined.definition()));
    boolean free = aliases.isFree(named.name());
    Visible table = show(defined.range(), defined.range().name(), named.labels());
    return () ->
        new From.Named(
            named.name(),
            free && table.alias.equals(named.name()) ? null : table.alias,
            Catalog.EMPTY,
            Spot.NONE);
  }

  private Visible show(Range range, String wish, Labels labels) {
    Visible table = new Visible(aliases.open(wish), labels::of, false);
    visible.put(range, table);
    return table;
  }

  private Supplier<From> unnest(Input.Elements elements) {
    Expr array = terms.qualifying().expr(elements.array());
    Schema wishes = elements.range().schema();
    String element = aliases.open(wishes.name(0));
    String offset = elements.usesOffset() ? aliases.open(wishes.name(1)) : null;
    visible.put(
        elements.range(),
        new Visible(
            element,
            slot -> slot.equals(Input.Elements.OFFSET) ? requireNonNull(offset) : element,
            true));
    return () -> new From.Unnest(array, element, offset, Spot.NONE);
  }

  /** A table always gets an alias, since its own name might be that of a column. */
  private Supplier<From> scan(Input.Scan scan) {
    Labels labels = new Labels(scan.range().schema(), scan.used(), BigQueryGenerator.INSTANCE);
    String relation = scan.storage().relation();
    if (!scan.used().stream()
        .allMatch(slot -> scan.stored(slot).equals(GoogleSql.identifier(labels.of(slot))))) {
      relation =
          scan.used().stream()
              .map(slot -> scan.stored(slot) + " AS " + GoogleSql.name(labels.of(slot)))
              .collect(
                  joining(", ", "(SELECT ", " FROM " + relation + " AS " + aliases.open("") + ")"));
    }
    From table =
        new From.Bound(
            new Table("", Schema.of(), new Table.Stored(relation, List.of())),
            show(scan.range(), scan.range().name(), labels).alias);
    return () -> table;
  }
}
