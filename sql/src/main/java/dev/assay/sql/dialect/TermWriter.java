package dev.assay.sql.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Signature;
import dev.assay.sql.function.Trait;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Writes expressions. Each text is safe to put beside any operator. */
final class TermWriter {
  /** An argument longer than this is computed once, rather than written again. */
  private static final int LONGEST_REPEATED = 90;

  private final Syntax syntax;
  private final Notes notes;
  private final PlanWriter plans;

  TermWriter(Syntax syntax, Notes notes, PlanWriter plans) {
    this.syntax = syntax;
    this.notes = notes;
    this.plans = plans;
  }

  String write(Term term) {
    if (term instanceof Term.Ref column) {
      return plans.column(column);
    } else if (term instanceof Term.Constant constant) {
      return syntax.literal(constant.operand().value(), constant.type());
    } else if (term instanceof Term.Apply call) {
      return placed(call.spot(), () -> call(call));
    } else if (term instanceof Term.Convert conversion) {
      return placed(conversion.spot(), () -> convert(conversion));
    } else if (term instanceof Term.Compose whole) {
      return whole.type().is(Kind.ARRAY)
          ? syntax.array(write(whole.parts()), whole.type())
          : syntax.struct(write(whole.parts()), whole.type());
    } else if (term instanceof Term.Member member) {
      return syntax.field(write(member.struct()), member.struct().type(), member.position());
    } else if (term instanceof Term.Nested query) {
      return placed(query.spot(), () -> subquery(query));
    } else if (term instanceof Term.Placeholder parameter) {
      return syntax.cast(syntax.parameter(parameter.name()), parameter.type());
    }
    Term.Local local = (Term.Local) term;
    Syntax.Binding binding =
        new Syntax.Binding(plans.alias(local.variable()) + "w", List.of(write(local.value())));
    plans.define(local.variable(), slot -> syntax.variable(binding, 0));
    return syntax.let(binding, write(local.body()));
  }

  List<String> write(List<Term> terms) {
    List<String> texts = new ArrayList<>(terms.size());
    for (Term term : terms) {
      texts.add(write(term));
    }
    return texts;
  }

  private static String placed(Spot spot, Supplier<String> text) {
    try {
      return text.get();
    } catch (CallException e) {
      if (spot.place() == null) {
        throw e;
      }
      throw new SqlException(spot, e);
    }
  }

  private String call(Term.Apply call) {
    Signature function = call.function();
    String template = syntax.template(function);
    List<Integer> costly = new ArrayList<>();
    Lowering lowering =
        new Lowering(
            site(
                function.name(),
                call,
                call.spot(),
                call.modifiers().safe() || function.is(Trait.SAFE)),
            function.name(),
            Terms.operands(call.arguments()),
            arguments(call.arguments(), costly),
            call.type(),
            suffixes(call.modifiers()));
    if (template.isEmpty()) {
      throw lowering.refusal(function + function.describe());
    }
    if (function.is(Trait.COSTLY) || function.is(Trait.CHANCE)) {
      notes.noteCost();
    }
    boolean ofRows = function.is(Trait.AGGREGATE) || function.is(Trait.WINDOW);
    // A function that picks one argument must not compute the others.
    return once(lowering, ofRows || function.is(Trait.PASSES) ? List.of() : costly, template);
  }

  private String convert(Term.Convert conversion) {
    Operand result = conversion.operand();
    Term value = conversion.value();
    if (result.isKnown()) {
      return syntax.literal(result.value(), result.type());
    }
    if (value.operand().form() == Operand.Form.FAILURE) {
      return syntax.cast(write(value), result.type());
    }
    List<Integer> costly = new ArrayList<>();
    Lowering lowering =
        new Lowering(
            site(
                "CAST",
                conversion,
                conversion.spot(),
                conversion.manner() == Term.Manner.SAFE_CAST),
            "CAST",
            List.of(Operand.of(value.type())),
            arguments(List.of(value), costly),
            result.type(),
            Lowering.Suffixes.NONE);
    return once(lowering, costly, "@cast");
  }

  private Lowering.Site site(String function, Term term, Spot spot, boolean safe) {
    return new Lowering.Site(syntax, notes, notes.site(function, term, spot), safe);
  }

