package dev.assay.sql.bind;

import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/** Binds what a call has beside its arguments. Each clause is honoured or refused. */
final class ModifierBinder {
  private final ExprBinder exprs;
  private final Expr.Call call;
  private final Expr.Clauses clauses;

  ModifierBinder(ExprBinder exprs, Expr.Call call) {
    this.exprs = exprs;
    this.call = call;
    clauses = call.clauses();
  }

  Modifiers bind() {
    Expr.Window over = clauses.over();
    if (over == null && is(Trait.WINDOW)) {
      throw wrong(" needs OVER (...).");
    }
    if (clauses.equals(Expr.Clauses.NONE)) {
      return Modifiers.NONE;
    }
    Expr.Sorted having = clauses.having();
    boolean folds = is(Trait.AGGREGATE);
    boolean sorts = !clauses.orderBy().isEmpty() || clauses.limit() != null;
    refuse(over != null && !folds && !is(Trait.WINDOW), "OVER");
    refuse(clauses.safe() && (folds || is(Trait.WINDOW)), "SAFE. before it");
    refuse(clauses.distinct() && (!folds || is(Trait.INDISTINCT)), "DISTINCT");
    refuse(clauses.nulls() != Expr.Nulls.UNSAID && !is(Trait.NULLS), clauses.nulls() + " NULLS");
    refuse(sorts && !is(Trait.ORDERED), "ORDER BY or LIMIT");
    refuse(sorts && over != null, "ORDER BY or LIMIT beside OVER");
    refuse(
        (having != null || !clauses.groupBy().isEmpty()) && (!folds || over != null),
        "HAVING or GROUP BY here");
    refuse(having != null && !clauses.groupBy().isEmpty(), "HAVING beside GROUP BY");
    return new Modifiers(
        clauses.safe(),
        clauses.distinct(),
        clauses.nulls(),
        having == null ? null : key(having),
        clauses.groupBy().stream()
            .map(key -> ExprBinder.groupable(exprs.scalar(key, "GROUP BY"), key.spot()))
            .toList(),
        null,
        keys(clauses.orderBy()).stream().filter(key -> !key.value().operand().isKnown()).toList(),
        clauses.limit(),
        over == null ? null : window(whole(over)));
  }

  /** A window with all that it takes from the named ones behind it. */
  private Expr.Window whole(Expr.Window written) {
    Expr.Window window = written;
    for (int hops = 0; window.base() != null; hops++) {
      Expr.Window base = exprs.windows().get(Schema.key(window.base()));
      if (base == null || hops > exprs.windows().size()) {
        throw new SqlException(call.spot(), "There is no window " + window.base() + ".");
      }
      if (!window.partitionBy().isEmpty()
          || !(window.orderBy().isEmpty() || (base.orderBy().isEmpty() && base.frame().isEmpty()))
          || !(window.frame().isEmpty() || base.frame().isEmpty())) {
        throw new SqlException(
            call.spot(),
            "A window can only add to " + window.base() + " an ORDER BY or a frame that it lacks.");
      }
      window =
          new Expr.Window(
              base.base(),
              base.partitionBy(),
              window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
              window.frame().isEmpty() ? base.frame() : window.frame());
    }
    return window;
  }

  private Modifiers.Over window(Expr.Window window) {
    if (window.orderBy().isEmpty() && is(Trait.RANKED)) {
      throw wrong(" needs an ORDER BY in its window.");
    }
    refuse(!window.orderBy().isEmpty() && is(Trait.UNSORTED), "ORDER BY in its window");
    refuse(
        !window.orderBy().isEmpty() && clauses.distinct(),
        "DISTINCT in a window with ORDER BY, as on BigQuery. Mark each value's first row with ROW_NUMBER, and use those");
    refuse(!window.frame().isEmpty() && is(Trait.UNFRAMED), "ROWS or RANGE in its window");
    return new Modifiers.Over(
        window.partitionBy().stream().map(this::partitionKey).toList(),
        keys(window.orderBy()),
        window.frame());
  }

  private Term partitionKey(Expr key) {
    Term value = exprs.bind(key);
    if (!value.type().isOrderable() || value.type().is(Kind.FLOAT64)) {
      throw new SqlException(
          key.spot(),
          "BigQuery cannot partition by "
              + value.type()
              + ". Convert it with CAST or TO_JSON_STRING.");
    }
    return value;
  }

  private List<SortKey> keys(List<Expr.Sorted> order) {
    return order.stream().map(this::key).toList();
  }

  private SortKey key(Expr.Sorted key) {
    return ExprBinder.sortKey(exprs.bind(key.value()), key);
  }

  private boolean is(Trait trait) {
    return Functions.is(call.name(), trait);
  }

  private void refuse(boolean present, String clause) {
    if (present) {
      throw wrong(" takes no " + clause + ".");
    }
  }

  private SqlException wrong(String rest) {
    return new SqlException(
        call.spot(), (call.name().equals("$COUNT_ROWS") ? "COUNT(*)" : call.name()) + rest);
  }
}
