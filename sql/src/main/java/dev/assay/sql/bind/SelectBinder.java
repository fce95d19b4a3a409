package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.sql.bind.Columns.Binding;
import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT, with its ORDER BY and LIMIT. */
final class SelectBinder {
  private final Query.Select select;
  private final Clause from;
  private final ExprBinder exprs;
  private final Set<Range> own;

  SelectBinder(Context context, Query.Select select) {
    this.select = select;
    from =
        select.from() == null
            ? Clause.NONE
            : new FromBinder(context).bind(select.from(), Scope.EMPTY);
    exprs = new ExprBinder(context, from.scope(), select.windows());
    own = from.input() == null ? Set.of() : Set.copyOf(from.input().ranges());
  }

  /** With {@code asArray}, rows that come from an array keep its order. */
  Relation bind(Query.Ordered clauses, boolean asArray) {
    Expr filter = select.where();
    Term where =
        filter == null
            ? null
            : ExprBinder.condition(exprs.scalar(filter, "WHERE"), filter.spot(), "WHERE");
    Columns items = items();
    List<GroupKey> keys = new GroupBinder(exprs, select, items).keys(own::contains);
    ExprBinder later = exprs.seeing(items);
    Term having = condition(later, select.having(), "HAVING");
    Term qualify = condition(later, select.qualify(), "QUALIFY");
    List<SortKey> order = order(later, clauses.orderBy(), items);
    List<Term> results = new ArrayList<>(items.values());
    Stream.of(having, qualify).filter(Objects::nonNull).forEach(results::add);
    order.forEach(key -> results.add(key.value()));
    Plan.Grouping grouping = grouping(keys, having, results);
    Term position = from.scope().position();
    if (asArray && position != null && order.isEmpty() && grouping == null && !select.distinct()) {
      order = List.of(new SortKey(position, false, true));
    }
    Columns row = shaped(items);
    boolean plainRows = grouping == null && qualify == null;
    return new Relation(
        new Plan.Block(
            select.distinct() ? distinctSchema(row, plainRows) : row.schema(),
            row.outputs(),
            select.distinct(),
            from.input(),
            where,
            grouping,
            qualify,
            new Plan.Order(order, clauses.limit(), clauses.offset())),
        select.shape() != Query.Shape.COLUMNS);
  }

  private Plan.@Nullable Grouping grouping(
      List<GroupKey> keys, @Nullable Term having, List<Term> results) {
    if (having != null && Terms.windows(having)) {
      throw new SqlException(
          requireNonNull(select.having()).spot(),
          "HAVING cannot hold a window function. Use QUALIFY.");
    }
    if (keys.isEmpty()
        && !select.groupAll()
        && having == null
        && results.stream().noneMatch(Terms::aggregates)) {
      return null;
    }
    Plan.Grouping grouping = new Plan.Grouping(keys, having);
    Set<Term> terms = grouping.terms();
    results.forEach(
        result -> GroupBinder.requireGrouped(result, terms, own::contains, select.spot()));
    return grouping;
  }

  private static @Nullable Term condition(
      ExprBinder exprs, @Nullable Expr condition, String clause) {
    return condition == null
        ? null
        : ExprBinder.condition(exprs.bind(condition), condition.spot(), clause);
  }

  private List<SortKey> order(ExprBinder later, List<Expr.Sorted> written, Columns items) {
    List<SortKey> keys = new ArrayList<>();
    Set<Term> selected = select.distinct() ? new HashSet<>(items.values()) : Set.of();
    for (Expr.Sorted key : written) {
      Term numbered = GroupBinder.numbered(key.value(), items, select.spot());
      Term value = numbered == null ? later.bind(key.value()) : numbered;
      if (select.distinct() && !isMadeOf(value, selected)) {
        throw new SqlException(
            key.value().spot(),
            "After SELECT DISTINCT, ORDER BY can only use the selected columns.");
      }
      SortKey bound = ExprBinder.sortKey(value, key);
      if (!value.operand().isKnown()) {
        keys.add(bound);
      }
    }
    return keys;
  }

