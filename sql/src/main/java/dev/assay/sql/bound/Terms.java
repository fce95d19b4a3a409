package dev.assay.sql.bound;

import dev.assay.sql.function.Casts;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Overload;
import dev.assay.sql.function.Trait;
import dev.assay.sql.tree.Column.Typing;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes and searches typed expressions. */
public final class Terms {
  private Terms() {}

  public static Term literal(@Nullable Object value) {
    return new Term.Constant(Operand.literal(value));
  }

  /** A call whose arguments are known to fit. */
  public static Term.Apply call(String name, Term... arguments) {
    return call(name, List.of(arguments), Modifiers.NONE, Spot.NONE);
  }

  public static Term.Apply call(String name, List<Term> arguments, Modifiers modifiers, Spot spot) {
    return call(
        Functions.resolve(name, operands(arguments), List.of()), arguments, modifiers, spot);
  }

  public static Term.Apply call(
      Overload overload, List<Term> given, Modifiers modifiers, Spot spot) {
    List<Term> arguments = new ArrayList<>();
    Set<Integer> defaults = new HashSet<>(0);
    for (Overload.Passed argument : overload.arguments()) {
      if (argument.given() < 0) {
        defaults.add(arguments.size());
      }
      arguments.add(
          coerce(
              argument.given() < 0
                  ? new Term.Constant(argument.operand())
                  : given.get(argument.given()),
              argument.type(),
              spot));
    }
    return new Term.Apply(
        overload.signature(), arguments, defaults, overload.result(), modifiers, spot);
  }

  /** A term as exactly this type. It must coerce to that, or be an empty column. */
  public static Term coerce(Term term, Type target, Spot spot) {
    Operand operand = term.operand();
    if (term.type().equals(target) && operand.form() != Operand.Form.UNTYPED) {
      return term;
    }
    if (term instanceof Term.Compose struct && target.is(Kind.STRUCT)) {
      return new Term.Compose(
          IntStream.range(0, struct.parts().size())
              .mapToObj(i -> coerce(struct.parts().get(i), target.fields().get(i).type(), spot))
              .toList(),
          target,
          true);
    }
    if (Coercions.canCoerce(operand, target)) {
      return new Term.Convert(term, Casts.coercion(operand, target), Term.Manner.IMPLICIT, spot);
    }
    // The empty column is still read, so that a guard can find a cell in it.
    return Casts.exists(term.type(), target)
        ? new Term.Convert(term, Operand.of(target), Term.Manner.SAFE_CAST, spot)
        : call("IF", call("$IS_NULL", term), nullOf(target), nullOf(target));
  }

  public static Term nullOf(Type type) {
    return new Term.Constant(Operand.constant(type, null));
  }

  public static Term struct(List<String> names, List<Term> values) {
    return new Term.Compose(
        values,
        Type.struct(
            IntStream.range(0, values.size())
                .mapToObj(i -> new Type.Field(names.get(i), values.get(i).type()))
                .toList()),
        false);
  }

  public static Term member(Term struct, int position) {
    return new Term.Member(struct, position, struct.type().fields().get(position).type());
  }

  public static List<Operand> operands(List<Term> terms) {
    return terms.stream().map(Term::operand).toList();
  }

  public static List<Term> map(List<Term> terms, UnaryOperator<Term> change) {
    List<Term> changed = new ArrayList<>(terms.size());
    for (Term term : terms) {
      changed.add(change.apply(term));
    }
    return changed;
  }

  public static List<Term> parts(Term term) {
    List<Term> parts = new ArrayList<>();
    var unused =
        term.map(
            part -> {
              parts.add(part);
              return part;
            });
    return parts;
  }

  /** Whether the term, or any part of it outside a subquery, passes a test. */
  public static boolean any(Term term, Predicate<Term> test) {
    if (test.test(term)) {
      return true;
    }
    for (Term part : parts(term)) {
      if (any(part, test)) {
        return true;
      }
    }
    return false;
  }

  /** The columns that a term reads outside any subquery. */
  public static List<Term.Ref> columns(Term term) {
    return all(term).filter(Term.Ref.class::isInstance).map(Term.Ref.class::cast).toList();
  }

  /** The term and all its parts outside any subquery. */
  public static Stream<Term> all(Term term) {
    List<Term> found = new ArrayList<>(List.of(term));
    for (int i = 0; i < found.size(); i++) {
      found.addAll(parts(found.get(i)));
    }
    return found.stream();
  }

  public static boolean aggregates(Term term) {
    return any(term, part -> part instanceof Term.Apply call && call.aggregates());
  }

  public static boolean windows(Term term) {
    return any(term, part -> part instanceof Term.Apply call && call.modifiers().over() != null);
  }

  public static boolean drawsLots(Term term) {
    return any(term, part -> part instanceof Term.Apply call && call.function().is(Trait.CHANCE));
  }

  /** The typing of a value that is always one of these. */
  public static Typing sharedTyping(List<Term> choices) {
    Typing shared = null;
    for (Term choice : choices) {
      if (!choice.operand().isNull()) {
        Typing own = choice.typing();
        if (own == Typing.FIXED || (shared != null && shared != own)) {
          return Typing.FIXED;
        }
        shared = own;
      }
    }
    return shared == null ? Typing.FIXED : shared;
  }
}
