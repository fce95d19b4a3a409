package dev.assay.sql.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one statement. Every column is qualified by an alias that no other table has. */
final class PlanWriter {
  /** A query of one column as a table, with the further columns that give its order. */
  record Rows(String table, String column, List<Lowering.Sorting> order) {}

  /** A query. {@code order} is in columns of its text, if they were asked for. */
  private record Text(String sql, Labels labels, List<Lowering.Sorting> order) {}

  private record Named(String name, Labels labels) {}

  private final Syntax syntax;
  private final TermWriter terms;
  private final IdentityHashMap<Object, String> aliases = new IdentityHashMap<>();
  private final Map<Range, Function<Slot, String>> columns = new HashMap<>();
  private final Map<Range, Named> definitions = new HashMap<>();
  private final Map<Range, String> definitionNames = new HashMap<>();
  private final Set<String> takenNames = new HashSet<>();

  PlanWriter(Syntax syntax, Notes notes) {
    this.syntax = syntax;
    terms = new TermWriter(syntax, notes, this);
  }

  String write(Plan plan) {
    return plan(plan, false).sql();
  }

  Rows rows(Plan plan) {
    Text text = plan(plan, true);
    String alias = alias(plan);
    return new Rows(
        "(" + text.sql() + ") AS " + alias,
        qualified(alias, text.labels()).apply(Slot.of(0)),
        text.order().stream()
            .map(key -> new Lowering.Sorting(key.key(), alias + "." + key.text()))
            .toList());
  }

  /** The same node always gets the same alias, and so the same text. */
  String alias(Object node) {
    return aliases.computeIfAbsent(node, key -> "t" + (aliases.size() + 1));
  }

  void define(Range range, Function<Slot, String> text) {
    columns.put(range, text);
  }

  String column(Term.Ref column) {
    return requireNonNull(columns.get(column.range())).apply(column.slot());
  }

  private Function<Slot, String> qualified(String alias, Labels labels) {
    return slot -> alias + "." + syntax.identifier(labels.of(slot));
  }

  private Labels labels(Plan plan) {
    return new Labels(plan.schema(), plan.slots(), syntax);
  }

  private Text plan(Plan plan, boolean withOrder) {
    if (plan instanceof Plan.Block block) {
      return block(block, withOrder);
    } else if (plan instanceof Plan.Combine set) {
      StringJoiner sql =
          new StringJoiner(") " + set.operator().replace(" DISTINCT", "") + " (", "(", ")");
      set.inputs().forEach(input -> sql.add(write(input)));
      return new Text(sql.toString(), labelsOf(set), List.of());
    }
    return plan instanceof Plan.Spread spread
        ? spread(spread)
        : defining((Plan.Defining) plan, withOrder);
  }

  /** A set operation's columns are named by its first query. */
  private Labels labelsOf(Plan plan) {
    return plan instanceof Plan.Combine set
        ? labelsOf(set.inputs().get(0))
        : plan instanceof Plan.Defining with ? labelsOf(with.body()) : labels(plan);
  }

  private Text defining(Plan.Defining with, boolean withOrder) {
    boolean recursive = with.definitions().stream().anyMatch(Plan.Definition::recursive);
    StringJoiner sql = new StringJoiner(",\n", recursive ? "WITH RECURSIVE\n" : "WITH\n", "\n");
    for (Plan.Definition definition : with.definitions()) {
      Range range = definition.name();
      String name =
          definitionNames.computeIfAbsent(
              range,
              key ->
                  syntax.identifier(
                      Labels.unused(syntax.columnName(Symbol.shown(range.name())), takenNames)));
      definitions.put(range, new Named(name, labelsOf(definition.plan())));
      // Spark replaces ${name} even in a comment.
      sql.add(
          GoogleSql.comment(definition.comment()).replace("${", "$ {")
              + name
              + " "
              + syntax.defines(definition)
              + " (\n  "
              + write(definition.plan())
              + "\n)");
    }
    Text body = plan(with.body(), withOrder);
    return new Text(sql + body.sql(), body.labels(), body.order());
  }

  private Text block(Plan.Block block, boolean withOrder) {
    Input from = block.from();
    String tail =
        (from == null ? "" : " FROM " + input(from))
            + clause(" WHERE ", block.where())
            + grouping(block.grouping());
    Labels labels = labels(block);
    List<String> items = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (Plan.Output output : block.outputs()) {
      names.add(syntax.identifier(labels.of(output.slot())));
      items.add(terms.write(output.value()) + " AS " + names.get(items.size()));
    }
    List<Lowering.Sorting> order = new ArrayList<>();
    for (SortKey key : block.order().keys()) {
      int position = block.values().indexOf(key.value());
      if (position < 0) {
        names.add(syntax.identifier(labels.unused("order_")));
        items.add(terms.write(key.value()) + " AS " + names.get(items.size()));
      }
      order.add(new Lowering.Sorting(key, names.get(position < 0 ? names.size() - 1 : position)));
    }
    String sql = qualified(block, items, names, tail, labels);
    if (!order.isEmpty()) {
      String alias = alias(block.order());
      sql =
          "SELECT "
              + list(alias, withOrder ? names : names.subList(0, block.outputs().size()))
              + " FROM ("
              + sql
              + ") AS "
              + alias
              + order.stream()
                  .map(key -> syntax.sortKey(alias + "." + key.text(), key.key()))
                  .collect(joining(", ", " ORDER BY ", ""));
    }
    return new Text(sql + limit(block.order()), labels, order);
  }

