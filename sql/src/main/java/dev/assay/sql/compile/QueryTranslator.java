package dev.assay.sql.compile;

import dev.assay.sql.Dialect;
import dev.assay.sql.compile.Relation.Output;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Translates WITH, set operations, ORDER BY and LIMIT. */
final class QueryTranslator {
  private static final int DEEPEST = 600;
  private final Context context;

  QueryTranslator(Context context) {
    this.context = context;
  }

  Relation translate(Query query) {
    return translate(query, false);
  }

  /** With {@code keepKeys}, the text also has the columns that give its order. */
  Relation translate(Query query, boolean keepKeys) {
    if (++context.shared().depth > DEEPEST) {
      throw new SqlException(
          Spot.NONE, "Views and subqueries are nested too deeply. Store a part with CREATE TABLE.");
    }
    Relation relation =
        query instanceof Query.With with
            ? with(with, keepKeys)
            : query instanceof Query.SetOperation set
                ? setOperation(set, null)
                : ordered(
                    query instanceof Query.Ordered ordered
                        ? ordered
                        : new Query.Ordered(query, List.of(), null, 0),
                    keepKeys);
    context.shared().depth--;
    return relation;
  }

  private Relation ordered(Query.Ordered query, boolean keepKeys) {
    Query.Select select =
        query.input() instanceof Query.Select own
            ? own
            : Query.Select.of(
                List.of(Expr.Star.ALL), new From.Derived(query.input(), null), null, List.of());
    Relation relation = new SelectTranslator(context, select).translate(query.orderBy(), keepKeys);
    String limit =
        query.limit() == null
            ? ""
            : " LIMIT " + query.limit() + (query.offset() > 0 ? " OFFSET " + query.offset() : "");
    if (relation.keys().isEmpty()) {
      return relation.withText(relation.text() + limit);
    }
    return relation.withText(
        "SELECT "
            + (keepKeys ? "*" : relation.labels())
            + " FROM ("
            + relation.text()
            + ") AS "
            + context.newAlias()
            + CallTranslator.orderBy(relation.keys())
            + limit);
  }

  private Relation with(Query.With with, boolean keepKeys) {
    Context inner = context;
    List<Context.Cte> tables = new ArrayList<>();
    for (Query.Cte cte : with.tables()) {
      String name = cte.name();
      if (tables.stream().anyMatch(table -> table.name().equalsIgnoreCase(cte.name()))) {
        throw new SqlException(Spot.NONE, "WITH names " + name + " twice.");
      }
      while (!context.shared().tableNames.add(Schema.key(name))) {
        name += "_";
      }
      String label = context.quote(name);
      AtomicInteger uses = new AtomicInteger();
      Relation relation;
      if (with.recursive() && cte.query() instanceof Query.SetOperation set) {
        Relation first = widened(new QueryTranslator(inner).translate(set.inputs().get(0)));
        relation =
            new QueryTranslator(inner.with(new Context.Cte(cte.name(), label, first, uses)))
                .setOperation(set, first);
      } else {
        relation = new QueryTranslator(inner).translate(cte.query());
      }
      tables.add(new Context.Cte(cte.name(), label, relation, uses));
      inner = inner.with(tables.get(tables.size() - 1));
    }
    Relation body = new QueryTranslator(inner).translate(with.body(), keepKeys);
    StringJoiner text =
        new StringJoiner(",\n", with.recursive() ? "WITH RECURSIVE\n" : "WITH\n", "\n");
    for (int i = 0; i < tables.size(); i++) {
      Context.Cte table = tables.get(i);
      boolean inline =
          context.dialect() == Dialect.DUCKDB
              && (table.uses().get() <= 1 || table.name().equals("source"))
              && !with.recursive();
      text.add(
          Printer.comment(with.tables().get(i).comment()).replace("${", "$ {")
              + table.label()
              + (inline ? " AS NOT MATERIALIZED (\n  " : " AS (\n  ")
              + table.relation().text()
              + "\n)");
    }
    return body.withText(
        text
            + (with.body() instanceof Query.With
                ? "SELECT * FROM (" + body.text() + ") AS " + context.newAlias()
                : body.text()));
  }

  /** Values may grow with each round of a recursion, so no narrow decimal is safe. */
  private static Relation widened(Relation relation) {
    return new Relation(
        relation.text(),
        relation.outputs().stream()
            .map(
                output ->
                    new Output(
                        output.name(),
                        output.label(),
                        Typed.column(
                            output.value().type().is(Kind.NUMERIC)
                                ? Type.NUMERIC
                                : output.value().type(),
                            "",
                            output.value().reads())))
            .toList(),
        List.of(),
        false);
  }

  private Relation setOperation(Query.SetOperation set, @Nullable Relation fixed) {
    List<Relation> inputs = set.inputs().stream().map(this::translate).toList();
    Relation first = inputs.get(0);
    int width = first.outputs().size();
    for (Relation input : inputs) {
      if (input.outputs().size() != width) {
        throw new SqlException(
            set.spot(),
            "The queries of "
                + set.operator()
                + " have "
                + width
                + " and "
                + input.outputs().size()
                + " columns.");
      }
    }
    List<Output> outputs = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      List<Typed> values = new ArrayList<>();
      for (Relation input : inputs) {
        values.add(input.outputs().get(i).value());
      }
      Type type =
          ExprTranslator.common(
              values, set.spot(), "The values of column " + (i + 1) + " of " + set.operator());
      if (fixed != null && !type.sameAs(fixed.outputs().get(i).value().type())) {
        throw new SqlException(
            set.spot(),
            "Column "
                + (i + 1)
                + " changes its type in the recursion. CAST it to "
                + type
                + " in the first query.");
      }
      Typed value =
          Typed.of(
              Operand.of(fixed == null ? type : fixed.outputs().get(i).value().type()), "", values);
      outputs.add(
          new Output(
              first.outputs().get(i).name(),
              first.outputs().get(i).label(),
              set.operator().equals("UNION ALL") ? value : context.needed(value)));
    }
    StringJoiner text = new StringJoiner(" " + set.operator().replace(" DISTINCT", "") + " ");
    for (Relation input : inputs) {
      StringJoiner items = new StringJoiner(", ");
      boolean converts = false;
      for (int i = 0; i < width; i++) {
        Output own = input.outputs().get(i);
        String value =
            Coercions.coerce(
                own.value().operand(),
                own.label(),
                outputs.get(i).value().type(),
                context.dialect());
        converts |= !own.value().type().equals(outputs.get(i).value().type());
        items.add(value + " AS " + outputs.get(i).label());
      }
      text.add(
          converts
              ? "SELECT " + items + " FROM (" + input.text() + ") AS " + context.newAlias()
              : "(" + input.text() + ")");
    }
    return new Relation(text.toString(), outputs, List.of(), first.ofStructs());
  }
}
