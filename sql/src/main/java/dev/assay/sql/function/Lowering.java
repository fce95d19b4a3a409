package dev.assay.sql.function;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.Dialect;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One call on its way to an engine's text: its arguments, and the pieces that bodies build on. */
record Lowering(
    String name,
    Dialect dialect,
    List<Operand> operands,
    List<String> arguments,
    Type type,
    Modifiers modifiers,
    CallText clauses) {
  /** An argument longer than this is computed once, rather than written again. */
  private static final int LONGEST_REPEATED = 90;

  /** A call whose body writes its text from arguments that already have the operands' types. */
  static Resolved resolved(
      String name,
      List<Operand> given,
      List<Operand> operands,
      Type type,
      Modifiers modifiers,
      boolean aggregates,
      Function<Lowering, String> body) {
    return new Resolved() {
      @Override
      public Operand result() {
        return name.equals("ERROR")
            ? new Operand(type, Operand.Form.FAILURE, null)
            : Operand.of(type);
      }

      @Override
      public String lower(Dialect dialect, CallText text) {
        // BigQuery's text is printed from the tree. This only has to tell two calls apart.
        if (dialect == Dialect.BIGQUERY) {
          return name + modifiers + text + type;
        }
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
          Operand operand = operands.get(i);
          boolean defaulted = i >= given.size() || operand.form() == Operand.Form.KEYWORD;
          arguments.add(
              defaulted
                  ? Literals.text(operand.value(), operand.type(), dialect)
                  : Coercions.coerce(
                      given.get(i), text.arguments().get(i), operand.type(), dialect));
        }
        Lowering call = new Lowering(name, dialect, operands, arguments, type, modifiers, text);
        return aggregates ? body.apply(call) : call.evaluatingOnce(body);
      }
    };
  }

  boolean isDuckDb() {
    return dialect == Dialect.DUCKDB;
  }

  String pick(String duckDb, String spark) {
    return isDuckDb() ? duckDb : spark;
  }

  String argument(int index) {
    return arguments.get(index);
  }

  Type typeOf(int index) {
    return operands.get(index).type();
  }

  /** The argument's value, if it is known and not NULL. */
  @Nullable Object known(int index) {
    return operands.get(index).value();
  }

  String string(String text) {
    return Literals.string(text, dialect);
  }

  String cast(String text) {
    return Literals.cast(text, type, dialect);
  }

  String cast(String text, Type target) {
    return Literals.cast(text, target, dialect);
  }

  String fill(String template) {
    return Template.fill(template, this);
  }

  String fail(String message) {
    return cast(modifiers.safe() ? "NULL" : pick("error(", "raise_error(") + string(message) + ")");
  }

  String matches(String text, String regex) {
    return isDuckDb()
        ? "regexp_full_match(" + text + ", " + string(regex) + ")"
        : "(" + text + " RLIKE " + string("\\A(?:" + regex + ")\\z") + ")";
  }

  /** This same call, run by its Java body. */
  String java() {
    return java(name);
  }

  String java(String function) {
    return Wire.call(
        this, function, type, operands.stream().map(Operand::type).toList(), arguments);
  }

  /** Another call, of values given as text. */
  Lowering with(String function, Type result, List<Type> types, List<String> texts) {
    return new Lowering(
        function,
        dialect,
        types.stream().map(Operand::of).toList(),
        texts,
        result,
        modifiers,
        clauses);
  }

  CallException refusal(String construct) {
    return new CallException(construct + " is not supported on " + pick("DuckDB", "Spark") + ".");
  }

  private String evaluatingOnce(Function<Lowering, String> body) {
    List<Integer> computed = new ArrayList<>();
    List<String> variables = new ArrayList<>(arguments);
    for (int i = 0; i < arguments.size(); i++) {
      if (!operands.get(i).isKnown()) {
        computed.add(i);
        variables.set(i, pick("v" + i + "_", "v_.v" + i + "_"));
      }
    }
    List<Integer> costly = computed.stream().filter(i -> isCostly(argument(i))).toList();
    if (costly.isEmpty()) {
      return body.apply(this);
    }
    String inside =
        body.apply(new Lowering(name, dialect, operands, variables, type, modifiers, clauses));
    if (costly.stream()
        .allMatch(i -> inside.indexOf(variables.get(i)) == inside.lastIndexOf(variables.get(i)))) {
      return body.apply(this);
    }
    if (isDuckDb()) {
      return "invoke(lambda "
          + computed.stream().map(variables::get).collect(joining(", "))
          + ": "
          + inside
          + ", "
          + computed.stream().map(arguments::get).collect(joining(", "))
          + ")";
    }
    return "transform(array(named_struct("
        + computed.stream().map(i -> "'v" + i + "_', " + argument(i)).collect(joining(", "))
        + ")), v_ -> "
        + inside
        + ")[0]";
  }

  private static boolean isCostly(String text) {
    return text.length() > LONGEST_REPEATED
        || text.contains("string_split(")
        || text.contains("regexp_")
        || text.contains(JavaCall.NAME)
        || text.contains("random()")
        || text.contains("uuid()");
  }

  Lowering safely() {
    return new Lowering(name, dialect, operands, arguments, type, Modifiers.SAFE, clauses);
  }
}
