package dev.assay.sql.function;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.function.Operand.Form;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the function table: what a function takes and gives, and its body on each engine. */
record Signature(String name, List<String> parameters, String result, String duckDb, String spark) {
  private static final int NO_FIT = 1_000_000;

  /** Operands as a signature takes them, with defaults filled in. A lower cost is a closer fit. */
  record Fit(Signature signature, List<Operand> operands, @Nullable Type variable, int cost) {}

  static Signature parse(String name, String row) {
    String[] cells = row.split(" ;; ");
    int close = cells[0].lastIndexOf(") -> ");
    String list = cells[0].substring(cells[0].indexOf('(') + 1, close);
    return new Signature(
        name,
        list.isEmpty() ? List.of() : List.of(list.split(", ")),
        cells[0].substring(close + 5),
        cells[1],
        cells[cells.length - 1]);
  }

  /** What the argument at this position must be; empty past the last. */
  String parameter(int index) {
    if (index >= parameters.size() && !repeats()) {
      return "";
    }
    String written = parameters.get(Math.min(index, parameters.size() - 1)).replace("...", "");
    return written.contains("=") ? written.substring(0, written.indexOf('=')) : written;
  }

  @Nullable Fit fit(List<Operand> given) {
    List<Operand> operands = new ArrayList<>(given);
    for (int i = given.size(); i < parameters.size(); i++) {
      int equals = parameters.get(i).indexOf('=');
      if (equals < 0) {
        return null;
      }
      String value = parameters.get(i).substring(equals + 1);
      operands.add(
          value.startsWith("'")
              ? Operand.literal(value.substring(1, value.length() - 1))
              : parameter(i).equals("INT64")
                  ? Operand.literal(Long.valueOf(value))
                  : Operand.keyword(value));
    }
    if (operands.size() > parameters.size() && !repeats()) {
      return null;
    }
    Type variable = variable(operands);
    int cost = 0;
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      Type target = target(parameter(i), operand, variable);
      if (target == null || (operand.form() == Form.KEYWORD) != parameter(i).equals("WORD")) {
        return null;
      }
      int step = parameter(i).equals("TEXT") ? 5 : cost(operand, target);
      if (step == NO_FIT) {
        return null;
      }
      // A row for one type goes before a row for any.
      cost += step + (isVariable(parameter(i)) ? 1 : 0);
      operands.set(
          i, operand.form() == Form.KEYWORD ? operand : Casts.coercion(operand, target).result());
    }
    return new Fit(this, operands, variable, cost);
  }

  String describe() {
    return "("
        + parameters.stream()
            .map(
                each ->
                    each.contains("=") ? "[" + each.substring(0, each.indexOf('=')) + "]" : each)
            .collect(joining(", "))
            .replace("DEC", "NUMERIC")
            .replace("WORD", "part")
            .replaceAll("\\b(ORDERED|EQUAL|TEXT|T)\\b", "ANY")
        + ")";
  }

  private boolean repeats() {
    return !parameters.isEmpty() && parameters.get(parameters.size() - 1).endsWith("...");
  }

  private static boolean isVariable(String parameter) {
    return parameter.equals("T") || parameter.equals("ORDERED") || parameter.equals("EQUAL");
  }

  private @Nullable Type variable(List<Operand> operands) {
    List<Operand> members = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      if (isVariable(parameter(i))) {
        members.add(operand);
      } else if (parameter(i).equals("ARRAY<T>")
          && operand.type().is(Kind.ARRAY)
          && operand.form() != Form.UNTYPED) {
        members.add(Operand.of(operand.type().element()));
      }
    }
    return Coercions.supertype(members).orElse(null);
  }

  private static @Nullable Type target(String parameter, Operand operand, @Nullable Type variable) {
    Type own = operand.type();
    return switch (parameter) {
      case "T" -> variable;
      case "ORDERED" -> variable != null && variable.isOrderable() ? variable : null;
      case "EQUAL" ->
          variable != null && variable.isGroupable() && !variable.is(Kind.ARRAY) ? variable : null;
      case "ARRAY<T>" -> variable == null ? null : Type.array(variable);
      case "ARRAY<STRING>" -> Type.array(Type.STRING);
      case "ANY", "WORD" -> own;
      case "TEXT" -> own.isOrderable() && !own.is(Kind.BYTES) ? Type.STRING : null;
      case "DEC" ->
          Coercions.canCoerce(operand, Type.BIGNUMERIC) ? Coercions.narrowest(operand) : null;
      default -> Type.named(parameter).orElseThrow();
    };
  }

  private static int cost(Operand operand, Type target) {
    if (operand.form() == Form.KEYWORD || operand.type().sameAs(target)) {
      return 0;
    }
    if (!Coercions.canCoerce(operand, target)) {
      return NO_FIT;
    }
    if (operand.form() == Form.UNTYPED) {
      return 0;
    }
    return operand.type().isDecimal() && target.is(Kind.FLOAT64) ? 20 : target.isDecimal() ? 4 : 2;
  }
}
