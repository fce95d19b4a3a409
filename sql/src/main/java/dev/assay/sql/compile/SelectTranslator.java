package dev.assay.sql.compile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.compile.Relation.Output;
import dev.assay.sql.function.CallText;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates one SELECT. */
final class SelectTranslator {
  /** An item of the select list: an expression, or a column that a star stands for. */
  private record Item(String name, @Nullable Expr expr, @Nullable Typed column) {}

  private final Context context;
  private final Query.Select select;
  private final Scope scope;
  private final String from;
  private final List<Item> items = new ArrayList<>();
  private final Set<String> groupKeys = new HashSet<>();
  private final Map<Integer, Typed> groupedItems = new HashMap<>();
  private final ExprTranslator exprs;

  SelectTranslator(Context context, Query.Select select) {
    this.context = context;
    this.select = select;
    FromTranslator.Clause clause =
        select.from() == null
            ? new FromTranslator.Clause("", Scope.EMPTY)
            : new FromTranslator(context).translate(select.from(), Scope.EMPTY);
    scope = clause.scope();
    from = clause.text().isEmpty() ? "" : " FROM " + clause.text();
    exprs = new ExprTranslator(context, scope, select.windows(), groupKeys, Map.of(), false);
  }

  Relation translate(List<Expr.Sorted> order, boolean keepsArrayOrder) {
    Expr filter = select.where();
    String where =
        filter == null
            ? ""
            : " WHERE " + exprs.condition(exprs.scalar(filter, "WHERE"), filter.spot(), "WHERE");
    for (Expr item : select.items()) {
      if (item instanceof Expr.Star star) {
        expand(star);
      } else {
        items.add(new Item(ExprTranslator.nameOf(item), item, null));
      }
    }
    String groupBy = groupBy();
    List<Typed> values = IntStream.range(0, items.size()).mapToObj(this::value).toList();
    Map<String, Typed> aliases = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      aliases.putIfAbsent(Schema.key(items.get(i).name()), values.get(i));
    }
    ExprTranslator later =
        new ExprTranslator(context, scope, select.windows(), groupKeys, aliases, true);
    List<Typed> all = new ArrayList<>(values);
    String having = condition(later, select.having(), "HAVING", all);
    String qualify = condition(later, select.qualify(), "QUALIFY", all);
    List<Output> outputs = outputs(values);
    List<String> list =
        outputs.stream()
            .map(output -> output.value().text() + " AS " + output.label())
            .collect(Collectors.toCollection(ArrayList::new));
    List<CallText.SortKey> keys = new ArrayList<>();
    for (Expr.Sorted key : order) {
      int ordinal = ordinal(key.value());
      Typed value =
          context.needed(ordinal < 0 ? later.translate(key.value()) : values.get(ordinal));
      if (select.distinct()
          && values.stream().noneMatch(each -> each.text().equals(value.text()))
          && !reachesOnlyOutputs(key.value(), values)) {
        throw new SqlException(
            key.value().spot(),
            "After SELECT DISTINCT, ORDER BY can only use the selected columns.");
      }
      all.add(value);
      addKey(value, key, list, keys);
    }
    boolean grouped =
        !groupBy.isEmpty()
            || select.groupAll()
            || !having.isEmpty()
            || all.stream().anyMatch(Typed::aggregates);
    if (grouped) {
      all.forEach(SelectTranslator::requireGrouped);
    } else if (keepsArrayOrder && order.isEmpty() && scope.position != null && !select.distinct()) {
      addKey(scope.position, new Expr.Sorted(Expr.Star.ALL, false, true), list, keys);
    }
    if (select.distinct()) {
      values.forEach(value -> requireGroupable(context.needed(value), select.spot()));
    }
    String head = select.distinct() ? "SELECT DISTINCT " : "SELECT ";
    String tail = from + where + groupBy + (having.isEmpty() ? "" : " HAVING " + having);
    Relation relation =
        new Relation(head + String.join(", ", list) + tail, outputs, keys, select.asStruct());
    if (qualify.isEmpty()) {
      return relation;
    }
    String kept =
        relation.labels() + keys.stream().map(key -> ", " + key.text()).collect(joining());
    return relation.withText(
        head
            + kept
            + " FROM (SELECT "
            + String.join(", ", list)
            + ", "
            + qualify
            + " AS kept__"
            + tail
            + ") AS "
            + context.newAlias()
            + " WHERE kept__");
  }

  private boolean reachesOnlyOutputs(Expr key, List<Typed> values) {
    Map<String, Typed> aliases = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      aliases.put(Schema.key(items.get(i).name()), values.get(i).withUngrouped(null));
    }
    return new ExprTranslator(
                context,
                scope,
                select.windows(),
                values.stream().map(Typed::text).collect(Collectors.toSet()),
                aliases,
                true)
            .translate(key)
            .ungrouped()
        == null;
  }

  private static void addKey(
      Typed value, Expr.Sorted key, List<String> list, List<CallText.SortKey> keys) {
    String label = "order" + keys.size() + "__";
    list.add(value.text() + " AS " + label);
    keys.add(CallTranslator.sortKey(value, label, key));
  }

  private static String condition(
      ExprTranslator exprs, @Nullable Expr condition, String clause, List<Typed> all) {
    if (condition == null) {
      return "";
    }
    Typed value = exprs.translate(condition);
    all.add(value);
    return exprs.condition(value, condition.spot(), clause);
  }

  private static void requireGrouped(Typed value) {
    Expr.Name name = value.ungrouped();
    if (name != null) {
      throw new SqlException(
          name.spot(),
          "The column "
              + name.name()
              + " is neither grouped nor aggregated. Add it to GROUP BY, or use an aggregate such as ANY_VALUE.");
    }
  }

  private static void requireGroupable(Typed value, Spot spot) {
    if (!value.type().isGroupable()) {
      throw new SqlException(
          spot, "Values of type " + value.type() + " cannot be compared. Use TO_JSON_STRING.");
    }
  }

  private List<Output> outputs(List<Typed> values) {
    if (select.asStruct()) {
      return List.of(
          new Output("", "row__", exprs.struct(items.stream().map(Item::name).toList(), values)));
    }
    Set<String> taken = new HashSet<>();
    List<Output> outputs = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      String name = items.get(i).name();
      boolean usable =
          !name.isEmpty()
              && !name.endsWith("__")
              && !Symbol.isInternal(name)
              && name.chars().noneMatch(c -> c < ' ' || c == '$')
              && taken.add(Schema.key(name));
      outputs.add(
          new Output(name, usable ? context.quote(name) : "column" + i + "__", values.get(i)));
    }
    return outputs;
  }

  private Typed value(int index) {
    Typed grouped = groupedItems.get(index);
    if (grouped != null) {
      return grouped;
    }
    Item item = items.get(index);
    Typed column = item.column();
    return column == null
        ? exprs.translate(requireNonNull(item.expr()))
        : column.aggregates()
            ? column
            : column.withUngrouped(
                groupKeys.contains(column.text())
                    ? null
                    : new Expr.Name(item.name(), select.spot()));
  }

  private void expand(Expr.Star star) {
    Scope columns = Scope.of(starColumns(star), null);
    Map<String, Expr> replaced = new HashMap<>();
    Map<String, String> renamed = new HashMap<>();
    Set<String> left = new HashSet<>();
    star.except().forEach(name -> left.add(known(name, columns, star)));
    star.replace()
        .forEach(alias -> replaced.put(known(alias.name(), columns, star), alias.value()));
    star.renamed()
        .forEach(
            alias ->
                renamed.put(
                    known(ExprTranslator.nameOf(alias.value()), columns, star), alias.name()));
    for (Scope.Binding column : columns.visible()) {
      String key = Schema.key(column.name());
      if (!left.contains(key)) {
        items.add(
            new Item(
                renamed.getOrDefault(key, column.name()),
                replaced.get(key),
                replaced.containsKey(key) ? null : column.value()));
      }
    }
    if (items.isEmpty() && select.items().size() == 1) {
      throw new SqlException(star.spot(), "This star stands for no columns.");
    }
  }

  private static String known(String name, Scope columns, Expr.Star star) {
    if (columns.names().stream().noneMatch(name::equalsIgnoreCase)) {
      throw new SqlException(
          star.spot(), "There is no column " + name + "." + Schema.hint(name, columns.names()));
    }
    return Schema.key(name);
  }

  private List<Scope.Binding> starColumns(Expr.Star star) {
    Expr of = star.of();
    if (of == null) {
      return scope.columns;
    }
    Scope.Range range = of instanceof Expr.Name name ? scope.range(name.name()) : null;
    if (range != null && range.value() == null) {
      return range.columns();
    }
    Typed struct = exprs.translate(of);
    if (!struct.type().is(Kind.STRUCT)) {
      throw new SqlException(
          star.spot(),
          "Only a table or a STRUCT can go before .*, and this is " + struct.type() + ".");
    }
    return FromTranslator.fields(struct, context.dialect());
  }

  private String groupBy() {
    List<String> keys = new ArrayList<>();
    if (select.groupAll()) {
      for (int i = 0; i < items.size(); i++) {
        Typed value = value(i);
        if (!value.aggregates() && !value.windows() && value.ungrouped() != null) {
          keys.add(groupKey(Parser.node(i + 1)));
        }
      }
    }
    select.groupBy().forEach(key -> keys.add(groupKey(key)));
    return keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys);
  }

  private String groupKey(Expr key) {
    if (key instanceof Expr.Call call
        && Set.of("ROLLUP", "CUBE", "GROUPING SETS", "$SET").contains(call.name())) {
      return call.name().replace("$SET", "")
          + call.arguments().stream().map(this::groupKey).collect(joining(", ", "(", ")"));
    }
    int index = ordinal(key);
    for (int i = items.size() - 1; i >= 0; i--) {
      if (key instanceof Expr.Name name && name.name().equalsIgnoreCase(items.get(i).name())) {
        index = i;
      }
    }
    Typed value = index < 0 ? exprs.translate(key) : value(index);
    if (value.aggregates() || value.windows()) {
      throw new SqlException(
          key.spot(),
          "GROUP BY cannot hold an aggregate or a window function."
              + (key instanceof Expr.Name name
                  ? " Here "
                      + name.name()
                      + " means the selected one. For the table's column, put the table's name before it."
                  : ""));
    }
    requireGroupable(context.needed(value), key.spot());
    groupKeys.add(value.text());
    if (index >= 0) {
      groupedItems.put(index, value.withUngrouped(null));
    }
    return value.operand().isKnown() ? "COALESCE(" + value.text() + ")" : value.text();
  }

  /** The item that a bare number names, from 0; otherwise -1. */
  private int ordinal(Expr key) {
    if (!(key instanceof Expr.Literal literal
        && literal.value().form() == Operand.Form.LITERAL
        && literal.value().value() instanceof Long number)) {
      return -1;
    }
    if (number < 1 || number > items.size()) {
      throw new SqlException(
          select.spot(), "There is no column " + number + " in the select list.");
    }
    return number.intValue() - 1;
  }
}
