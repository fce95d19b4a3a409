package dev.assay.sql.bind;

import dev.assay.error.Names;
import dev.assay.error.Remedy;
import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Casts;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one clause. */
final class ExprBinder {
  private final Context context;
  private final List<Scope> scopes;
  private final List<Scope> insideAggregates;
  private final Map<String, Expr.Window> windows;

  ExprBinder(Context context, Scope scope) {
    this(context, scope, Map.of());
  }

  ExprBinder(Context context, Scope scope, Map<String, Expr.Window> windows) {
    this(context, List.of(scope), List.of(scope), windows);
  }

  private ExprBinder(
      Context context,
      List<Scope> scopes,
      List<Scope> insideAggregates,
      Map<String, Expr.Window> windows) {
    this.context = context;
    this.scopes = scopes;
    this.insideAggregates = insideAggregates;
    this.windows = windows;
  }

  /** With names that go before all others. Inside an aggregate, they go after the table's. */
  ExprBinder seeing(Columns names) {
    Scope scope = Scope.of(names, null);
    return new ExprBinder(
        context,
        Stream.concat(Stream.of(scope), scopes.stream()).toList(),
        Stream.concat(insideAggregates.stream(), Stream.of(scope)).toList(),
        windows);
  }

  ExprBinder insideAggregate() {
    return new ExprBinder(context, insideAggregates, insideAggregates, windows);
  }

  Map<String, Expr.Window> windows() {
    return windows;
  }

  Term bind(Expr expr) {
    try {
      return node(expr);
    } catch (CallException e) {
      throw new SqlException(expr.spot(), e);
    }
  }

  List<Term> bind(List<? extends Expr> exprs) {
    List<Term> terms = new ArrayList<>(exprs.size());
    for (Expr expr : exprs) {
      terms.add(bind(expr));
    }
    return terms;
  }

  /** An expression of one row. */
  Term scalar(Expr expr, String clause) {
    Term term = bind(expr);
    boolean windowed = Terms.windows(term);
    if (windowed || Terms.aggregates(term)) {
      throw new SqlException(
          expr.spot(),
          clause
              + " cannot hold "
              + (windowed ? "a window function" : "an aggregate")
              + ". Compute it in an earlier step or subquery.");
    }
    return term;
  }

  static Term condition(Term term, Spot spot, String clause) {
    return Fitting.as(
        term,
        Type.BOOL,
        spot,
        type -> clause + " needs a condition that is true or false, and this is " + type + ".");
  }

  static SortKey sortKey(Term value, Expr.Sorted key) {
    if (!value.type().isOrderable()) {
      throw new SqlException(
          key.value().spot(), "Values of type " + value.type() + " have no order.");
    }
    return new SortKey(value, key.descending(), key.nullsFirst());
  }

  static Term groupable(Term value, Spot spot) {
    if (!value.type().isGroupable()) {
      throw new SqlException(
          spot, "Values of type " + value.type() + " cannot be compared. Use TO_JSON_STRING.");
    }
    return value;
  }

