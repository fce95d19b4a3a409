package dev.assay.sql.bind;

import static java.util.stream.Collectors.toSet;

import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Coercions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Column.Typing;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits values to one use of them. They keep their types if they can. Failing that, an empty column
 * takes the type that is needed, and then as few inferred ones as possible are the text that they
 * were read from. No other use of the same columns is touched.
 */
final class Fitting {
  /** Past this many inferred values, either the first or all of them are text. */
  private static final int MOST_COMBINED = 6;

  private Fitting() {}

  /** {@code use} throws a mismatch for operands that do not fit. */
  static <T> T fit(
      List<Term> values,
      boolean mayBeText,
      Spot spot,
      BiFunction<List<Term>, List<Operand>, T> use) {
    CallException first;
    try {
      return use.apply(values, Terms.operands(values));
    } catch (CallException e) {
      first = e;
    }
    if (!first.isTypeMismatch()) {
      throw new SqlException(spot, first);
    }
    List<Integer> inferred =
        IntStream.range(0, values.size())
            .filter(i -> values.get(i).typing() == Typing.INFERRED)
            .boxed()
            .toList();
    for (Set<Integer> asText : choices(mayBeText ? inferred : List.of())) {
      List<Term> terms =
          IntStream.range(0, values.size())
              .mapToObj(i -> asText.contains(i) ? new Term.Written(values.get(i)) : values.get(i))
              .toList();
      try {
        return use.apply(
            terms,
            terms.stream()
                .map(term -> term.typing() == Typing.EMPTY ? Operand.literal(null) : term.operand())
                .toList());
      } catch (CallException e) {
        if (!e.isTypeMismatch()) {
          throw new SqlException(spot, e);
        }
      }
    }
    boolean meetsText =
        !mayBeText
            && !inferred.isEmpty()
            && values.stream().anyMatch(value -> value.type().is(Kind.STRING));
    throw new SqlException(
        spot,
        first.problem()
            + (meetsText
                ? " An inferred column is not compared as text unasked, since text has another order: '9' comes after '10'."
                : ""),
        values.stream()
            .flatMap(value -> Terms.columns(value).stream())
            .filter(column -> column.type().is(Kind.STRING))
            .map(Term.Ref::name)
            .distinct()
            .toList());
  }

  /** The values, all of one type. The error starts with the rule that is broken. */
  static List<Term> common(List<Term> values, Spot spot, String rule) {
    return fit(
        values,
        true,
        spot,
        (terms, operands) -> {
          Type type = Coercions.common(operands, rule);
          return Terms.map(terms, term -> Terms.coerce(term, type, spot));
        });
  }

  /** A value as exactly this type. {@code problem} words the error, given the value's own. */
  static Term as(Term value, Type target, Spot spot, Function<Type, String> problem) {
    return fit(
        List.of(value),
        true,
        spot,
        (terms, operands) -> {
          if (!Coercions.canCoerce(operands.get(0), target)) {
            throw CallException.mismatch(problem.apply(value.type()));
          }
          return Terms.coerce(terms.get(0), target, spot);
        });
  }

  /** The sets of positions to try as text, smallest first. */
  private static List<Set<Integer>> choices(List<Integer> inferred) {
    List<Set<Integer>> choices = new ArrayList<>(List.of(Set.of()));
    if (inferred.size() > MOST_COMBINED) {
      choices.addAll(List.of(Set.of(inferred.get(0)), Set.copyOf(inferred)));
      return choices;
    }
    for (int position : inferred) {
      for (Set<Integer> before : List.copyOf(choices)) {
        choices.add(Stream.concat(before.stream(), Stream.of(position)).collect(toSet()));
      }
    }
    choices.sort(Comparator.comparingInt(Set::size));
    return choices;
  }
}