  /** Not every engine has QUALIFY, so its condition is a column of a subquery. */
  private String qualified(
      Plan.Block block, List<String> items, List<String> names, String tail, Labels labels) {
    String head = block.distinct() ? "SELECT DISTINCT " : "SELECT ";
    Term qualify = block.qualify();
    if (qualify == null) {
      return head + String.join(", ", items) + tail;
    }
    String kept = syntax.identifier(labels.unused("kept_"));
    String alias = alias(block);
    return head
        + list(alias, names)
        + " FROM (SELECT "
        + String.join(", ", items)
        + ", "
        + terms.write(qualify)
        + " AS "
        + kept
        + tail
        + ") AS "
        + alias
        + " WHERE "
        + alias
        + "."
        + kept;
  }

  private static String list(String alias, List<String> names) {
    return names.stream().map(name -> alias + "." + name).collect(joining(", "));
  }

  private static String limit(Plan.Order order) {
    return order.limit() == null
        ? ""
        : " LIMIT " + order.limit() + (order.offset() > 0 ? " OFFSET " + order.offset() : "");
  }

  private String clause(String word, @Nullable Term condition) {
    return condition == null ? "" : word + terms.write(condition);
  }

  private String grouping(Plan.@Nullable Grouping grouping) {
    if (grouping == null) {
      return "";
    }
    return (grouping.terms().isEmpty() && grouping.keys().stream().allMatch(PlanWriter::isNoKey)
            ? ""
            : " GROUP BY " + keys(grouping.keys()))
        + clause(" HAVING ", grouping.having());
  }

  private static boolean isNoKey(GroupKey key) {
    return key instanceof GroupKey.Several several && several.keys().isEmpty();
  }

  private String keys(List<GroupKey> keys) {
    return keys.stream().map(this::key).collect(joining(", "));
  }

  private String key(GroupKey key) {
    if (key instanceof GroupKey.Several several) {
      return several.word() + "(" + keys(several.keys()) + ")";
    }
    Term value = ((GroupKey.Single) key).value();
    // A bare number would name a column.
    return value.operand().isKnown() ? "COALESCE(" + terms.write(value) + ")" : terms.write(value);
  }

  private Text spread(Plan.Spread spread) {
    Text input = block(spread.input(), false);
    String alias = alias(spread);
    Function<Slot, String> cells = qualified(alias, input.labels());
    Labels labels = labels(spread);
    List<String> items = new ArrayList<>();
    spread
        .keptSlots()
        .forEach(
            slot -> items.add(cells.apply(slot) + " AS " + syntax.identifier(labels.of(slot))));
    List<String> arrays = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i <= spread.width(); i++) {
      int column = i;
      arrays.add(
          syntax.array(
              i == spread.width()
                  ? terms.write(spread.labels())
                  : IntStream.range(0, spread.labels().size())
                      .mapToObj(label -> cells.apply(spread.cell(label, column)))
                      .toList(),
              Type.array(spread.schema().all().get(spread.kept() + i).type())));
      names.add(syntax.identifier(labels.of(Slot.of(spread.kept() + i))));
    }
    items.add(syntax.spread(arrays, names));
    String sql = "SELECT " + String.join(", ", items) + " FROM (" + input.sql() + ") AS " + alias;
    String present =
        names.subList(0, spread.width()).stream()
            .map(name -> alias + "." + name + " IS NOT NULL")
            .collect(joining(" OR "));
    return new Text(
        spread.includeNulls()
            ? sql
            : "SELECT * FROM (" + sql + ") AS " + alias + " WHERE " + present,
        labels,
        List.of());
  }

  private String input(Input input) {
    if (input instanceof Input.Joined join) {
      String left = input(join.left());
      String right = input(join.right());
      Term on = join.on();
      return left
          + " "
          + join.kind()
          + " JOIN "
          + (join.right() instanceof Input.Joined ? "(" + right + ")" : right)
          + (on != null ? " ON " + terms.write(on) : join.kind().equals("CROSS") ? "" : " ON TRUE");
    } else if (input instanceof Input.Drawn drawn) {
      // Whole blocks would give all or nothing of a small table, so rows are drawn one by one.
      return "(SELECT * FROM "
          + leaf(drawn.input())
          + " WHERE random() < "
          + drawn.percent() / 100
          + ") AS "
          + alias(drawn.input().range());
    }
    return leaf((Input.Leaf) input);
  }

  private String leaf(Input.Leaf leaf) {
    String alias = alias(leaf.range());
    if (leaf instanceof Input.Scan scan) {
      define(scan.range(), slot -> alias + "." + scan.stored(slot));
      return scan.storage().relation() + " AS " + alias;
    } else if (leaf instanceof Input.Inline inline) {
      Text text = plan(inline.plan(), false);
      define(inline.range(), qualified(alias, text.labels()));
      return "(" + text.sql() + ") AS " + alias;
    } else if (leaf instanceof Input.Defined defined) {
      Named named = requireNonNull(definitions.get(defined.definition()));
      define(defined.range(), qualified(alias, named.labels()));
      return named.name() + " AS " + alias;
    }
    Input.Elements elements = (Input.Elements) leaf;
    define(
        elements.range(),
        slot ->
            slot.equals(Input.Elements.OFFSET)
                ? syntax.offset(alias + ".position__")
                : alias + ".element__");
    return syntax.unnest(terms.write(elements.array()), alias, elements);
  }
}
