package dev.assay.sql.bind;

import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Binds GROUP BY, and holds a grouped query's results to it. */
final class GroupBinder {
  private static final Set<String> SEVERAL = Set.of("ROLLUP", "CUBE", "GROUPING SETS", "$SET");

  private final ExprBinder exprs;
  private final Query.Select select;
  private final Columns items;

  GroupBinder(ExprBinder exprs, Query.Select select, Columns items) {
    this.exprs = exprs;
    this.select = select;
    this.items = items;
  }

  /** {@code own} says which ranges are the query's own, as opposed to an enclosing one's. */
  List<GroupKey> keys(Predicate<Range> own) {
    if (!select.groupAll()) {
      return select.groupBy().stream().map(this::key).toList();
    }
    return items.values().stream()
        .filter(value -> !Terms.aggregates(value) && !Terms.windows(value))
        .filter(
            value ->
                Terms.any(
                    value,
                    part ->
                        part instanceof Term.Nested
                            || (part instanceof Term.Ref column && own.test(column.range()))))
        .<GroupKey>map(value -> new GroupKey.Single(ExprBinder.groupable(value, select.spot())))
        .toList();
  }

  private GroupKey key(Expr key) {
    if (key instanceof Expr.Call call && SEVERAL.contains(call.name())) {
      return several(call.name().equals("$SET") ? "" : call.name(), call.arguments());
    }
    Term selected =
        key instanceof Expr.Name name
            ? items.find(name.name(), name.spot())
            : numbered(key, items, select.spot());
    Term value = selected == null ? exprs.bind(key) : selected;
    if (Terms.aggregates(value) || Terms.windows(value)) {
      throw new SqlException(
          key.spot(),
          "GROUP BY cannot hold an aggregate or a window function."
              + (key instanceof Expr.Name name
                  ? " Here "
                      + name.name()
                      + " means the selected one. For the table's column, put the table's name before it."
                  : ""));
    }
    return new GroupKey.Single(ExprBinder.groupable(value, key.spot()));
  }

  private GroupKey several(String word, List<Expr> keys) {
    return new GroupKey.Several(word, keys.stream().map(this::key).toList());
  }

  /** The item that a bare number names, if the key is one. */
  static @Nullable Term numbered(Expr key, Columns items, Spot spot) {
    if (!(key instanceof Expr.Literal literal
        && literal.value().form() == Operand.Form.LITERAL
        && literal.value().value() instanceof Long number)) {
      return null;
    }
    if (number < 1 || number > items.values().size()) {
      throw new SqlException(
          key.spot().place() == null ? spot : key.spot(),
          "There is no column " + number + " in the select list.");
    }
    return items.values().get(number.intValue() - 1);
  }

  static void requireGrouped(Term term, Set<Term> keys, Predicate<Range> own, Spot spot) {
    Term.Ref column = ungrouped(term, keys, own);
    if (column != null) {
      throw new SqlException(
          column.spot().place() == null ? spot : column.spot(),
          "The column "
              + Symbol.shown(column.name())
              + " is neither grouped nor aggregated. Add it to GROUP BY, or use an aggregate such as ANY_VALUE.");
    }
  }

  /** A column that the term reads outside any aggregate and any key. */
  static Term.@Nullable Ref ungrouped(Term term, Set<Term> keys, Predicate<Range> own) {
    if ((term instanceof Term.Apply call && call.aggregates())
        || (!keys.isEmpty() && keys.contains(term))) {
      return null;
    }
    if (term instanceof Term.Ref column) {
      return own.test(column.range()) ? column : null;
    }
    for (Term part : Terms.parts(term)) {
      Term.Ref found = ungrouped(part, keys, own);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