  /** Notes in {@code costly} the positions of those that should be computed only once. */
  private List<String> arguments(List<Term> terms, List<Integer> costly) {
    List<String> texts = new ArrayList<>(terms.size());
    for (Term term : terms) {
      int before = notes.costlyCalls();
      String text = write(term);
      if (!(term instanceof Term.Ref)
          && !term.operand().isKnown()
          && (notes.costlyCalls() > before || text.length() > LONGEST_REPEATED)) {
        costly.add(texts.size());
      }
      texts.add(text);
    }
    return texts;
  }

  /** A body that repeats a costly argument gets its arguments as variables. */
  private String once(Lowering call, List<Integer> costly, String template) {
    if (costly.isEmpty()) {
      return body(call, template);
    }
    List<Integer> computed =
        IntStream.range(0, call.arguments().size())
            .filter(i -> !call.operands().get(i).isKnown())
            .boxed()
            .toList();
    Syntax.Binding binding =
        new Syntax.Binding("v", computed.stream().map(call::argument).toList());
    List<String> variables = new ArrayList<>(call.arguments());
    for (int i = 0; i < computed.size(); i++) {
      variables.set(computed.get(i), syntax.variable(binding, i));
    }
    String inside = body(call.withArguments(variables), template);
    boolean repeats =
        costly.stream()
            .map(variables::get)
            .anyMatch(variable -> inside.indexOf(variable) != inside.lastIndexOf(variable));
    return repeats ? syntax.let(binding, inside) : body(call, template);
  }

  private static String body(Lowering call, String template) {
    try {
      return call.text(template);
    } catch (ValueException e) {
      return call.fail(e.getMessage());
    }
  }

  private Lowering.Suffixes suffixes(Modifiers modifiers) {
    if (modifiers.equals(Modifiers.NONE)) {
      return Lowering.Suffixes.NONE;
    }
    Term filter = modifiers.filter();
    Modifiers.Over over = modifiers.over();
    return new Lowering.Suffixes(
        modifiers,
        modifiers.orderBy().stream()
            .map(key -> new Lowering.Sorting(key, write(key.value())))
            .toList(),
        filter == null ? List.of() : List.of(write(filter)),
        over == null ? "" : window(over));
  }

  private String window(Modifiers.Over over) {
    StringJoiner text = new StringJoiner(" ", "(", ")");
    if (!over.partitionBy().isEmpty()) {
      text.add("PARTITION BY " + String.join(", ", write(over.partitionBy())));
    }
    if (!over.orderBy().isEmpty()) {
      text.add(
          over.orderBy().stream()
              .map(key -> syntax.sortKey(write(key.value()), key))
              .collect(joining(", ", "ORDER BY ", "")));
    }
    return (over.frame().isEmpty() ? text : text.add(over.frame())).toString();
  }

  private String subquery(Term.Nested query) {
    int number = notes.site(query.use().name(), query, query.spot());
    return switch (query.use()) {
      case EXISTS -> "(EXISTS (" + plans.write(query.plan()) + "))";
      case SCALAR -> "(" + plans.write(query.plan()) + ")";
      case IN -> membership(query, requireNonNull(query.sought()));
      case ARRAY -> array(query, number);
    };
  }

  /** NaN is in no list. */
  private String membership(Term.Nested query, Term sought) {
    PlanWriter.Rows rows = plans.rows(query.plan());
    String numbers =
        sought.type().is(Kind.FLOAT64)
            ? " WHERE NOT COALESCE(isnan(" + rows.column() + "), FALSE)"
            : "";
    return "("
        + write(sought)
        + " IN (SELECT "
        + rows.column()
        + " FROM "
        + rows.table()
        + numbers
        + "))";
  }

  private String array(Term.Nested query, int number) {
    PlanWriter.Rows rows = plans.rows(query.plan());
    Lowering collect =
        new Lowering(
            new Lowering.Site(syntax, notes, number, false),
            "ARRAY_AGG",
            List.of(Operand.of(query.type().element())),
            List.of(rows.column()),
            query.type(),
            new Lowering.Suffixes(Modifiers.NONE, rows.order(), List.of(), ""));
    return "COALESCE((SELECT "
        + collect.run("collect")
        + " FROM "
        + rows.table()
        + "), "
        + syntax.array(List.of(), query.type())
        + ")";
  }
}
