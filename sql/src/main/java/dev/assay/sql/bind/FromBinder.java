package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.bind.Columns.Binding;
import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.LazyList;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds tables, arrays and joins. */
final class FromBinder {
  private final Context context;

  FromBinder(Context context) {
    this.context = context;
  }

  /** {@code left} is what stands before, whose arrays this item may unnest. */
  Clause bind(From from, Scope left) {
    if (from instanceof From.Named named) {
      return named(named, left);
    } else if (from instanceof From.Bound bound) {
      return table(bound.table(), bound.alias());
    } else if (from instanceof From.Derived derived) {
      return Clause.of(new QueryBinder(context).bind(derived.query()), derived.alias());
    } else if (from instanceof From.Unnest unnest) {
      return unnest(unnest, left);
    } else if (from instanceof From.Invoked call) {
      return invoked(call);
    } else if (from instanceof From.Join join) {
      return join(join);
    } else if (from instanceof From.Pivot pivot) {
      return new PivotBinder(context, bind(pivot.input(), Scope.EMPTY)).pivot(pivot);
    } else if (from instanceof From.Matched match) {
      Scope rows = bind(match.input(), Scope.EMPTY).scope();
      Query query = new MatchRecognize(match, rows).query(new ExprBinder(context, rows));
      return Clause.of(new QueryBinder(context).bind(query), match.alias());
    } else if (from instanceof From.Unpivot unpivot) {
      return new PivotBinder(context, bind(unpivot.input(), Scope.EMPTY)).unpivot(unpivot);
    }
    return from instanceof From.Sampled sampled ? sample(sampled, left) : context.previous();
  }

  private Clause invoked(From.Invoked call) {
    Optional<Routine> own = call.catalog().routine(call.name());
    if (own.isPresent()) {
      return Clause.of(
          new RoutineBinder(context, own.get(), call.spot()).table(call.arguments()), call.alias());
    }
    if (!call.name().equalsIgnoreCase("GAP_FILL")) {
      throw new SqlException(call.spot(), "There is no table function " + call.name() + ".");
    }
    Query query =
        GapFill.expand(call, table -> bind(table, Scope.EMPTY).scope().columns().schema());
    return Clause.of(new QueryBinder(context).bind(query), call.alias());
  }

  private Clause sample(From.Sampled sampled, Scope left) {
    Clause rows = bind(sampled.input(), left);
    if (!(rows.input() instanceof Input.Leaf input) || input instanceof Input.Elements) {
      throw new SqlException(sampled.spot(), "TABLESAMPLE goes after a table or a subquery.");
    }
    return new Clause(new Input.Drawn(input, sampled.percent()), rows.scope());
  }

  private Clause named(From.Named named, Scope left) {
    String[] parts = named.name().split("\\.", -1);
    String alias = requireNonNullElse(named.alias(), parts[parts.length - 1]);
    Context.Defined defined = context.find(named.name());
    if (defined != null) {
      Range range = new Range(defined.name().schema(), alias);
      return new Clause(
          new Input.Defined(range, defined.name()), defined.relation().scope(range, alias));
    }
    Table source = context.source();
    Optional<Table> table =
        source != null && named.name().equalsIgnoreCase("source")
            ? Optional.of(source)
            : named.catalog().find(named.name());
    if (table.isPresent()) {
      return named.alias() == null && named.catalog().namesFiles(named.name())
          ? file(table.get(), named.name())
          : table(table.get(), alias);
    }
    Expr variable = named.catalog().variable(parts[0]).orElse(null);
    if (parts.length > 1
        && !named.name().contains("/")
        && (variable != null || startsPath(parts[0], left))) {
      Expr path = new Expr.Name(parts[0], variable, named.spot());
      for (int i = 1; i < parts.length; i++) {
        path = new Expr.Field(path, parts[i], named.spot());
      }
      return unnest(new From.Unnest(path, alias, null, named.spot()), left);
    }
    List<String> known =
        Stream.concat(named.catalog().names().stream(), context.definedNames().stream()).toList();
    throw new SqlException(
        named.spot(),
        "There is no table or file " + named.name() + "." + Schema.hint(named.name(), known));
  }

  /** A file goes by its name without folder and extensions, unless another table does too. */
  private Clause file(Table table, String path) {
    String name =
        path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
            .split("\\.", -1)[0];
    Clause rows = table(table, name);
    Columns columns = rows.scope().columns();
    return new Clause(
        rows.input(),
        new Scope(columns, List.of(new Scope.TableAlias(name, columns, null, true)), null));
  }

  private boolean startsPath(String name, Scope left) {
    return context.inside(List.of(left)).outer().stream()
        .anyMatch(
            scope -> scope.alias(name) != null || scope.columns().schema().indexOf(name) >= 0);
  }

  Clause table(Table table, @Nullable String alias) {
    String name = requireNonNullElse(alias, "");
    if (table.storage() instanceof Table.Stored stored) {
      Range range = new Range(table.schema(), name);
      return new Clause(
          new Input.Scan(range, table, stored, List.of()), Scope.of(Columns.of(range), alias));
    }
    Plan plan = view((Table.View) table.storage());
    Schema names = table.schema();
    Range range =
        new Range(
            names.retyped(
                i -> {
                  Column own = plan.schema().all().get(i);
                  return new Column(names.name(i), own.type(), names.isHidden(i), own.typing());
                }),
            name);
    return new Clause(
        new Input.Inline(range, plan, table, List.of()), Scope.of(Columns.of(range), alias));
  }

