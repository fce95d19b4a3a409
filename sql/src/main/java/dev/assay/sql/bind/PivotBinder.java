package dev.assay.sql.bind;

import static java.util.stream.Collectors.toSet;

import dev.assay.sql.bind.Columns.Binding;
import dev.assay.sql.bound.GroupKey;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Binds PIVOT, as conditional aggregates, and UNPIVOT. */
final class PivotBinder {
  private final Clause input;
  private final ExprBinder exprs;

  PivotBinder(Context context, Clause input) {
    this.input = input;
    exprs = new ExprBinder(context, input.scope());
  }

  Clause pivot(From.Pivot pivot) {
    List<Binding> cells = new ArrayList<>();
    for (Expr value : pivot.values()) {
      Expr matches =
          call("$NOT", pivot.spot(), call("$IS_DISTINCT", pivot.spot(), pivot.key(), value));
      for (Expr aggregate : pivot.aggregates()) {
        String prefix = aggregate instanceof Expr.Alias alias ? alias.name() + "_" : "";
        if (prefix.isEmpty() && pivot.aggregates().size() > 1) {
          throw new SqlException(
              pivot.spot(), "With several aggregates in a PIVOT, each needs a name.");
        }
        cells.add(
            new Binding(
                prefix + columnName(value, prefix.isEmpty(), pivot.spot()),
                exprs.bind(restricted(aggregate, matches, pivot.spot()))));
      }
    }
    List<Binding> items = new ArrayList<>(unusedBy(cells.stream().map(Binding::value).toList()));
    List<GroupKey> keys =
        items.stream()
            .<GroupKey>map(
                key -> new GroupKey.Single(ExprBinder.groupable(key.value(), pivot.spot())))
            .toList();
    items.addAll(cells);
    Columns row = Columns.of(items);
    Plan plan =
        new Plan.Block(
            row.schema(),
            row.outputs(),
            false,
            input.input(),
            null,
            new Plan.Grouping(keys, null),
            null,
            Plan.Order.NONE);
    return Clause.of(new Relation(plan, false), pivot.alias());
  }

  Clause unpivot(From.Unpivot unpivot) {
    Spot spot = unpivot.spot();
    List<From.Group> groups = unpivot.groups();
    int width = unpivot.values().size();
    if (groups.stream().anyMatch(group -> group.columns().size() != width)) {
      throw new SqlException(spot, "Each group of this UNPIVOT needs " + width + " columns.");
    }
    List<List<Term>> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      int index = i;
      List<Term> cells =
          groups.stream()
              .map(group -> exprs.bind(new Expr.Name(group.columns().get(index), spot)))
              .toList();
      columns.add(Fitting.common(cells, spot, "The columns of an UNPIVOT need one type"));
    }
    List<Term> labels =
        Fitting.common(
            groups.stream().map(group -> exprs.bind(group.label())).toList(),
            spot,
            "The labels of an UNPIVOT need one type");
    if (!labels.stream().allMatch(label -> label.operand().isKnown())) {
      throw new SqlException(spot, "The labels of an UNPIVOT are literals.");
    }
    List<Binding> kept = unusedBy(columns.stream().flatMap(List::stream).toList());
    List<Binding> items = new ArrayList<>(kept);
    List<Binding> results = new ArrayList<>(kept);
    for (int group = 0; group < groups.size(); group++) {
      for (int i = 0; i < width; i++) {
        items.add(new Binding(groups.get(group).columns().get(i), columns.get(i).get(group)));
      }
    }
    for (int i = 0; i < width; i++) {
      results.add(new Binding(unpivot.values().get(i), Terms.nullOf(columns.get(i).get(0).type())));
    }
    results.add(new Binding(unpivot.label(), labels.get(0)));
    Plan plan =
        new Plan.Spread(
            Columns.of(results).schema(),
            input.select(Columns.of(items)),
            kept.size(),
            labels,
            unpivot.includeNulls());
    return Clause.of(new Relation(plan, false), unpivot.alias());
  }

  /** The input's columns that none of these terms reads. */
  private List<Binding> unusedBy(List<Term> terms) {
    Set<Term> used = terms.stream().flatMap(Terms::all).collect(toSet());
    return input.scope().columns().visible().stream()
        .filter(column -> !used.contains(column.value()))
        .toList();
  }

  private static Expr restricted(Expr aggregate, Expr matches, Spot spot) {
    if (aggregate instanceof Expr.Alias alias) {
      return restricted(alias.value(), matches, spot);
    }
    if (!(aggregate instanceof Expr.Call call)
        || !isAggregate(call)
        || call.clauses().having() != null
        || (call.name().equals("ARRAY_AGG") && call.clauses().nulls() != Expr.Nulls.IGNORE)) {
      throw new SqlException(spot, "PIVOT takes aggregates that skip NULL, such as SUM(amount).");
    }
    if (call.name().equals("$COUNT_ROWS")) {
      return call("COUNTIF", spot, matches);
    }
    List<Expr> arguments = new ArrayList<>(call.arguments());
    int guarded = call.name().endsWith("_BY") ? 1 : 0;
    if (arguments.size() <= guarded) {
      return call;
    }
    arguments.set(
        guarded,
        call("IF", spot, matches, arguments.get(guarded), new Expr.Literal(Operand.literal(null))));
    return new Expr.Call(call.name(), arguments, call.clauses(), call.spot());
  }

  private static String columnName(Expr value, boolean alone, Spot spot) {
    if (value instanceof Expr.Alias alias) {
      return alias.name();
    }
    if (!(value instanceof Expr.Literal literal)) {
      throw new SqlException(spot, "A value in a PIVOT that is not a literal needs a name.");
    }
    Object known = literal.value().value();
    if (known == null || known instanceof Boolean) {
      return String.valueOf(known).toUpperCase(Locale.ROOT);
    }
    String text = Values.text(known);
    return known instanceof String
        ? text
        : text.startsWith("-")
            ? "minus_" + text.substring(1)
            : (alone ? "_" : "") + text.replace("-", "_").replace(".", "_point_");
  }

  private static Expr call(String name, Spot spot, Expr... arguments) {
    return new Expr.Call(name, List.of(arguments), spot);
  }

  static boolean isAggregate(Expr.Call call) {
    try {
      return Functions.is(call.name(), Trait.AGGREGATE) && call.clauses().over() == null;
    } catch (CallException e) {
      throw new SqlException(call.spot(), e);
    }
  }
}
