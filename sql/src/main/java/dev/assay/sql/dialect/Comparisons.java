package dev.assay.sql.dialect;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * CASE, comparisons and subscripts. NaN equals nothing here, though both engines think otherwise.
 */
public final class Comparisons {
  private Comparisons() {}

  static String caseOf(Lowering call) {
    int first = call.name().equals("$CASE_OF") ? 1 : 0;
    int last = call.arguments().size() - 1;
    StringBuilder text = new StringBuilder("CASE");
    if (first == 1) {
      text.append(
          call.fill(
              call.typeOf(0).is(Kind.FLOAT64) ? " nullif({0}, CAST('NaN' AS DOUBLE))" : " {0}"));
    }
    for (int i = first; i < last; i += 2) {
      text.append(" WHEN ").append(call.argument(i)).append(" THEN ").append(call.argument(i + 1));
    }
    return text + " ELSE " + call.argument(last) + " END";
  }

  static String compare(Lowering call) {
    return compare(call, call.name().substring(1), 0, 1);
  }

  static String between(Lowering call) {
    return call.typeOf(0).is(Kind.FLOAT64)
        ? "(" + compare(call, ">=", 0, 1) + " AND " + compare(call, "<=", 0, 2) + ")"
        : call.fill("({0} BETWEEN {1} AND {2})");
  }

  public static String in(Lowering call) {
    return isPlainList(call)
        ? call.fill("({0} IN ({rest}))")
        : IntStream.range(1, call.arguments().size())
            .mapToObj(i -> compare(call, "=", 0, i))
            .collect(joining(" OR ", "(", ")"));
  }

  /** Whether the engine's own equality is right for each item of an IN. */
  public static boolean isPlainList(Lowering call) {
    return !call.typeOf(0).is(Kind.STRUCT)
        && IntStream.range(1, call.arguments().size()).noneMatch(i -> mayBeNan(call, i));
  }

  static String element(Lowering call) {
    int base = call.name().endsWith("ORDINAL") ? 1 : 0;
    if (call.isSafe()
        && call.known(1) instanceof Long index
        && index >= base
        && index < Integer.MAX_VALUE) {
      return call.syntax().element(call.argument(0), String.valueOf(index + 1 - base));
    }
    return call.fill("CASE WHEN {1} >= " + base + " AND {1} < {size:0} + " + base + " THEN ")
        + call.syntax()
            .element(call.argument(0), call.fill("CAST({1} + " + (1 - base) + " AS INT)"))
        + call.fill(
            " WHEN NOT {anyNull} THEN {fail:The index is outside the array. SAFE_OFFSET gives NULL instead.} END");
  }

  /** Offsets below 0 count from the end, and those outside the array stop at its ends. */
  static String slice(Lowering call) {
    String first =
        call.fill(
            "CAST(least(greatest(CASE WHEN {1} < 0 THEN {1} + {size:0} ELSE {1} END, 0), {size:0}) AS INT)");
    String last =
        call.fill(
            "CAST(greatest(least(CASE WHEN {2} < 0 THEN {2} + {size:0} ELSE {2} END, {size:0} - 1), -1) AS INT)");
    return call.fill("CASE WHEN NOT {anyNull} THEN ")
        + call.syntax()
            .slice(
                call.argument(0), first + " + 1", "greatest(" + last + " - " + first + " + 1, 0)")
        + " END";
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
                    List.of(call.syntax().field(a, type, i), call.syntax().field(b, type, i))),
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
