package dev.assay.sql.bind;

import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.Casts;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Column.Typing;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Binds one call of a function, an operator, an aggregate or a window function. */
final class CallBinder {
  private static final Set<String> SUBSCRIPTS = Set.of("$SUBSCRIPT", "$OFFSET", "$ORDINAL");

  private final ExprBinder outside;
  private final Expr.Call call;
  private final String name;
  private final Expr.Clauses clauses;

  CallBinder(ExprBinder outside, Expr.Call call) {
    this.outside = outside;
    this.call = call;
    name = call.name();
    clauses = call.clauses();
  }

  Term bind() {
    return switch (name) {
      case "ASSAY.INFERRED" -> cell(Typing.INFERRED);
      case "ASSAY.EMPTY" -> cell(Typing.EMPTY);
      case "ASSAY.WRITTEN" -> written();
      case "ASSAY.ASSIGN" -> assigned();
      default -> function();
    };
  }

  private Term cell(Typing typing) {
    List<Term> sides = outside.bind(call.arguments());
    if (sides.size() != 2 || !sides.get(1).type().is(Kind.STRING)) {
      throw wrong(name + " takes a value and its text.");
    }
    return new Term.Cell(sides.get(0), sides.get(1), typing);
  }

  private Term assigned() {
    List<Term> parts = outside.bind(call.arguments());
    if (parts.size() != 3 || !(parts.get(2).operand().value() instanceof String holder)) {
      throw wrong(name + " takes a value, a NULL of the wanted type and what is to hold it.");
    }
    return Assigning.to(parts.get(0), parts.get(1).type(), holder, call.spot());
  }

  private Term written() {
    if (call.arguments().size() != 1) {
      throw wrong(name + " takes one value.");
    }
    Term value = outside.bind(call.arguments().get(0));
    return value.typing() == Typing.INFERRED
        ? new Term.Written(value)
        : new Term.Convert(
            value,
            Casts.explicit(value.operand(), Type.STRING, false),
            Term.Manner.CAST,
            call.spot());
  }

  private Term function() {
    boolean aggregates = Functions.is(name, Trait.AGGREGATE) && clauses.over() == null;
    ExprBinder exprs = aggregates ? outside.insideAggregate() : outside;
    List<String> names = new ArrayList<>();
    List<Term> arguments = arguments(exprs, names);
    if (SUBSCRIPTS.contains(name) && arguments.get(0).type().is(Kind.STRUCT)) {
      return member(arguments.get(0), arguments.get(1));
    }
    Modifiers modifiers = new ModifierBinder(exprs, call).bind();
    Term.Apply bound =
        Fitting.fit(
            arguments,
            !Functions.is(name, Trait.COMPARES),
            call.spot(),
            (terms, operands) ->
                Terms.call(
                    Functions.resolve(name, operands, names), terms, modifiers, call.spot()));
    if (clauses.distinct()) {
      requireDistinctForm(bound, arguments);
    }
    if (aggregates || clauses.over() != null) {
      requireNoNesting(bound);
    }
    return bound;
  }

  private List<Term> arguments(ExprBinder exprs, List<String> names) {
    List<Expr> written = call.arguments();
    if (name.equals("$+") && isStep(written.get(0)) && !isStep(written.get(1))) {
      written = List.of(written.get(1), written.get(0));
    }
    List<Term> terms = new ArrayList<>();
    for (Expr argument : written) {
      if (argument instanceof Expr.NamedArgument named) {
        names.add(Schema.key(named.name()));
        terms.add(exprs.bind(named.value()));
      } else if (!names.isEmpty()) {
        throw wrong("After a named argument, each one needs its name.");
      } else if (isStep(argument) && takesStepAfter(terms)) {
        terms.add(exprs.bind(((Expr.Call) argument).arguments().get(0)));
        terms.add(word(exprs, ((Expr.Call) argument).arguments().get(1)));
      } else {
        boolean takesWord =
            Functions.takesWordAt(name, terms.size())
                && (name.equals("$INTERVAL")
                    || terms.isEmpty()
                    || !Functions.takesStepAt(name, terms.size() - 1));
        terms.add(takesWord ? word(exprs, argument) : exprs.bind(argument));
      }
    }
    return terms;
  }

  /** An INTERVAL is a value of its own, except as the step of a date or time. */
  private boolean takesStepAfter(List<Term> before) {
    return !before.isEmpty()
        && Functions.takesStepAt(name, before.size())
        && !before.get(0).type().is(Kind.INTERVAL);
  }

  private static boolean isStep(Expr expr) {
    return expr instanceof Expr.Call interval && interval.name().equals("$INTERVAL");
  }

  private static Term word(ExprBinder exprs, Expr expr) {
    if (expr instanceof Expr.Call week
        && week.name().equals("WEEK")
        && week.arguments().size() == 1) {
      return new Term.Constant(
          Operand.keyword("WEEK(" + week.arguments().get(0).implicitName() + ")"));
    }
    return expr instanceof Expr.Name word
        ? new Term.Constant(Operand.keyword(word.name()))
        : exprs.bind(expr);
  }

  private Term member(Term struct, Term index) {
    long first = name.equals("$ORDINAL") ? 1 : 0;
    int size = struct.type().fields().size();
    if (!(index.operand().value() instanceof Long position)
        || position < first
        || position >= size + first) {
      throw wrong(
          "The position of a struct's field is a literal from "
              + first
              + " to "
              + (size + first - 1)
              + ".");
    }
    return Terms.member(struct, (int) (position - first));
  }

  private void requireDistinctForm(Term.Apply bound, List<Term> given) {
    if (!bound.arguments().stream().allMatch(argument -> argument.type().isGroupable())) {
      throw wrong("DISTINCT cannot compare JSON values. Use TO_JSON_STRING.");
    }
    if (bound.modifiers().orderBy().stream().anyMatch(key -> !given.contains(key.value()))) {
      throw wrong("With DISTINCT, an aggregate's ORDER BY can only use its argument.");
    }
  }

  private void requireNoNesting(Term.Apply bound) {
    List<Term> groupBy = bound.modifiers().groupBy();
    for (Term part : Terms.parts(bound)) {
      if (Terms.windows(part)
          || (bound.aggregates() && groupBy.isEmpty() && Terms.aggregates(part))) {
        throw wrong(
            "An aggregate or window function cannot hold another. Compute the inner one in a subquery.");
      }
      if (!groupBy.isEmpty()) {
        GroupBinder.requireGrouped(part, Set.copyOf(groupBy), range -> true, call.spot());
      }
    }
  }

  private SqlException wrong(String problem) {
    return new SqlException(call.spot(), problem);
  }
}
