package dev.assay.sql.dialect.spark;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.SortKey;
import dev.assay.sql.dialect.AggregateBodies;
import dev.assay.sql.dialect.Lowering;
import dev.assay.sql.dialect.TextBodies;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/** The bodies that are Spark's own. */
final class SparkBodies {
  private SparkBodies() {}

  /** A TIME is held as its text, which must be the one spelling that Assay gives it. */
  static String trusted(Lowering call) {
    return call.type().is(Kind.TIME)
        ? call.safely().convert(call.argument(0), Type.STRING, Type.TIME)
        : call.fill("TRY_CAST({0} AS {type})");
  }

  static String regex(Lowering call) {
    String regex = TextBodies.literalRegex(call);
    return regex != null && call.name().equals("REGEXP_CONTAINS")
        ? "(" + call.argument(0) + " RLIKE " + call.string(Regexes.forJava(regex)) + ")"
        : call.java();
  }

  /** Spark splits at a regular expression, and quickly at one escaped sign. */
  static String split(Lowering call) {
    return call.known(1) instanceof String delimiter && !delimiter.isEmpty()
        ? "split(" + call.argument(0) + ", " + call.string(Regexes.quote(delimiter)) + ", -1)"
        : call.java();
  }

  /** Spark wants an order for the rows that it numbers. */
  static String rowNumber(Lowering call) {
    String window = call.suffixes().window();
    boolean sorted = !requireNonNull(call.modifiers().over()).orderBy().isEmpty();
    return call.cast(
        "row_number() OVER "
            + (sorted ? window : window.substring(0, window.length() - 1) + " ORDER BY NULL)"));
  }

  /**
   * Spark's lists have no order and no NULLs, so each value travels in a struct beside its keys.
   */
  static String list(Lowering call) {
    StringBuilder entry = new StringBuilder(call.fill("named_struct('v', {0}"));
    StringBuilder cases = new StringBuilder();
    List<Lowering.Sorting> keys = call.suffixes().orderBy();
    for (int i = 0; i < keys.size(); i++) {
      SortKey key = keys.get(i).key();
      boolean negated = key.value().type().is(Kind.FLOAT64);
      int less = key.descending() != negated ? 1 : -1;
      int nulls = key.nullsFirst() ? -1 : 1;
      entry.append(", 'k").append(i).append(negated ? "', -" : "', ").append(keys.get(i).text());
      cases.append(
          " WHEN l_.k < r_.k THEN %d WHEN l_.k > r_.k THEN %d WHEN l_.k IS NULL AND r_.k IS NOT NULL THEN %d WHEN r_.k IS NULL AND l_.k IS NOT NULL THEN %d"
              .formatted(less, -less, nulls, -nulls)
              .replace(".k", ".k" + i));
    }
    String list =
        "collect_list("
            + (AggregateBodies.skipsNulls(call)
                ? call.fill("CASE WHEN {0} IS NOT NULL THEN ") + entry + ") END"
                : entry + ")")
            + call.fill("){over}");
    String values =
        "transform("
            + (keys.isEmpty()
                ? list
                : "array_sort(" + list + ", (l_, r_) -> CASE" + cases + " ELSE 0 END)")
            + ", e_ -> e_.v)";
    String all = call.modifiers().distinct() ? "array_distinct(" + values + ")" : values;
    Long limit = call.modifiers().limit();
    return limit == null
        ? all
        : "slice(" + all + ", 1, " + Math.min(limit, Integer.MAX_VALUE) + ")";
  }

  static String quantiles(Lowering call) {
    if (AggregateBodies.respectsNulls(call)) {
      throw call.refusal("APPROX_QUANTILES with RESPECT NULLS");
    }
    return call.cast(
        call.fill("percentile_approx({distinct}{0}, ")
            + AggregateBodies.quantileFractions(call)
            + call.fill(", 1000000){over}"));
  }

  static String discretePercentile(Lowering call) {
    AggregateBodies.requireFraction(call);
    boolean all = AggregateBodies.respectsNulls(call);
    String place =
        "greatest(1, ceil({1} * count("
            + (all ? "*" : "{0}")
            + "){over}))"
            + (all ? " - count(*){over} + count({0}){over}" : "");
    return call.fill(
        "CASE WHEN "
            + place
            + " > 0 THEN try_element_at(array_sort(collect_list({0}){over}), CAST("
            + place
            + " AS INT)) END");
  }
}