  Plan view(Table.View view) {
    return view.bound(
        Plan.class,
        () ->
            view.perColumnNames()
                .map(names -> perColumn((Query.Select) view.query(), names))
                .orElseGet(
                    () -> Binder.columnsOf(new QueryBinder(context.ofView()).bind(view.query()))));
  }

  private Plan perColumn(Query.Select select, List<String> names) {
    Context inner = context.ofView().deeper();
    Clause rows = new FromBinder(inner).bind(requireNonNull(select.from()), Scope.EMPTY);
    ExprBinder exprs = new ExprBinder(inner, rows.scope());
    List<Term> values =
        new LazyList<>(select.items().size(), i -> exprs.bind(select.items().get(i)));
    Schema schema =
        Schema.lazy(names, i -> false, i -> Columns.column(names.get(i), values.get(i), false));
    return rows.select(new Columns(schema, values));
  }

  private Clause unnest(From.Unnest unnest, Scope left) {
    Term array = new ExprBinder(context, left).scalar(unnest.array(), "UNNEST");
    if (array.operand().form() == Operand.Form.UNTYPED) {
      array = Terms.coerce(array, Type.array(Type.INT64), unnest.spot());
    }
    if (!array.type().is(Kind.ARRAY)) {
      throw new SqlException(
          unnest.spot(), "UNNEST takes an array, and this is " + array.type() + ".");
    }
    String alias = unnest.alias();
    String offset = unnest.offset();
    Range range =
        new Range(
            Schema.of(
                new Column(requireNonNullElse(alias, "element"), array.type().element()),
                new Column(requireNonNullElse(offset, "position"), Type.INT64)),
            requireNonNullElse(alias, ""));
    Scope elements = Scope.ofValue(range.column(0), alias);
    List<Binding> columns = new ArrayList<>(elements.columns().all());
    if (offset != null) {
      columns.add(new Binding(offset, range.column(1)));
    }
    return new Clause(
        new Input.Elements(range, array, !left.columns().values().isEmpty(), true),
        new Scope(Columns.of(columns), elements.aliases(), range.column(1)));
  }

  private Clause join(From.Join join) {
    Clause left = bind(join.left(), Scope.EMPTY);
    Clause right = bind(join.right(), left.scope());
    List<Scope.TableAlias> aliases = aliases(join, left.scope(), right.scope());
    List<Binding> columns = new ArrayList<>(left.scope().columns().all());
    columns.addAll(right.scope().columns().all());
    List<Term> conditions = new ArrayList<>();
    for (String name : join.using()) {
      Binding first = shared(left.scope(), name, join);
      Binding second = shared(right.scope(), name, join);
      if (!columns.remove(first) || !columns.remove(second)) {
        throw new SqlException(join.spot(), "USING names " + name + " twice.");
      }
      columns.add(
          conditions.size(),
          switch (join.kind()) {
            case "FULL" -> new Binding(first.name(), call("COALESCE", first, second, join));
            case "RIGHT" -> second;
            default -> first;
          });
      conditions.add(call("$=", first, second, join));
    }
    Scope scope = new Scope(Columns.of(columns), aliases, null);
    Expr on = join.on();
    if (on != null) {
      conditions.add(
          ExprBinder.condition(new ExprBinder(context, scope).scalar(on, "ON"), on.spot(), "ON"));
    } else if (conditions.isEmpty()
        && !join.kind().equals("CROSS")
        && !(right.input() instanceof Input.Elements)) {
      throw new SqlException(
          join.spot(),
          "This join needs ON or USING. To pair every row with every other, write CROSS JOIN.");
    }
    Term condition =
        conditions.size() > 1
            ? Terms.call("$AND", conditions, Modifiers.NONE, Spot.NONE)
            : conditions.isEmpty() ? null : conditions.get(0);
    return new Clause(
        new Input.Joined(
            join.kind(), requireNonNull(left.input()), requireNonNull(right.input()), condition),
        scope);
  }

  private static List<Scope.TableAlias> aliases(From.Join join, Scope left, Scope right) {
    List<Scope.TableAlias> aliases = new ArrayList<>(left.aliases());
    for (Scope.TableAlias alias : right.aliases()) {
      Scope.TableAlias other = left.alias(alias.name());
      if (other != null && !other.yields() && !alias.yields()) {
        throw new SqlException(
            join.spot(), "Two tables are called " + alias.name() + ". Give one another alias.");
      }
      if (other != null && other.yields()) {
        aliases.removeIf(each -> each.name().equalsIgnoreCase(alias.name()));
      }
      if (other == null || !alias.yields()) {
        aliases.add(alias);
      }
    }
    return aliases;
  }

  private static Binding shared(Scope side, String name, From.Join join) {
    int position = side.columns().indexOf(name, join.spot());
    if (position < 0) {
      throw new SqlException(
          join.spot(),
          "USING needs "
              + name
              + " on both sides."
              + Schema.hint(name, side.columns().schema().names()));
    }
    return side.columns().get(position);
  }

  private static Term call(String name, Binding first, Binding second, From.Join join) {
    return Fitting.fit(
        List.of(first.value(), second.value()),
        true,
        join.spot(),
        (terms, operands) ->
            Terms.call(
                Functions.resolve(name, operands, List.of()), terms, Modifiers.NONE, join.spot()));
  }
}
