package dev.assay.profile.measure;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One statistic of cells taken as text. Its two forms give the same result.
 *
 * @param list a query for a few rows of (text, n). It reads the table {@code cells}, which has each
 *     different {@code value} that is not missing, its {@code size} and its rows as {@code n}.
 * @param decode the statistic, from those rows
 * @param compute the statistic, from the cells themselves
 */
public record TextMeasurement<R>(
    Supplier<Query> list, Function<ValueCounts, R> decode, Function<CountedTexts, R> compute) {

  /** Takes measurements of one column. An answer may wait for a scan that it shares with others. */
  public interface Taker {
    <R> Supplier<R> ask(TextMeasurement<R> measurement);
  }

  static final TextMeasurement<Long> DISTINCT =
      new TextMeasurement<>(
          () -> Sql.query("SELECT '' AS text, COUNT(*) AS n FROM cells"),
          ValueCounts::total,
          CountedTexts::distinct);

  /** The least and the greatest, or nothing. */
  static final TextMeasurement<List<String>> RANGE =
      new TextMeasurement<>(
          () ->
              Sql.query(
                  "SELECT text, 1 AS n FROM (SELECT [MIN(value), MAX(value)] AS ends FROM cells) AS extent, UNNEST(extent.ends) AS text"),
          ends -> CountedTexts.of(ends).range(),
          CountedTexts::range);

  static final TextMeasurement<Lengths> LENGTHS =
      new TextMeasurement<>(
          () ->
              Sql.query(
                  "SELECT CAST(size AS STRING) AS text, n FROM (SELECT size, SUM(n) AS n FROM cells GROUP BY size)"),
          sizes -> Lengths.of(sizes, Long::parseLong),
          CountedTexts::lengths);

  static final TextMeasurement<List<Counted>> TOP =
      new TextMeasurement<>(
          () ->
              Sql.query(
                  "SELECT value AS text, n FROM cells ORDER BY n DESC, value LIMIT {0}",
                  ValueStatistics.TOP),
          top -> Counted.top(top, ValueStatistics.TOP),
          cells -> cells.top(ValueStatistics.TOP));

  /** Takes each measurement of these cells at once, in Java. */
  static Taker taker(CountedTexts cells) {
    return new Taker() {
      @Override
      public <R> Supplier<R> ask(TextMeasurement<R> measurement) {
        R result = measurement.compute().apply(cells);
        return () -> result;
      }
    };
  }
}
