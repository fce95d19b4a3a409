package dev.assay.sql.compile;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.Dialect;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.compile.Scope.Binding;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates tables, arrays and joins. */
final class FromTranslator {
  /** The text after FROM, and the names that it offers. */
  record Clause(String text, Scope scope) {}

  private final Context context;

  FromTranslator(Context context) {
    this.context = context;
  }

  /** {@code left} is what stands before, whose arrays this item may unnest. */
  Clause translate(From from, Scope left) {
    if (from instanceof From.Named named) {
      return named(named, left);
    }
    if (from instanceof From.Bound bound) {
      return table(bound.table(), bound.alias());
    }
    if (from instanceof From.Derived derived) {
      Relation relation = new QueryTranslator(context).translate(derived.query());
      return derived("(" + relation.text() + ")", relation, derived.alias());
    }
    if (from instanceof From.Unnest unnest) {
      return unnest(unnest, left);
    }
    if (from instanceof From.Join join) {
      return join(join);
    }
    if (from instanceof From.Pivot pivot) {
      return new Pivots(context).pivot(pivot);
    }
    if (from instanceof From.Unpivot unpivot) {
      return new Pivots(context).unpivot(unpivot);
    }
    From.Sampled sampled = (From.Sampled) from;
    Clause input = translate(sampled.input(), left);
    // Whole blocks would give all or nothing of a small table, so rows are drawn one by one.
    String alias = input.text().substring(input.text().lastIndexOf(' ') + 1);
    if (!alias.matches("t\\d+")) {
      throw new SqlException(Spot.NONE, "TABLESAMPLE goes after a table or a subquery.");
    }
    return new Clause(
        "(SELECT * FROM "
            + input.text()
            + " WHERE random() < "
            + sampled.percent() / 100
            + ") AS "
            + alias,
        input.scope());
  }

  static List<Binding> fields(Typed struct, Dialect dialect) {
    return IntStream.range(0, struct.type().fields().size())
        .mapToObj(
            i -> new Binding(struct.type().fields().get(i).name(), struct.field(i, dialect), false))
        .toList();
  }

  Clause derived(String text, Relation relation, @Nullable String name) {
    String alias = context.newAlias();
    List<Binding> columns =
        relation.outputs().stream()
            .map(
                output ->
                    new Binding(
                        output.name(),
                        Typed.column(
                            output.value().type(),
                            alias + "." + output.label(),
                            output.value().reads()),
                        false))
            .toList();
    return new Clause(
        text + " AS " + alias,
        Scope.of(
            relation.ofStructs() ? fields(columns.get(0).value(), context.dialect()) : columns,
            name));
  }

  private Clause named(From.Named named, Scope left) {
    String[] parts = named.name().split("\\.", -1);
    String alias = requireNonNullElse(named.alias(), parts[parts.length - 1]);
    Context.Cte cte = context.tables().get(Schema.key(named.name()));
    if (cte != null) {
      cte.uses().incrementAndGet();
      return derived(cte.label(), cte.relation(), alias);
    }
    if (parts.length > 1
        && context.inside(left).outer().stream().anyMatch(scope -> scope.range(parts[0]) != null)
        && !named.name().contains("/")) {
      Expr path = new Expr.Name(parts[0], named.spot());
      for (int i = 1; i < parts.length; i++) {
        path = new Expr.Field(path, parts[i], named.spot());
      }
      Optional<Table> table = named.catalog().find(named.name());
      return table.isPresent()
          ? table(table.get(), alias)
          : unnest(new From.Unnest(path, alias, null, named.spot()), left);
    }
    return table(
        named
            .catalog()
            .find(named.name())
            .orElseThrow(
                () -> {
                  List<String> known = new ArrayList<>(named.catalog().names());
                  context.tables().values().forEach(each -> known.add(each.name()));
                  return new SqlException(
                      named.spot(),
                      "There is no table or file "
                          + named.name()
                          + "."
                          + Schema.hint(named.name(), known));
                }),
        alias);
  }

  private Clause table(Table table, @Nullable String name) {
    Relation view =
        table.storage() instanceof Table.View stored
            ? new QueryTranslator(new Context(context.shared(), Map.of(), List.of()))
                .translate(stored.query())
            : null;
    String alias = context.newAlias();
    List<Binding> columns = new ArrayList<>();
    for (Column column : table.schema().all()) {
      Set<Read> reads = new LinkedHashSet<>(List.of(new Read(table.name(), column.name())));
      Relation.Output output = view == null ? null : view.outputs().get(columns.size());
      if (output != null) {
        reads.addAll(output.value().reads());
      }
      String label =
          output == null
              ? ((Table.Stored) table.storage()).columns().get(columns.size())
              : output.label();
      columns.add(
          new Binding(
              column.name(),
              Typed.column(
                  output == null ? column.type() : output.value().type(),
                  alias + "." + label,
                  reads),
              column.hidden()));
    }
    return new Clause(
        (view == null ? ((Table.Stored) table.storage()).relation() : "(" + view.text() + ")")
            + " AS "
            + alias,
        Scope.of(columns, name));
  }

