package dev.assay.sql.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.runtime.MomentModel;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One function of one row of the function table. There is one object for each. */
public final class Signature {
  private static final int CAST_TO_TEXT = 5;

  private final String name;
  private final String key;
  private final List<Formal> formals;
  private final int repeating;
  private final String result;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final String body;

  Signature(String name, TableRow row) {
    this.name = name;
    key = row.key(name);
    formals =
        row.parameters().isEmpty()
            ? List.of()
            : Stream.of(row.parameters().split(", ")).map(Formal::parse).toList();
    repeating = formals.stream().map(Formal::repeats).toList().indexOf(true);
    String[] words = row.result().split(" ");
    result = words[0];
    for (int i = 1; i < words.length; i++) {
      traits.add(Trait.valueOf(words[i].toUpperCase(Locale.ROOT)));
    }
    body = row.body();
  }

  /** In capitals. An operator's starts with a dollar sign. */
  public String name() {
    return name;
  }

  /** The name and parameters, by which a dialect's table overrides this row. */
  public String key() {
    return key;
  }

  /** The text that serves every engine which does not override it; empty if there is none. */
  public String body() {
    return body;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** A date that is read by a format takes from today whatever the format lacks. */
  public Volatility volatility(List<Operand> operands) {
    if (name.equals("$CAST_FORMAT")
        && operands.get(1).type().isTemporal()
        && !operands.get(1).type().is(Kind.TIME)) {
      return operands.get(2).value() instanceof String format && MomentModel.isSelfContained(format)
          ? Volatility.STABLE
          : Volatility.CLOCK;
    }
    return is(Trait.CHANCE)
        ? Volatility.CHANCE
        : is(Trait.CLOCK) ? Volatility.CLOCK : Volatility.STABLE;
  }

  /** The name by which this one of so many arguments can be given; empty if it has none. */
  public String argumentName(int index, int count) {
    return formal(index, count).name();
  }

  boolean takesWordAt(int index) {
    return index < formals.size() && formals.get(index).type().equals("WORD");
  }

  /** Whether this argument and the next are written together, as {@code INTERVAL 1 DAY}. */
  public boolean takesStepAt(int index) {
    return takesWordAt(index + 1) && formals.get(index).type().equals("INT64");
  }

  /** Whether the result may be this one of so many arguments, unchanged. */
  public boolean passesOn(int index, int count) {
    if (isCase()) {
      int first = name.equals("$CASE_OF") ? 1 : 0;
      return index == count - 1 || (index >= first && (index - first) % 2 == 1);
    }
    return is(Trait.PASSES)
        && (result.equals("FIRST") ? index == 0 : formal(index, count).isVariable());
  }

  boolean isCase() {
    return name.equals("$CASE") || name.equals("$CASE_OF");
  }

  /** {@code names} are those of the last operands, which were given by name. */
  @Nullable Overload fit(List<Operand> given, List<String> names) {
    int[] places = places(given.size(), names);
    if (places == null) {
      return null;
    }
    List<Operand> operands = new ArrayList<>();
    for (int place : places) {
      operands.add(
          place < 0
              ? requireNonNull(formal(operands.size(), places.length).byDefault())
              : given.get(place));
    }
    Type variable = variable(operands);
    List<Overload.Passed> arguments = new ArrayList<>();
    int total = 0;
    for (Operand operand : operands) {
      Formal formal = formal(arguments.size(), places.length);
      Type target = formal.target(operand, variable);
      int cost =
          target == null ? -1 : formal.type().equals("TEXT") ? CAST_TO_TEXT : cost(operand, target);
      if (target == null || cost < 0) {
        return null;
      }
      // A row for one type goes before a row for any.
      total += cost + (formal.isVariable() ? 1 : 0);
      arguments.add(new Overload.Passed(places[arguments.size()], operand, target));
    }
    return new Overload(this, arguments, ResultTypes.of(name, result, arguments, variable), total);
  }

  /** For each parameter, where the call has it: -1 for a default. Null if the call cannot fit. */
  private int @Nullable [] places(int count, List<String> names) {
    int positional = count - names.size();
    if (positional > formals.size() && repeating < 0) {
      return null;
    }
    int[] places =
        new int[formals.size() + (repeating < 0 ? 0 : Math.max(0, positional - repeating - 1))];
    int named = 0;
    for (int i = 0; i < places.length; i++) {
      int byName = i < positional ? -1 : names.indexOf(formal(i, places.length).name());
      named += byName < 0 ? 0 : 1;
      places[i] = i < positional ? i : byName < 0 ? -1 : positional + byName;
      if (places[i] < 0 && formal(i, places.length).byDefault() == null) {
        return null;
      }
    }
    return named == names.size() ? places : null;
  }

  /** Those after a parameter that repeats can only be named, and come last. */
  private Formal formal(int index, int count) {
    return formals.get(
        repeating < 0 || index <= repeating
            ? index
            : Math.max(repeating, index - (count - formals.size())));
  }

  private @Nullable Type variable(List<Operand> operands) {
    List<Operand> members = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      if (formal(i, operands.size()).isVariable()) {
        members.add(operand);
      } else if (formal(i, operands.size()).type().equals("ARRAY<T>")
          && operand.type().is(Kind.ARRAY)
          && operand.form() != Operand.Form.UNTYPED) {
        members.add(Operand.of(operand.type().element()));
      }
    }
    return Coercions.supertype(members).orElse(null);
  }

  /** Negative where the operand does not coerce. */
  private static int cost(Operand operand, Type target) {
    if (operand.form() == Operand.Form.KEYWORD || operand.type().sameAs(target)) {
      return 0;
    }
    if (!Coercions.canCoerce(operand, target)) {
      return -1;
    }
    if (operand.form() == Operand.Form.UNTYPED) {
      return operand.isNull() && !target.is(Kind.INT64) ? 1 : 0;
    }
    return operand.type().isDecimal() && target.is(Kind.FLOAT64) ? 20 : target.isDecimal() ? 4 : 2;
  }

  /** The parameters, for people. */
  public String describe() {
    return formals.stream().map(Formal::toString).collect(joining(", ", "(", ")"));
  }

  @Override
  public String toString() {
    return (name.startsWith("$") ? "The operator " + name.substring(1).replace('_', ' ') : name);
  }
}
