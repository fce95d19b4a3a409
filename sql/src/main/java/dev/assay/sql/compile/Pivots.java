package dev.assay.sql.compile;

import dev.assay.sql.Dialect;
import dev.assay.sql.compile.FromTranslator.Clause;
import dev.assay.sql.compile.Relation.Output;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Literals;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** PIVOT, as conditional aggregates, and UNPIVOT, as arrays that are spread into rows. */
final class Pivots {
  private final Context context;
  private final FromTranslator froms;

  Pivots(Context context) {
    this.context = context;
    froms = new FromTranslator(context);
  }

  Clause pivot(From.Pivot pivot) {
    Set<String> used = new HashSet<>();
    collectNames(pivot.key(), used);
    pivot.aggregates().forEach(aggregate -> collectNames(aggregate, used));
    List<Expr> keys = new ArrayList<>();
    for (String name : froms.translate(pivot.input(), Scope.EMPTY).scope().names()) {
      if (!used.contains(Schema.key(name))) {
        keys.add(new Expr.Name(name, pivot.spot()));
      }
    }
    List<Expr> items = new ArrayList<>(keys);
    for (Expr value : pivot.values()) {
      for (Expr aggregate : pivot.aggregates()) {
        String prefix = aggregate instanceof Expr.Alias alias ? alias.name() + "_" : "";
        if (prefix.isEmpty() && pivot.aggregates().size() > 1) {
          throw new SqlException(
              pivot.spot(), "With several aggregates in a PIVOT, each needs a name.");
        }
        Expr matches =
            call("$NOT", pivot.spot(), call("$IS_DISTINCT", pivot.spot(), pivot.key(), value));
        items.add(
            new Expr.Alias(
                restricted(aggregate, matches, pivot.spot()),
                prefix + columnName(value, prefix.isEmpty(), pivot.spot())));
      }
    }
    return froms.translate(
        new From.Derived(Query.Select.of(items, pivot.input(), null, keys), pivot.alias()),
        Scope.EMPTY);
  }

  Clause unpivot(From.Unpivot unpivot) {
    Clause input = froms.translate(unpivot.input(), Scope.EMPTY);
    ExprTranslator exprs = new ExprTranslator(context, input.scope());
    Set<String> used = new HashSet<>();
    for (From.Group group : unpivot.groups()) {
      if (group.columns().size() != unpivot.values().size()) {
        throw new SqlException(
            unpivot.spot(),
            "Each group of this UNPIVOT needs " + unpivot.values().size() + " columns.");
      }
      group.columns().forEach(name -> used.add(Schema.key(name)));
    }
    List<Output> outputs = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (Scope.Binding column : input.scope().visible()) {
      if (!used.contains(Schema.key(column.name()))) {
        items.add(column.value().text() + " AS u" + outputs.size());
        outputs.add(new Output(column.name(), "u" + outputs.size(), column.value()));
      }
    }
    List<String> arrays = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int i = 0; i <= unpivot.values().size(); i++) {
      boolean isLabel = i == unpivot.values().size();
      List<Typed> values = new ArrayList<>();
      for (From.Group group : unpivot.groups()) {
        values.add(
            exprs.translate(
                isLabel ? group.label() : new Expr.Name(group.columns().get(i), unpivot.spot())));
      }
      Type type = ExprTranslator.common(values, unpivot.spot(), "The columns of an UNPIVOT");
      arrays.add(
          Literals.array(
              values.stream().map(value -> value.as(type, context.dialect())).toList(),
              Type.array(type),
              context.dialect()));
      labels.add("u" + outputs.size());
      outputs.add(
          new Output(
              isLabel ? unpivot.label() : unpivot.values().get(i),
              labels.get(i),
              context.needed(Typed.of(Operand.of(type), "", values))));
    }
    if (context.dialect() == Dialect.SPARK) {
      items.add(
          "inline(arrays_zip("
              + String.join(", ", arrays)
              + ")) AS ("
              + String.join(", ", labels)
              + ")");
    } else {
      for (int i = 0; i < arrays.size(); i++) {
        items.add("unnest(" + arrays.get(i) + ") AS " + labels.get(i));
      }
    }
    String text = "SELECT " + String.join(", ", items) + " FROM " + input.text();
    if (!unpivot.includeNulls()) {
      text =
          "SELECT * FROM ("
              + text
              + ") AS "
              + context.newAlias()
              + " WHERE "
              + String.join(" IS NOT NULL OR ", labels.subList(0, labels.size() - 1))
              + " IS NOT NULL";
    }
    return froms.derived(
        "(" + text + ")", new Relation(text, outputs, List.of(), false), unpivot.alias());
  }

  private static Expr restricted(Expr aggregate, Expr matches, Spot spot) {
    if (aggregate instanceof Expr.Alias alias) {
      return restricted(alias.value(), matches, spot);
    }
    if (!(aggregate instanceof Expr.Call call)
        || Functions.role(call.name()) != Functions.Role.AGGREGATE
        || (call.name().equals("ARRAY_AGG") && !call.clauses().ignoreNulls())) {
      throw new SqlException(spot, "PIVOT takes aggregates that skip NULL, such as SUM(amount).");
    }
    if (call.arguments().isEmpty()) {
      return call("COUNTIF", spot, matches);
    }
    List<Expr> arguments = new ArrayList<>(call.arguments());
    int guarded = call.name().endsWith("_BY") ? 1 : 0;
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

  private static void collectNames(Expr expr, Set<String> names) {
    if (expr instanceof Expr.Name || expr instanceof Expr.Field) {
      names.add(Schema.key(ExprTranslator.nameOf(expr)));
    }
    if (expr instanceof Expr.Call call) {
      call.arguments().forEach(argument -> collectNames(argument, names));
    } else if (expr instanceof Expr.Alias alias) {
      collectNames(alias.value(), names);
    } else if (expr instanceof Expr.Cast cast) {
      collectNames(cast.value(), names);
    } else if (expr instanceof Expr.Field field) {
      collectNames(field.of(), names);
    }
  }
}
