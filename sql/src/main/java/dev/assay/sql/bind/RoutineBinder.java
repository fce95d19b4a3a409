package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.bind.Columns.Binding;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Routine.Argument;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Binds one call of a user's function by putting its body in the call's place, so every engine can
 * run it. The body sees its arguments, and nothing else of the caller's.
 */
final class RoutineBinder {
  /** An argument of more nodes is computed once, or nested calls would grow exponentially. */
  private static final int LARGEST_COPIED = 40;

  /** One that holds a subquery must be copied all the same, and that has an end. */
  private static final int LARGEST_ARGUMENT = 100_000;

  private final Context context;
  private final Routine routine;
  private final Spot spot;

  RoutineBinder(Context context, Routine routine, Spot spot) {
    this.context = context;
    this.routine = routine;
    this.spot = spot;
  }

  Term value(ExprBinder caller, List<Expr> written) {
    if (!(routine instanceof Routine.OfValue function)) {
      throw wrong(
          routine instanceof Routine.OfTable
              ? " is a table function. Call it after FROM."
              : " is a procedure. Run it with CALL.");
    }
    ExprBinder exprs = function.aggregates() ? caller.insideAggregate() : caller;
    List<Expr> given = inOrder(written);
    boolean queries = Trees.runsQuery(function.body());
    List<Binding> names = new ArrayList<>();
    List<Term.Local> locals = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      Argument argument = function.arguments().get(i);
      Term value = passed(exprs.bind(given.get(i)), argument);
      if (queries && Terms.drawsLots(value)) {
        throw wrong(" has a subquery, so a random argument is not supported. Store it first.");
      }
      if (!function.aggregates() && isComputedOnce(value, queries)) {
        Range variable =
            new Range(Schema.of(new Column(argument.name(), value.type())), argument.name());
        locals.add(0, new Term.Local(variable, value, value));
        value = variable.column(0);
      } else if (Terms.all(value).count() > LARGEST_ARGUMENT) {
        throw wrong(
            " is nested too deeply around a subquery. Compute the subquery in a WITH, and pass its column.");
      }
      names.add(new Binding(argument.name(), value));
    }
    Term result = body(function, Columns.of(names));
    for (Term.Local local : locals) {
      result = new Term.Local(local.variable(), local.value(), result);
    }
    return result;
  }

  private static boolean isComputedOnce(Term argument, boolean bodyQueries) {
    return Terms.drawsLots(argument)
        || Terms.aggregates(argument)
        || Terms.windows(argument)
        || (!bodyQueries
            && Terms.all(argument).count() > LARGEST_COPIED
            && !Terms.any(argument, Term.Nested.class::isInstance));
  }

  private Term body(Routine.OfValue function, Columns arguments) {
    ExprBinder exprs = new ExprBinder(context.ofView().deeper(), Scope.of(arguments, null));
    Term body =
        function.aggregates()
            ? exprs.bind(function.body())
            : exprs.scalar(function.body(), "A function that is not an AGGREGATE FUNCTION");
    Type result = function.result();
    return firm(
        result == null
            ? body
            : Assigning.to(
                body, result, "The result of " + routine.name(), function.body().spot()));
  }

  Relation table(List<Expr> written) {
    if (!(routine instanceof Routine.OfTable function)) {
      throw wrong(" is not a table function.");
    }
    List<Expr> given = inOrder(written);
    ExprBinder exprs = new ExprBinder(context, Scope.EMPTY);
    List<Binding> values = new ArrayList<>();
    Query body = function.body();
    for (int i = 0; i < given.size(); i++) {
      Argument argument = function.arguments().get(i);
      if (argument.columns() != null) {
        body = reading(body, passedTable(given.get(i), argument));
        continue;
      }
      Term value = passed(exprs.scalar(given.get(i), "An argument"), argument);
      if (Terms.drawsLots(value)) {
        throw wrong(" cannot take a random value. Put it in a variable first.");
      }
      values.add(new Binding(argument.name(), value));
    }
    Context inner = context.ofView().deeper().inside(List.of(Scope.of(Columns.of(values), null)));
    Relation result = new QueryBinder(inner).bind(body);
    return function.result().isEmpty()
        ? result
        : new Relation(fitted(result, function.result(), "The result"), false);
  }

  private static Query reading(Query body, Table argument) {
    return Trees.rewriteTables(
        body,
        from ->
            from instanceof From.Named named && named.name().equalsIgnoreCase(argument.name())
                ? new From.Bound(argument, requireNonNullElse(named.alias(), named.name()))
                : from);
  }

  private Table passedTable(Expr given, Argument argument) {
    From rows =
        From.ofArgument(given)
            .orElseThrow(
                () ->
                    wrong(" takes a table for " + argument.name() + ". Write TABLE and its name."));
    Query all = Query.Select.of(List.of(Expr.Star.ALL), rows, null, List.of());
    Plan plan =
        fitted(
            new QueryBinder(context).bind(all),
            requireNonNull(argument.columns()),
            "The argument " + argument.name());
    return Binder.view(argument.name(), all, plan);
  }

  /** Just the declared columns, found by name; all, if none is declared. */
  private Plan fitted(Relation rows, List<Column> declared, String holder) {
    Plan plan = Binder.columnsOf(rows);
    if (declared.isEmpty()) {
      return plan;
    }
    Projection projection = new Projection(plan);
    List<Term> values = new ArrayList<>();
    for (Column column : declared) {
      int position = plan.schema().indexOf(column.name());
      if (position < 0) {
        throw new SqlException(
            spot, holder + " of " + routine.name() + " needs a column " + column.name() + ".");
      }
      String label = "The column " + column.name() + " of " + routine.name();
      values.add(Assigning.to(projection.values().get(position), column.type(), label, spot));
    }
    return projection.giving(declared.stream().map(Column::name).toList(), values);
  }

  private Term passed(Term value, Argument argument) {
    Type type = argument.type();
    String holder = "The argument " + argument.name() + " of " + routine.name();
    return firm(type == null ? value : Assigning.to(value, type, holder, spot));
  }

  /** A literal stops being one on its way in or out of a function. */
  private static Term firm(Term value) {
    return value instanceof Term.Constant known && known.operand().form() != Operand.Form.CONSTANT
        ? new Term.Constant(Operand.constant(known.type(), known.operand().value()))
        : value;
  }

  /** One value for each argument, whether they are given by position or by name. */
  private List<Expr> inOrder(List<Expr> written) {
    List<String> names = routine.arguments().stream().map(own -> Schema.key(own.name())).toList();
    Expr[] values = new Expr[names.size()];
    for (int i = 0; i < written.size(); i++) {
      Expr value = written.get(i);
      int position = i;
      if (value instanceof Expr.NamedArgument named) {
        position = names.indexOf(Schema.key(named.name()));
        value = named.value();
      }
      if (position < 0 || written.size() != values.length || values[position] != null) {
        throw takes(names);
      }
      values[position] = value;
    }
    if (written.size() != values.length) {
      throw takes(names);
    }
    return Arrays.asList(values);
  }

  private SqlException takes(List<String> names) {
    return wrong(
        names.isEmpty()
            ? " takes no argument."
            : " takes one value for each of (" + String.join(", ", names) + ").");
  }

  private SqlException wrong(String problem) {
    return new SqlException(spot, routine.name() + problem);
  }
}
