package dev.assay.sql.function;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * CASE, comparisons and subscripts. NaN equals nothing here, though both engines think otherwise.
 */
final class Conditionals {
  private static final int LONGEST_SEARCHED_LIST = 50;

  private Conditionals() {}

  static Resolved caseOf(String name, List<Operand> given) {
    int first = name.equals("$CASE_OF") ? 1 : 0;
    IntPredicate isResult = i -> i == given.size() - 1 || (i >= first && (i - first) % 2 == 1);
    List<Operand> tests = new ArrayList<>(first == 0 ? List.of(Operand.of(Type.BOOL)) : List.of());
    List<Operand> results = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      (isResult.test(i) ? results : tests).add(given.get(i));
    }
    Type tested =
        common(
            tests,
            first == 0 ? "Each WHEN needs a BOOL" : "The values that CASE compares need one type");
    Type result = common(results, "The results of CASE need one type");
    List<Operand> operands =
        IntStream.range(0, given.size())
            .mapToObj(i -> Operand.of(isResult.test(i) ? result : tested))
            .toList();
    return Lowering.resolved(
        name,
        given,
        operands,
        result,
        Modifiers.NONE,
        true,
        call -> {
          StringBuilder text = new StringBuilder("CASE");
          if (first == 1) {
            text.append(' ')
                .append(
                    tested.is(Kind.FLOAT64)
                        ? call.fill("nullif({0}, CAST('NaN' AS DOUBLE))")
                        : call.argument(0));
          }
          for (int i = first; i < given.size() - 1; i += 2) {
            text.append(" WHEN ")
                .append(call.argument(i))
                .append(" THEN ")
                .append(call.argument(i + 1));
          }
          return text + " ELSE " + call.argument(given.size() - 1) + " END";
        });
  }

  private static Type common(List<Operand> operands, String rule) {
    return Coercions.supertype(operands)
        .orElseThrow(
            () ->
                new CallException(
                    rule
                        + ", and here they are "
                        + operands.stream()
                            .filter(operand -> !operand.isNull())
                            .map(operand -> operand.type().toString())
                            .distinct()
                            .collect(joining(" and "))
                        + ". Convert with CAST.",
                    true));
  }

  static String compare(Lowering call) {
    return compare(call, call.name().substring(1), 0, 1);
  }

  static String between(Lowering call) {
    return call.typeOf(0).is(Kind.FLOAT64)
        ? "(" + compare(call, ">=", 0, 1) + " AND " + compare(call, "<=", 0, 2) + ")"
        : call.fill("({0} BETWEEN {1} AND {2})");
  }

  static String in(Lowering call) {
    int size = call.arguments().size();
    boolean plain =
        !call.typeOf(0).is(Kind.STRUCT)
            && IntStream.range(1, size).noneMatch(i -> mayBeNan(call, i));
    // DuckDB makes a join of six or more constants, which then runs even inside a CASE that no row
    // takes.
    if (call.isDuckDb()
        && plain
        && size > 6
        && size <= LONGEST_SEARCHED_LIST
        && call.argument(0).contains("(")
        && IntStream.range(1, size).allMatch(i -> call.known(i) != null)) {
      return call.fill(
          "[FALSE, NULL, TRUE][least(COALESCE(list_position([NULL, {rest}], {0}), 0), 2) + 1]");
    }
    return plain
        ? call.fill("({0} IN ({rest}))")
        : IntStream.range(1, size)
            .mapToObj(i -> compare(call, "=", 0, i))
            .collect(joining(" OR ", "(", ")"));
  }

  static String element(Lowering call) {
    int base = call.name().endsWith("ORDINAL") ? 1 : 0;
    String at = call.pick("{0}[{1} + " + (1 - base) + "]", "{0}[CAST({1} - " + base + " AS INT)]");
    if (call.modifiers().safe()
        && call.known(1) instanceof Long index
        && index >= base
        && index < Integer.MAX_VALUE) {
      return call.fill(
          call.pick("list_extract({0}, ", "try_element_at({0}, ") + (index + 1 - base) + ")");
    }
    return call.fill(
        "CASE WHEN {1} >= "
            + base
            + " AND {1} < "
            + call.pick("len", "size")
            + "({0}) + "
            + base
            + " THEN ("
            + at.replace("{0}", "({0})")
            + ") WHEN NOT {anyNull} THEN {fail:The index is outside the array. SAFE_OFFSET gives NULL instead.} END");
  }

  private static String compare(Lowering call, String operator, int left, int right) {
    if (operator.equals("!=")
        && (call.typeOf(left).is(Kind.FLOAT64) || call.typeOf(left).is(Kind.STRUCT))) {
      return "(NOT " + compare(call, "=", left, right) + ")";
    }
    if (operator.startsWith(">") && call.typeOf(left).is(Kind.FLOAT64)) {
      return compare(call, operator.replace('>', '<'), right, left);
    }
    String a = call.argument(left);
    String b = call.argument(right);
    Type type = call.typeOf(left);
    if (type.is(Kind.STRUCT)) {
      StringJoiner fields = new StringJoiner(" AND ", "(", ")");
      for (int i = 0; i < type.fields().size(); i++) {
        Type field = type.fields().get(i).type();
        fields.add(
            compare(
                call.with(
                    "$=",
                    Type.BOOL,
                    List.of(field, field),
                    List.of(
                        Literals.field(a, type, i, call.dialect()),
                        Literals.field(b, type, i, call.dialect()))),
                "=",
                0,
                1));
      }
      return fields.toString();
    }
    String plain = a + " " + operator + " " + b;
    boolean both = mayBeNan(call, left) && mayBeNan(call, right);
    if (!mayBeNan(call, right) || (operator.equals("=") && !both)) {
      return "(" + plain + ")";
    }
    String negated = "-" + b + " " + operator + " -" + a;
    String test = operator.equals("=") ? plain : both ? plain + " AND " + negated : negated;
    return "("
        + test
        + (both && !operator.equals("<")
            ? " AND (NOT isnan(" + a + ") OR " + b + " IS NULL OR " + a + " IS NULL)"
            : "")
        + ")";
  }

  private static boolean mayBeNan(Lowering call, int index) {
    return call.typeOf(index).is(Kind.FLOAT64)
        && !(call.known(index) instanceof Double value && !value.isNaN());
  }
}