  private Term node(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return new Term.Constant(literal.value());
    } else if (expr instanceof Expr.Name name) {
      return name(name);
    } else if (expr instanceof Expr.Call call) {
      return new CallBinder(this, call).bind();
    } else if (expr instanceof Expr.Invoke call) {
      return new RoutineBinder(context, call.routine(), call.spot()).value(this, call.arguments());
    } else if (expr instanceof Expr.Field field) {
      return field(field);
    } else if (expr instanceof Expr.Alias alias) {
      return bind(alias.value());
    } else if (expr instanceof Expr.Cast cast) {
      return cast(cast);
    } else if (expr instanceof Expr.ArrayOf array) {
      return array(array);
    } else if (expr instanceof Expr.StructOf struct) {
      return struct(struct);
    } else if (expr instanceof Expr.Subquery subquery) {
      return subquery(subquery);
    } else if (expr instanceof Expr.Param param) {
      return parameter(param);
    } else if (expr instanceof Expr.Let let) {
      return let(let, 0);
    }
    throw new SqlException(expr.spot(), "A star can only stand in a select list.");
  }

  private List<Scope> visible() {
    return context.outer().isEmpty() ? scopes : context.inside(scopes).outer();
  }

  private Term name(Expr.Name name) {
    for (Scope scope : visible()) {
      Term found = scope.find(name.name(), name.spot());
      if (found != null) {
        return found;
      }
    }
    Expr variable = name.variable();
    if (variable != null) {
      return bind(variable);
    }
    throw Columns.missing(
        name.name(),
        name.spot(),
        visible().stream()
            .flatMap(scope -> scope.columns().schema().names().stream())
            .distinct()
            .toList());
  }

  /** The table that a name before a dot stands for, unless a nearer value with fields has it. */
  Scope.@Nullable TableAlias table(Expr expr) {
    if (expr instanceof Expr.Name name) {
      for (Scope scope : visible()) {
        Scope.TableAlias alias = scope.alias(name.name());
        if (alias != null || hasFields(scope.columns().find(name.name(), name.spot()))) {
          return alias == null || alias.value() != null ? null : alias;
        }
      }
    }
    return null;
  }

  private static boolean hasFields(@Nullable Term value) {
    return value != null && (value.type().is(Kind.STRUCT) || value.type().is(Kind.JSON));
  }

  private Term field(Expr.Field field) {
    Scope.TableAlias table = table(field.of());
    Term column = table == null ? null : table.columns().find(field.name(), field.spot());
    if (column != null) {
      return column;
    }
    if (table != null && !hasFields(table.columns().find(table.name(), field.spot()))) {
      throw new SqlException(
          field.spot(),
          table.name()
              + " has no column "
              + field.name()
              + "."
              + Schema.hint(field.name(), table.columns().schema().names()));
    }
    Term whole = bind(field.of());
    if (whole.type().is(Kind.JSON)) {
      return Terms.call(
          "$SUBSCRIPT", List.of(whole, Terms.literal(field.name())), Modifiers.NONE, field.spot());
    }
    Columns fields = Columns.fieldsOf(whole);
    Term member = fields.find(field.name(), field.spot());
    if (member == null) {
      throw new SqlException(
          field.spot(),
          "A value of type "
              + whole.type()
              + " has no field "
              + field.name()
              + "."
              + Names.didYouMean(field.name(), fields.schema().names()));
    }
    return member;
  }

  private static Term parameter(Expr.Param param) {
    Parameter bound = param.bound();
    if (bound == null && param.name().startsWith("?")) {
      throw new SqlException(
          param.spot(), "This ? has no value. It takes one from EXECUTE IMMEDIATE's USING.");
    } else if (bound == null && param.name().startsWith("@")) {
      throw new SqlException(
          param.spot(), "The system variable @" + param.name() + " is not supported here.");
    } else if (bound == null) {
      throw new SqlException(param.spot(), "The parameter @" + param.name() + " has no value.")
          .advising(
              Remedy.Kind.PARAMETER, "Give it one, as in --param " + param.name() + "=VALUE.");
    }
    return bound.open()
        ? new Term.Placeholder(bound.name(), bound.type())
        : new Term.Constant(bound.operand());
  }

  private Term cast(Expr.Cast cast) {
    return Fitting.fit(
        List.of(bind(cast.value())),
        true,
        cast.spot(),
        (terms, operands) -> {
          Term value = terms.get(0);
          Operand result = Casts.explicit(operands.get(0), cast.type(), cast.safe());
          return value instanceof Term.Compose
                  && Coercions.canCoerce(value.operand(), result.type())
              ? Terms.coerce(value, result.type(), cast.spot())
              : new Term.Convert(
                  value,
                  result,
                  cast.safe() ? Term.Manner.SAFE_CAST : Term.Manner.CAST,
                  cast.spot());
        });
  }

  private Term array(Expr.ArrayOf array) {
    List<Term> given = bind(array.elements());
    Type declared = array.type();
    if (declared != null) {
      return new Term.Compose(
          Terms.map(given, element -> as(element, declared.element(), array.spot())),
          declared,
          true);
    }
    if (given.isEmpty()) {
      return new Term.Constant(
          new Operand(Type.array(Type.INT64), Operand.Form.UNTYPED, List.of()));
    }
    List<Term> elements =
        Fitting.common(given, array.spot(), "The elements of an array need one type");
    if (elements.get(0).type().is(Kind.ARRAY)) {
      throw new SqlException(
          array.spot(), "An array cannot hold arrays. Put the inner one in a STRUCT.");
    }
    return new Term.Compose(elements, Type.array(elements.get(0).type()), false);
  }

  private Term struct(Expr.StructOf struct) {
    List<Term> values = bind(struct.fields());
    Type type = struct.type();
    if (type == null) {
      return Terms.struct(struct.fields().stream().map(Expr::implicitName).toList(), values);
    }
    if (type.fields().size() != values.size()) {
      throw new SqlException(struct.spot(), type + " needs " + type.fields().size() + " values.");
    }
    return new Term.Compose(
        IntStream.range(0, values.size())
            .mapToObj(i -> as(values.get(i), type.fields().get(i).type(), struct.spot()))
            .toList(),
        type,
        true);
  }

  private static Term as(Term value, Type target, Spot spot) {
    return Fitting.as(
        value, target, spot, type -> "Expected " + target + ", and found " + type + ".");
  }

  private Term subquery(Expr.Subquery subquery) {
    Expr.Use use = subquery.use();
    Spot spot = subquery.spot();
    Plan plan =
        new QueryBinder(context.inside(scopes))
            .bind(subquery.query(), use == Expr.Use.ARRAY)
            .plan();
    if (use == Expr.Use.EXISTS) {
      return new Term.Nested(use, plan, null, Type.BOOL, spot);
    }
    if (plan.slots().size() != 1) {
      throw new SqlException(
          spot, "This subquery must give one column. To keep several, write SELECT AS STRUCT.");
    }
    Expr sought = subquery.sought();
    if (sought != null) {
      Projection column = new Projection(plan);
      List<Term> sides =
          Fitting.common(
              List.of(bind(sought), column.values().get(0)),
              spot,
              "The two sides of IN need one type");
      if (!sides.get(0).type().isComparable()) {
        throw new SqlException(
            spot, "IN cannot compare values of type " + sides.get(0).type() + ".");
      }
      return new Term.Nested(
          use,
          column.giving(List.of(plan.schema().name(0)), sides.subList(1, 2)),
          sides.get(0),
          Type.BOOL,
          spot);
    }
    Type type = plan.schema().all().get(0).type();
    if (use == Expr.Use.ARRAY && type.is(Kind.ARRAY)) {
      throw new SqlException(spot, "An array cannot hold arrays. Write SELECT AS STRUCT.");
    }
    return new Term.Nested(use, plan, null, use == Expr.Use.ARRAY ? Type.array(type) : type, spot);
  }

  /** Each variable is computed once, unless a subquery reads it, where engines allow no lambda. */
  private Term let(Expr.Let let, int index) {
    if (index == let.variables().size()) {
      return bind(let.body());
    }
    String name = let.variables().get(index).name();
    Term value = bind(let.variables().get(index));
    boolean inline = Terms.parts(value).isEmpty() || Trees.runsQuery(let);
    if (inline && !Terms.drawsLots(value)) {
      return seeing(Columns.of(List.of(new Columns.Binding(name, value)))).let(let, index + 1);
    }
    Range variable = new Range(Schema.of(new Column(name, value.type())), name);
    return new Term.Local(variable, value, seeing(Columns.of(variable)).let(let, index + 1));
  }
}
