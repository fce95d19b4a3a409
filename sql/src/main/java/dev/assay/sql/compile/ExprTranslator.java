package dev.assay.sql.compile;

import static java.util.stream.Collectors.joining;

import dev.assay.error.Names;
import dev.assay.sql.Dialect;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Literals;
import dev.assay.sql.function.Modifiers;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Resolved;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates the expressions of one clause. */
final class ExprTranslator {
  final Context context;
  final Scope scope;
  final Map<String, Expr.Window> windows;
  private final Set<String> groupKeys;
  private final Map<String, Typed> aliases;
  private final boolean aliasesFirst;

  ExprTranslator(Context context, Scope scope) {
    this(context, scope, Map.of(), Set.of(), Map.of(), false);
  }

  ExprTranslator(
      Context context,
      Scope scope,
      Map<String, Expr.Window> windows,
      Set<String> groupKeys,
      Map<String, Typed> aliases,
      boolean aliasesFirst) {
    this.context = context;
    this.scope = scope;
    this.windows = windows;
    this.groupKeys = groupKeys;
    this.aliases = aliases;
    this.aliasesFirst = aliasesFirst;
  }

  /** Inside an aggregate, a name means the source column before a select alias. */
  ExprTranslator insideAggregate() {
    return new ExprTranslator(context, scope, windows, groupKeys, aliases, false);
  }

  Typed translate(Expr expr) {
    Typed typed;
    try {
      typed = node(expr);
    } catch (CallException e) {
      throw new SqlException(expr.spot(), e.problem());
    }
    return typed.ungrouped() != null && groupKeys.contains(typed.text())
        ? typed.withUngrouped(null)
        : typed;
  }

  /** An expression of one row. */
  Typed scalar(Expr expr, String clause) {
    Typed typed = translate(expr);
    if (typed.aggregates() || typed.windows()) {
      throw new SqlException(
          expr.spot(),
          clause
              + " cannot hold "
              + (typed.windows() ? "a window function" : "an aggregate")
              + ". Compute it in an earlier step or subquery.");
    }
    return typed;
  }

  String condition(Typed typed, Spot spot, String clause) {
    if (!Coercions.canCoerce(typed.operand(), Type.BOOL)) {
      throw new SqlException(
          spot,
          clause + " needs a condition that is true or false, and this is " + typed.type() + ".");
    }
    return context.needed(typed).as(Type.BOOL, context.dialect());
  }

  Typed call(String name, Spot spot, Typed... arguments) {
    return new CallTranslator(this)
        .apply(name, List.of(arguments), Modifiers.NONE, List.of(), "", spot);
  }