  private boolean isMadeOf(Term term, Set<Term> selected) {
    if (selected.contains(term)) {
      return true;
    }
    if (term instanceof Term.Apply call && (call.aggregates() || call.modifiers().over() != null)) {
      return false;
    }
    return term instanceof Term.Ref column
        ? !own.contains(column.range())
        : Terms.parts(term).stream().allMatch(part -> isMadeOf(part, selected));
  }

  /** Cells as written pass a DISTINCT only where it can become a GROUP BY. */
  private Schema distinctSchema(Columns row, boolean plainRows) {
    row.values().forEach(value -> ExprBinder.groupable(value, select.spot()));
    return plainRows && row.values().stream().noneMatch(Terms::windows)
        ? row.schema()
        : row.schema().withoutWrittenText();
  }

  private Columns shaped(Columns items) {
    if (select.shape() == Query.Shape.VALUE && items.values().size() != 1) {
      throw new SqlException(
          select.spot(), "SELECT AS VALUE takes one column. For several, write SELECT AS STRUCT.");
    }
    return select.shape() == Query.Shape.STRUCT
        ? Columns.of(List.of(new Binding("", items.asStruct())))
        : items;
  }

  private Columns items() {
    List<Binding> items = new ArrayList<>();
    for (Expr item : select.items()) {
      if (item instanceof Expr.Star star) {
        expand(star, items);
      } else {
        items.add(new Binding(item.implicitName(), exprs.bind(item)));
      }
    }
    if (items.isEmpty()) {
      throw new SqlException(
          select.items().isEmpty() ? select.spot() : select.items().get(0).spot(),
          "This star stands for no columns.");
    }
    return Columns.of(items);
  }

  private void expand(Expr.Star star, List<Binding> items) {
    Columns columns = starColumns(star);
    Set<String> left =
        star.except().stream().map(name -> known(name, columns, star)).collect(toSet());
    Map<String, Term> replaced = new HashMap<>();
    Map<String, String> renamed = new HashMap<>();
    for (Expr.Alias alias : star.replace()) {
      String key = known(alias.name(), columns, star);
      var unused = columns.indexOf(key, star.spot());
      if (left.contains(key) || replaced.put(key, exprs.bind(alias.value())) != null) {
        throw new SqlException(star.spot(), "The column " + alias.name() + " is changed twice.");
      }
    }
    for (Expr.Alias alias : star.renamed()) {
      String old = alias.value().implicitName();
      if (renamed.put(known(old, columns, star), alias.name()) != null) {
        throw new SqlException(star.spot(), "The column " + old + " is renamed twice.");
      }
    }
    for (Binding column : columns.visible()) {
      String key = Schema.key(column.name());
      if (!left.contains(key)) {
        items.add(
            new Binding(
                renamed.getOrDefault(key, column.name()),
                replaced.getOrDefault(key, column.value())));
      }
    }
  }

  private static String known(String name, Columns columns, Expr.Star star) {
    int position = columns.schema().indexOf(name);
    if (position < 0
        || (columns.schema().isHidden(position) && !columns.schema().isRepeated(name))) {
      throw Columns.missing(name, star.spot(), columns.schema().names());
    }
    return Schema.key(name);
  }

  private Columns starColumns(Expr.Star star) {
    Expr of = star.of();
    if (of == null) {
      return from.scope().columns();
    }
    Scope.TableAlias table = exprs.table(of);
    if (table != null) {
      return table.columns();
    }
    Term struct = exprs.bind(of);
    if (!struct.type().is(Kind.STRUCT)) {
      throw new SqlException(
          star.spot(),
          "Only a table or a STRUCT can go before .*, and this is " + struct.type() + ".");
    }
    return Columns.fieldsOf(struct);
  }
}
