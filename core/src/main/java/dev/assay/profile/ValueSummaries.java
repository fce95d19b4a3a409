package dev.assay.profile;

import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Builds a column's summary, from its values in Java or from the engine's measures of them. */
final class ValueSummaries {
  private ValueSummaries() {}

  /** The summary of values in rising order, with their rows. */
  static Summary ofValues(NavigableMap<Object, Long> values) {
    long rows = values.values().stream().mapToLong(Long::longValue).sum();
    List<Object> quantiles = new ArrayList<>();
    long[] ranks =
        Summary.SHARES.stream()
            .mapToLong(
                share ->
                    new BigDecimal(share)
                        .multiply(BigDecimal.valueOf(rows))
                        .setScale(0, RoundingMode.CEILING)
                        .longValue())
            .toArray();
    long seen = 0;
    for (Map.Entry<Object, Long> entry : values.entrySet()) {
      seen += entry.getValue();
      while (quantiles.size() < ranks.length && seen >= ranks[quantiles.size()]) {
        quantiles.add(entry.getKey());
      }
    }
    List<Object> edges =
        Summary.edges(values.firstKey(), quantiles.get(0), quantiles.get(4), values.lastKey());
    List<Long> below = new ArrayList<>();
    seen = 0;
    for (Map.Entry<Object, Long> entry : values.entrySet()) {
      while (below.size() < edges.size() && compare(entry.getKey(), edges.get(below.size())) >= 0) {
        below.add(seen);
      }
      seen += entry.getValue();
    }
    below.addAll(Collections.nCopies(edges.size() - below.size(), rows));
    return summary(
        values.firstKey(),
        values.lastKey(),
        quantiles,
        Summary.bins(values.firstKey(), edges, below, rows),
        values.firstKey() instanceof Number ? Optional.of(totals(values, rows)) : Optional.empty());
  }

  static List<Object> edges(Tally tally, Type type) {
    return tally.rows("count") == 0
        ? List.of()
        : Summary.edges(
            value(tally, "min", type),
            quantile(tally, 0, type),
            quantile(tally, 4, type),
            value(tally, "max", type));
  }

  static Summary ofTally(Tally tally, Type type) {
    long rows = tally.rows("count");
    List<Object> edges = edges(tally, type);
    Object min = value(tally, "min", type);
    Optional<Summary.Totals> totals =
        tally
            .text("sum")
            .map(
                text -> {
                  Object sum = parse(text, type.is(Kind.INT64) ? Type.numeric(29, 0) : type);
                  return new Summary.Totals(
                      Summary.text(sum),
                      mean(new BigDecimal(sum.toString()), rows),
                      tally.text("deviation").stream().mapToDouble(Double::parseDouble).findFirst(),
                      tally.rows("zeros"),
                      tally.rows("negatives"));
                });
    return summary(
        min,
        value(tally, "max", type),
        IntStream.range(0, Summary.SHARES.size()).mapToObj(i -> quantile(tally, i, type)).toList(),
        Summary.bins(
            min,
            edges,
            IntStream.range(0, edges.size()).mapToObj(i -> tally.rows("below" + i)).toList(),
            rows),
        totals);
  }

  /** The value of the text that CAST or a file gives. */
  static Object parse(String text, Type type) {
    if (type.isDecimal()) {
      return new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
    }
    return Conversions.cast(text, type.kind());
  }

  @SuppressWarnings("unchecked") // The values of one column are of one comparable class.
  static int compare(Object first, Object second) {
    return ((Comparable<Object>) first).compareTo(second);
  }

  private static Object value(Tally tally, String measure, Type type) {
    return parse(tally.text(measure).orElseThrow(), type);
  }

  private static Object quantile(Tally tally, int index, Type type) {
    return type.isTemporal()
        ? Moments.ofMicros(
            Long.parseLong(tally.text("quantile" + index).orElseThrow()), type.kind())
        : value(tally, "quantile" + index, type);
  }

  private static Summary summary(
      Object min,
      Object max,
      List<Object> quantiles,
      List<Summary.Bin> bins,
      Optional<Summary.Totals> totals) {
    Map<String, String> byShare = new LinkedHashMap<>();
    quantiles.forEach(
        value -> byShare.put(Summary.SHARES.get(byShare.size()), Summary.text(value)));
    return new Summary(Summary.text(min), Summary.text(max), byShare, bins, totals);
  }

  private static Summary.Totals totals(NavigableMap<Object, Long> values, long rows) {
    BigDecimal sum = BigDecimal.ZERO;
    long zeros = 0;
    long negatives = 0;
    for (Map.Entry<Object, Long> entry : values.entrySet()) {
      BigDecimal number =
          entry.getKey() instanceof BigDecimal decimal
              ? decimal
              : new BigDecimal(entry.getKey().toString());
      sum = sum.add(number.multiply(BigDecimal.valueOf(entry.getValue())));
      zeros += number.signum() == 0 ? entry.getValue() : 0;
      negatives += number.signum() < 0 ? entry.getValue() : 0;
    }
    double mean = mean(sum, rows);
    double squares = 0;
    for (Map.Entry<Object, Long> entry : values.entrySet()) {
      double distance = Summary.place(entry.getKey()) - mean;
      squares += distance * distance * entry.getValue();
    }
    return new Summary.Totals(
        Summary.text(values.firstKey() instanceof Double ? (Object) sum.doubleValue() : sum),
        mean,
        rows > 1 ? OptionalDouble.of(Math.sqrt(squares / (rows - 1))) : OptionalDouble.empty(),
        zeros,
        negatives);
  }

  private static double mean(BigDecimal sum, long rows) {
    return sum.divide(BigDecimal.valueOf(rows), MathContext.DECIMAL128).doubleValue();
  }
}
