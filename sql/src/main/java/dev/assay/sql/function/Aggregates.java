package dev.assay.sql.function;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.stream.LongStream;

/** Aggregates whose text depends on their clauses. */
final class Aggregates {
  private Aggregates() {}

  static String average(Lowering call) {
    Type total = Decimals.resultType("SUM", call.operands());
    return Decimals.divide(
        call.with(
            "$/",
            call.type(),
            List.of(total, Type.numeric(19, 0)),
            List.of(
                call.cast(call.fill("sum({distinct}{0}){over}"), total),
                call.fill("count({distinct}{0}){over}"))));
  }

  /** ARRAY_AGG, STRING_AGG and ARRAY_CONCAT_AGG. */
  static String collect(Lowering call) {
    boolean skipsNulls = call.modifiers().ignoreNulls() || !call.name().equals("ARRAY_AGG");
    String list = call.isDuckDb() ? duckDbList(call, skipsNulls) : sparkList(call, skipsNulls);
    Long limit = call.modifiers().limit();
    if (limit != null) {
      list = call.pick("list_slice(", "slice(") + list + ", 1, " + limit + ")";
    }
    String whole =
        switch (call.name()) {
          case "STRING_AGG" ->
              call.pick("array_to_string(", "array_join(") + list + ", " + call.argument(1) + ")";
          case "ARRAY_CONCAT_AGG" -> "flatten(" + list + ")";
          default -> list;
        };
    return call.fill(
            "CASE WHEN count("
                + (skipsNulls ? "{0}" : "*")
                + "){over} > 0"
                + (Long.valueOf(0).equals(limit) ? " AND FALSE" : "")
                + " THEN ")
        + whole
        + " END";
  }

  private static String duckDbList(Lowering call, boolean skipsNulls) {
    String order =
        call.clauses().orderBy().stream()
            .map(
                key ->
                    Functions.sortKey(key.type(), key.text(), key.descending(), key.nullsFirst()))
            .collect(joining(", "));
    return call.fill("list({distinct}{0}")
        + (order.isEmpty() ? "" : " ORDER BY " + order)
        + call.fill(skipsNulls ? ") FILTER (WHERE {0} IS NOT NULL){over}" : "){over}");
  }

  /**
   * Spark's lists have no order and no NULLs, so each value travels in a struct beside its keys.
   */
  private static String sparkList(Lowering call, boolean skipsNulls) {
    StringBuilder entry = new StringBuilder(call.fill("named_struct('v', {0}"));
    StringBuilder cases = new StringBuilder();
    List<CallText.SortKey> keys = call.clauses().orderBy();
    for (int i = 0; i < keys.size(); i++) {
      CallText.SortKey key = keys.get(i);
      boolean negated = key.type().is(Kind.FLOAT64);
      int less = key.descending() != negated ? 1 : -1;
      int nulls = key.nullsFirst() ? -1 : 1;
      entry.append(", 'k").append(i).append(negated ? "', -" : "', ").append(key.text());
      cases.append(
          " WHEN l_.k < r_.k THEN %d WHEN l_.k > r_.k THEN %d WHEN l_.k IS NULL AND r_.k IS NOT NULL THEN %d WHEN r_.k IS NULL AND l_.k IS NOT NULL THEN %d"
              .formatted(less, -less, nulls, -nulls)
              .replace(".k", ".k" + i));
    }
    String list =
        "collect_list("
            + (skipsNulls
                ? call.fill("CASE WHEN {0} IS NOT NULL THEN ") + entry + ") END"
                : entry + ")")
            + call.fill("){over}");
    String values =
        "transform("
            + (keys.isEmpty()
                ? list
                : "array_sort(" + list + ", (l_, r_) -> CASE" + cases + " ELSE 0 END)")
            + ", e_ -> e_.v)";
    return call.modifiers().distinct() ? "array_distinct(" + values + ")" : values;
  }

  /** APPROX_QUANTILES, which is exact here. */
  static String quantiles(Lowering call) {
    if (!(call.known(1) instanceof Long parts) || parts < 1 || parts > 100_000) {
      throw new CallException(
          "APPROX_QUANTILES takes a literal number of parts, from 1 to 100,000.");
    }
    String fractions =
        LongStream.rangeClosed(0, parts)
            .mapToObj(i -> Literals.text((double) i / parts, Type.FLOAT64, call.dialect()))
            .collect(joining(", "));
    return call.isDuckDb()
        ? call.fill("quantile_disc({distinct}{0}, [" + fractions + "]){over}")
        : call.fill(
            "CAST(percentile_approx({distinct}{0}, array("
                + fractions
                + "), 1000000){over} AS {type})");
  }

  static String percentile(Lowering call) {
    if (!(call.known(1) instanceof Double fraction) || fraction < 0 || fraction > 1) {
      throw new CallException(call.name() + " takes a literal fraction from 0 to 1.");
    }
    if (call.name().endsWith("CONT")) {
      return call.fill(call.pick("quantile_cont({0}, {1}){over}", "percentile({0}, {1}){over}"));
    }
    return call.fill(
        call.pick(
            "quantile_disc({0}, {1}){over}",
            "try_element_at(array_sort(collect_list({0}){over}), CAST(greatest(1, ceil({1} * count({0}){over})) AS INT))"));
  }
}