  private Clause unnest(From.Unnest unnest, Scope left) {
    Typed array =
        context.needed(new ExprTranslator(context, left).scalar(unnest.array(), "UNNEST"));
    if (!array.type().is(Kind.ARRAY)) {
      throw new SqlException(
          unnest.spot(), "UNNEST takes an array, and this is " + array.type() + ".");
    }
    String alias = context.newAlias();
    boolean spark = context.dialect() == Dialect.SPARK;
    boolean counted = unnest.offset() != null || left.columns.isEmpty();
    Typed element = Typed.column(array.type().element(), alias + ".element__", array.reads());
    Typed position =
        Typed.column(
            Type.INT64,
            spark ? "CAST(" + alias + ".position__ AS BIGINT)" : "(" + alias + ".position__ - 1)",
            Set.of());
    List<Binding> columns =
        new ArrayList<>(
            element.type().is(Kind.STRUCT)
                ? fields(element, context.dialect())
                : List.of(new Binding(requireNonNullElse(unnest.alias(), ""), element, false)));
    List<Scope.Range> ranges =
        unnest.alias() == null
            ? List.of()
            : List.of(new Scope.Range(unnest.alias(), List.copyOf(columns), element));
    if (unnest.offset() != null) {
      columns.add(new Binding(unnest.offset(), position, false));
    }
    String text =
        spark
            ? (left.columns.isEmpty() ? "" : "LATERAL ")
                + "posexplode("
                + array.text()
                + ") AS "
                + alias
                + "(position__, element__)"
            : "unnest("
                + array.text()
                + (counted
                    ? ") WITH ORDINALITY AS " + alias + "(element__, position__)"
                    : ") AS " + alias + "(element__)");
    return new Clause(text, new Scope(columns, ranges, counted ? position : null));
  }

  private Clause join(From.Join join) {
    Clause left = translate(join.left(), Scope.EMPTY);
    Clause right = translate(join.right(), left.scope());
    List<Scope.Range> ranges = new ArrayList<>(left.scope().ranges);
    for (Scope.Range range : right.scope().ranges) {
      if (left.scope().range(range.alias()) != null) {
        throw new SqlException(
            join.spot(), "Two tables are called " + range.alias() + ". Give one another alias.");
      }
      ranges.add(range);
    }
    List<Binding> columns = new ArrayList<>(left.scope().columns);
    columns.addAll(right.scope().columns);
    ExprTranslator exprs =
        new ExprTranslator(context, new Scope(List.copyOf(columns), ranges, null));
    StringJoiner conditions =
        new StringJoiner(" AND ", " ON ", "")
            .setEmptyValue(join.kind().equals("CROSS") ? "" : " ON TRUE");
    int merged = 0;
    for (String name : join.using()) {
      Binding first = shared(left.scope(), name, join);
      Binding second = shared(right.scope(), name, join);
      conditions.add(
          context.needed(exprs.call("$=", join.spot(), first.value(), second.value())).text());
      columns.remove(first);
      columns.remove(second);
      columns.add(
          merged++,
          join.kind().equals("FULL")
              ? new Binding(
                  first.name(),
                  exprs.call("COALESCE", join.spot(), first.value(), second.value()),
                  false)
              : join.kind().equals("RIGHT") ? second : first);
    }
    Expr on = join.on();
    if (on != null) {
      conditions.add(exprs.condition(exprs.scalar(on, "ON"), on.spot(), "ON"));
    } else if (merged == 0
        && !join.kind().equals("CROSS")
        && !right.text().matches("(?s)(LATERAL |unnest\\().*")) {
      throw new SqlException(
          join.spot(),
          "This join needs ON or USING. To pair every row with every other, write CROSS JOIN.");
    }
    return new Clause(
        left.text()
            + " "
            + join.kind()
            + " JOIN "
            + (join.right() instanceof From.Join ? "(" + right.text() + ")" : right.text())
            + conditions,
        new Scope(columns, ranges, null));
  }

  private static Binding shared(Scope side, String name, From.Join join) {
    Binding column = side.column(name, join.spot());
    if (column == null) {
      throw new SqlException(
          join.spot(), "USING needs " + name + " on both sides." + Schema.hint(name, side.names()));
    }
    return column;
  }
}