  Typed struct(List<String> names, List<Typed> values) {
    List<Type.Field> fields = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      fields.add(new Type.Field(names.get(i), values.get(i).type()));
    }
    Type type = Type.struct(fields);
    return Typed.of(
        Operand.of(type),
        Literals.struct(values.stream().map(Typed::text).toList(), type, context.dialect()),
        values);
  }

  /** The name that a select list gives an expression; empty when it has none. */
  static String nameOf(Expr expr) {
    return expr instanceof Expr.Alias alias
        ? alias.name()
        : expr instanceof Expr.Name name
            ? name.name()
            : expr instanceof Expr.Field field ? field.name() : "";
  }

  private Typed node(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal(literal.value());
    }
    if (expr instanceof Expr.Param param) {
      Parameter bound = param.bound();
      if (bound == null) {
        throw new SqlException(
            param.spot(),
            "The parameter @"
                + param.name()
                + " has no value. Give it one, as in --param "
                + param.name()
                + "=VALUE.");
      }
      Type type = bound.type();
      return bound.open()
          ? Typed.column(
              type,
              "CAST("
                  + (context.dialect() == Dialect.SPARK ? ":" : "$")
                  + param.name()
                  + " AS "
                  + context.dialect().typeName(type)
                  + ")",
              Set.of())
          : literal(bound.operand());
    }
    if (expr instanceof Expr.Name name) {
      return name(name);
    }
    if (expr instanceof Expr.Call call) {
      return new CallTranslator(this).translate(call);
    }
    if (expr instanceof Expr.Field field) {
      return field(field);
    }
    if (expr instanceof Expr.Alias alias) {
      return translate(alias.value());
    }
    if (expr instanceof Expr.Cast cast) {
      return cast(translate(cast.value()), cast);
    }
    if (expr instanceof Expr.ArrayOf array) {
      return array(array);
    }
    if (expr instanceof Expr.StructOf struct) {
      return struct(struct);
    }
    if (expr instanceof Expr.Subquery subquery) {
      return new SubqueryTranslator(this).translate(subquery);
    }
    throw new SqlException(expr.spot(), "A star can only stand in a select list.");
  }

  Typed literal(Operand value) {
    return Typed.of(
        value, Literals.text(value.value(), value.type(), context.dialect()), List.of());
  }

  private Typed name(Expr.Name name) {
    Typed alias = aliases.get(Schema.key(name.name()));
    if (alias != null && aliasesFirst) {
      return alias;
    }
    Typed own = lookUp(scope, name);
    if (own != null) {
      return own.withUngrouped(name);
    }
    if (alias != null) {
      return alias;
    }
    List<String> known = new ArrayList<>(scope.names());
    for (Scope outer : context.outer()) {
      Typed found = lookUp(outer, name);
      if (found != null) {
        return found;
      }
      known.addAll(outer.names());
    }
    throw new SqlException(
        name.spot(), "There is no column " + name.name() + "." + Schema.hint(name.name(), known));
  }

  private @Nullable Typed lookUp(Scope in, Expr.Name name) {
    Scope.Range range = in.range(name.name());
    if (range != null && range.value() != null) {
      return range.value();
    }
    Scope.Binding column = in.column(name.name(), name.spot());
    if (column != null || range == null) {
      return column == null ? null : column.value();
    }
    List<Scope.Binding> row = range.columns().stream().filter(each -> !each.hidden()).toList();
    return struct(
        row.stream().map(Scope.Binding::name).toList(),
        row.stream().map(Scope.Binding::value).toList());
  }

  private Typed field(Expr.Field field) {
    if (field.of() instanceof Expr.Name table) {
      for (Scope in : context.inside(scope).outer()) {
        Scope.Range range = in.range(table.name());
        if (range != null && range.value() == null) {
          Scope columns = Scope.of(range.columns(), null);
          Scope.Binding column = columns.column(field.name(), field.spot());
          if (column != null) {
            return column
                .value()
                .withUngrouped(in.equals(scope) ? new Expr.Name(field.name(), field.spot()) : null);
          }
          if (in.column(table.name(), field.spot()) == null) {
            throw new SqlException(
                field.spot(),
                table.name()
                    + " has no column "
                    + field.name()
                    + "."
                    + Schema.hint(field.name(), columns.names()));
          }
        }
        if (range != null || in.column(table.name(), field.spot()) != null) {
          break;
        }
      }
    }
    Typed whole = translate(field.of());
    if (whole.type().is(Kind.JSON)) {
      return call("$SUBSCRIPT", field.spot(), whole, literal(Operand.literal(field.name())));
    }
    List<String> names = whole.type().fields().stream().map(Type.Field::name).toList();
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).equalsIgnoreCase(field.name())) {
        return whole.field(i, context.dialect());
      }
    }
    throw new SqlException(
        field.spot(),
        "A value of type "
            + whole.type()
            + " has no field "
            + field.name()
            + "."
            + Names.didYouMean(field.name(), names));
  }

  private Typed cast(Typed value, Expr.Cast cast) {
    try {
      Resolved resolved = Functions.cast(value.operand(), cast.type(), cast.safe());
      return Typed.of(
          resolved.result(),
          resolved.lower(context.dialect(), List.of(value.text())),
          List.of(value));
    } catch (CallException e) {
      throw new SqlException(
          cast.spot(), e.problem(), e.isTypeMismatch() ? value.columnNames() : List.of());
    }
  }

  private Typed array(Expr.ArrayOf array) {
    List<Typed> elements = array.elements().stream().map(this::translate).toList();
    if (elements.isEmpty() && array.type() == null) {
      return literal(new Operand(Type.array(Type.INT64), Operand.Form.UNTYPED, List.of()));
    }
    Type stated = array.type();
    Type element =
        stated != null
            ? stated.element()
            : common(elements, array.spot(), "The elements of an array");
    if (element.is(Kind.ARRAY)) {
      throw new SqlException(
          array.spot(), "An array cannot hold arrays. Put the inner one in a STRUCT.");
    }
    Type type = Type.array(element);
    return Typed.of(
        Operand.of(type),
        Literals.array(
            elements.stream().map(each -> coerce(each, element, array.spot())).toList(),
            type,
            context.dialect()),
        elements);
  }

  private Typed struct(Expr.StructOf struct) {
    List<Typed> values = struct.fields().stream().map(this::translate).toList();
    Type type = struct.type();
    if (type != null && type.fields().size() != values.size()) {
      throw new SqlException(struct.spot(), type + " needs " + type.fields().size() + " values.");
    }
    if (type != null) {
      return Typed.of(
          Operand.of(type),
          Literals.struct(
              IntStream.range(0, values.size())
                  .mapToObj(i -> coerce(values.get(i), type.fields().get(i).type(), struct.spot()))
                  .toList(),
              type,
              context.dialect()),
          values);
    }
    Typed built = struct(struct.fields().stream().map(ExprTranslator::nameOf).toList(), values);
    if (!values.stream()
        .allMatch(
            value -> value.operand().form() == Operand.Form.LITERAL || value.operand().isNull())) {
      return built;
    }
    List<@Nullable Object> known = new ArrayList<>();
    values.forEach(value -> known.add(value.operand().value()));
    return Typed.of(
        new Operand(
            built.type(),
            Operand.Form.LITERAL,
            new Values.Struct(
                struct.fields().stream().map(ExprTranslator::nameOf).toList(), known)),
        built.text(),
        values);
  }

  private String coerce(Typed value, Type target, Spot spot) {
    if (!Coercions.canCoerce(value.operand(), target)) {
      throw new SqlException(
          spot, "Expected " + target + ", and found " + value.type() + ".", value.columnNames());
    }
    return value.as(target, context.dialect());
  }

  static Type common(List<Typed> values, Spot spot, String subject) {
    return Coercions.supertype(values.stream().map(Typed::operand).toList())
        .orElseThrow(
            () ->
                new SqlException(
                    spot,
                    subject
                        + " need one type, and here they are "
                        + values.stream()
                            .map(value -> value.type().toString())
                            .distinct()
                            .collect(joining(" and "))
                        + ". Convert with CAST.",
                    values.stream().flatMap(value -> value.columnNames().stream()).toList()));
  }
}
