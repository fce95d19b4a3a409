package dev.assay.sql.dialect.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.dialect.AggregateBodies;
import dev.assay.sql.dialect.CastBodies;
import dev.assay.sql.dialect.Comparisons;
import dev.assay.sql.dialect.Lowering;
import dev.assay.sql.dialect.TextBodies;
import dev.assay.sql.runtime.JsonPaths;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Bodies that keep common cases inside DuckDB, where the shared ones would go to Java. */
final class DuckDbBodies {
  private static final int LONGEST_SEARCHED_LIST = 50;

  private DuckDbBodies() {}

  static String cast(Lowering call) {
    Type from = call.typeOf(0);
    Type to = call.type();
    if (from.is(Kind.STRING) && to.is(Kind.BYTES)) {
      return call.fill("encode({0})");
    } else if (from.is(Kind.STRING) && to.is(Kind.TIMESTAMP)) {
      return CastBodies.ofText(call, "make_timestamptz(epoch_us(TRY_CAST({0} AS TIMESTAMP)))");
    } else if (from.is(Kind.FLOAT64) && to.equals(Type.NUMERIC)) {
      return DuckDbNumbers.decimalOfDouble(call, call.argument(0), CastBodies.java(call));
    } else if (from.isDecimal()
        && to.is(Kind.STRING)
        && from.scale() > 0
        && from.scale() < from.precision()) {
      return call.fill("rtrim(rtrim(CAST({0} AS VARCHAR), '0'), '.')");
    } else if (from.isDecimal() && to.is(Kind.FLOAT64) && from.precision() > 15) {
      // DuckDB's own cast rounds twice when there are more digits than a double holds.
      return call.fill(
          "CASE WHEN abs(CAST({0} AS DOUBLE)) < 9e"
              + (15 - from.scale())
              + " THEN CAST({0} AS DOUBLE) ELSE CAST(CAST({0} AS VARCHAR) AS DOUBLE) END");
    }
    return CastBodies.convert(call);
  }

  /** DuckDB tries each item in turn, so a long list of constants is halved by comparisons first. */
  static String in(Lowering call) {
    int size = call.arguments().size();
    Type type = call.typeOf(0);
    if (size <= LONGEST_SEARCHED_LIST
        || !(type.is(Kind.INT64) || type.is(Kind.STRING))
        || IntStream.range(1, size).anyMatch(i -> call.known(i) == null)) {
      return Comparisons.in(call);
    }
    Comparator<Integer> order =
        type.is(Kind.INT64)
            ? Comparator.comparing(i -> (Long) requireNonNull(call.known(i)))
            : Comparator.comparing(
                i -> String.valueOf(call.known(i)).getBytes(UTF_8), Arrays::compareUnsigned);
    return among(
        call.argument(0),
        IntStream.range(1, size).boxed().sorted(order).map(call::argument).toList());
  }

  private static String among(String value, List<String> sorted) {
    if (sorted.size() < LONGEST_SEARCHED_LIST) {
      return "(" + value + " IN (" + String.join(", ", sorted) + "))";
    }
    int half = sorted.size() / 2;
    return "CASE WHEN "
        + value
        + " < "
        + sorted.get(half)
        + " THEN "
        + among(value, sorted.subList(0, half))
        + " ELSE "
        + among(value, sorted.subList(half, sorted.size()))
        + " END";
  }

  /** DuckDB's own trim knows spaces, and is far faster than one by a list, which tabs need. */
  static String trim(Lowering call) {
    return "CASE WHEN regexp_matches("
        + call.argument(0)
        + ", '[\\t-\\r\\x{85}\\x{2028}\\x{2029}]')"
        + call.fill(" THEN {name}({0}, {spaces}) ELSE {name}({0}) END");
  }

  static String split(Lowering call) {
    return call.fill(
        call.known(1) != null
            ? "string_split({*})"
            : "CASE WHEN {1} IS NOT NULL THEN string_split({*}) END");
  }

  static String regex(Lowering call) {
    String regex = TextBodies.literalRegex(call);
    if (regex == null) {
      return call.java();
    } else if (call.name().equals("REGEXP_CONTAINS")) {
      return call.fill("regexp_matches({0}, {1})");
    } else if (call.name().equals("REGEXP_REPLACE")) {
      return call.known(2) == null ? call.java() : call.fill("regexp_replace({0}, {1}, {2}, 'g')");
    }
    int group = Regexes.extractedGroup(regex);
    if (call.type().is(Kind.ARRAY)) {
      return group == 0 && !Regexes.compile(regex).matcher("").find() && !regex.contains("\\b")
          ? call.fill("regexp_extract_all({0}, {1})")
          : call.java();
    }
    return call.fill(
        "COALESCE(nullif(regexp_extract({0}, {1}, "
            + group
            + "), ''), regexp_extract_all({0}, {1}, "
            + group
            + ")[1])");
  }

  /** DuckDB agrees about strings in valid JSON, and rewrites numbers. */
  static String jsonValue(Lowering call) {
    boolean simple =
        call.known(1) instanceof String path
            && JsonPaths.steps(call.name(), path).stream()
                .allMatch(step -> step.toString().matches("\\w+"))
            && path.matches("[$.\\w\\[\\]]+");
    return call.fill(
        simple
            ? "COALESCE(CASE WHEN json_valid({0}) THEN invoke(lambda j_: CASE WHEN starts_with(j_, '\"') AND NOT contains(j_, '\\') THEN j_[2:-2] END, CAST(json_extract({0}, {1}) AS VARCHAR)) END, {java})"
            : "{java}");
  }

  static String list(Lowering call) {
    String order =
        call.suffixes().orderBy().stream()
            .map(key -> call.syntax().sortKey(key.text(), key.key()))
            .collect(joining(", "));
    Lowering seen =
        AggregateBodies.skipsNulls(call) ? call.where(call.argument(0) + " IS NOT NULL") : call;
    String list =
        call.fill("list({distinct}{0}")
            + (order.isEmpty() ? "" : " ORDER BY " + order)
            + seen.fill("){over}");
    Long limit = call.modifiers().limit();
    return limit == null ? list : "list_slice(" + list + ", 1, " + limit + ")";
  }

  /** APPROX_QUANTILES, which is exact here. */
  static String quantiles(Lowering call) {
    String fractions = AggregateBodies.quantileFractions(call);
    return AggregateBodies.respectsNulls(call)
        ? call.syntax().transform(nullsFirst(call, fractions), "q_", "q_.v")
        : discrete(call, call.argument(0), fractions);
  }

  static String discretePercentile(Lowering call) {
    AggregateBodies.requireFraction(call);
    return AggregateBodies.respectsNulls(call)
        ? "struct_extract(" + nullsFirst(call, call.argument(1)) + ", 'v')"
        : discrete(call, call.argument(0), call.argument(1));
  }

  private static String nullsFirst(Lowering call, String fractions) {
    return discrete(
        call, call.fill("struct_pack(present := {0} IS NOT NULL, v := {0})"), fractions);
  }

  private static String discrete(Lowering call, String value, String fractions) {
    return call.fill("quantile_disc({distinct}") + value + ", " + fractions + call.fill("){over}");
  }
}
