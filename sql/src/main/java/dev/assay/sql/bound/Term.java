package dev.assay.sql.bound;

import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Signature;
import dev.assay.sql.function.Trait;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Column.Typing;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.LazyList;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An expression whose type is known. Two that compute the same from the same columns are equal. */
public sealed interface Term {
  Type type();

  /** What is known of it before it runs. */
  default Operand operand() {
    return Operand.of(type());
  }

  default Typing typing() {
    return Typing.FIXED;
  }

  /** The same node with each direct part changed. A subquery's plan is not a part. */
  default Term map(UnaryOperator<Term> change) {
    return this;
  }

  /** A literal, a parameter's value, or a bare word such as a date part. */
  record Constant(Operand operand) implements Term {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** A parameter that is left open. */
  record Placeholder(String name, Type type) implements Term {
    @Override
    public Operand operand() {
      return new Operand(type, Operand.Form.PARAMETER, null);
    }
  }

  /** A column. */
  record Ref(Range range, Slot slot, Spot spot) implements Term {
    public String name() {
      return range.schema().name(slot.position());
    }

    @Override
    public Type type() {
      return slot.isPlain()
          ? range.schema().all().get(slot.position()).type()
          : slot.written() ? Type.STRING : Type.INT64;
    }

    @Override
    public Typing typing() {
      return slot.isPlain() ? range.schema().all().get(slot.position()).typing() : Typing.FIXED;
    }
  }

  /**
   * A function or operator. The arguments already have the types that it takes.
   *
   * @param defaults the positions of the arguments that were left out
   */
  record Apply(
      Signature function,
      List<Term> arguments,
      Set<Integer> defaults,
      Type type,
      Modifiers modifiers,
      Spot spot)
      implements Term {
    /** Whether it folds a group, as opposed to a window. */
    public boolean aggregates() {
      return function.is(Trait.AGGREGATE) && modifiers.over() == null;
    }

    public Volatility volatility() {
      return function.volatility(LazyList.view(arguments.size(), i -> arguments.get(i).operand()));
    }

    public Apply with(Modifiers others) {
      return new Apply(function, arguments, defaults, type, others, spot);
    }

    @Override
    public Operand operand() {
      return function.is(Trait.FAILS)
          ? new Operand(type, Operand.Form.FAILURE, null)
          : Operand.of(type);
    }

    @Override
    public Typing typing() {
      if (!function.is(Trait.PASSES)) {
        return Typing.FIXED;
      }
      Typing shared =
          Terms.sharedTyping(
              IntStream.range(0, arguments.size())
                  .filter(i -> function.passesOn(i, arguments.size()))
                  .mapToObj(arguments::get)
                  .toList());
      return shared == Typing.INFERRED && function.is(Trait.COMPARES) && !aggregates()
          ? Typing.FIXED
          : shared;
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Apply(
          function, Terms.map(arguments, change), defaults, type, modifiers.map(change), spot);
    }
  }

  /** Whether a conversion was written, and how. */
  enum Manner {
    IMPLICIT,
    CAST,
    SAFE_CAST
  }

  /** A conversion. Its operand is the result, which is known if the value is. */
  record Convert(Term value, Operand operand, Manner manner, Spot spot) implements Term {
    @Override
    public Type type() {
      return operand.type();
    }

    @Override
    public Typing typing() {
      return manner == Manner.IMPLICIT ? value.typing() : Typing.FIXED;
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Convert(change.apply(value), operand, manner, spot);
    }
  }

  /**
   * An array or a struct, of parts that have its types. {@code declared} if the type was written.
   */
  record Compose(List<Term> parts, Type type, boolean declared) implements Term {
    @Override
    public Operand operand() {
      return declared || type.is(Kind.ARRAY)
          ? Operand.of(type)
          : Operand.struct(type, Terms.operands(parts));
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Compose(Terms.map(parts, change), type, declared);
    }
  }

  /** A field of a struct. */
  record Member(Term struct, int position, Type type) implements Term {
    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Member(change.apply(struct), position, type);
    }
  }

  /** A query as a value; {@code sought} is what IN looks for. It equals only its own copies. */
  record Nested(Expr.Use use, Plan plan, @Nullable Term sought, Type type, Spot spot)
      implements Term {
    public Nested with(Plan other) {
      return new Nested(use, other, sought, type, spot);
    }

    @Override
    public Typing typing() {
      return use == Expr.Use.SCALAR ? plan.schema().all().get(0).typing() : Typing.FIXED;
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return sought == null ? this : new Nested(use, plan, change.apply(sought), type, spot);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Nested them
          && plan == them.plan
          && Objects.equals(sought, them.sought);
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(plan);
    }
  }

  /** A value that is computed once, and is the one column of {@code variable} within the body. */
  record Local(Range variable, Term value, Term body) implements Term {
    @Override
    public Type type() {
      return body.type();
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Local(variable, change.apply(value), change.apply(body));
    }
  }

  /** A value that was read from a cell of text. Pruning leaves only the side that is used. */
  record Cell(Term value, Term text, Typing typing) implements Term {
    @Override
    public Type type() {
      return value.type();
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Cell(change.apply(value), change.apply(text), typing);
    }
  }

  /** The text that an inferred value was read from. Pruning replaces it by the way to that text. */
  record Written(Term value) implements Term {
    @Override
    public Type type() {
      return Type.STRING;
    }

    @Override
    public Term map(UnaryOperator<Term> change) {
      return new Written(change.apply(value));
    }
  }
}
