package dev.assay.profile.measure;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.List;
import java.util.function.Supplier;

/**
 * The cells of a column that are neither missing nor values of a number, a time or a truth.
 *
 * @param range the least and the greatest, or nothing
 */
public record TextStatistics(
    long distinct,
    List<String> range,
    Lengths lengths,
    List<Counted> top,
    List<PatternGroup> patterns) {

  /** Asks for each statistic. The sample only makes the engine's work cheaper. */
  public static Supplier<TextStatistics> ask(TextMeasurement.Taker taker, List<String> sample) {
    Supplier<Long> distinct = taker.ask(TextMeasurement.DISTINCT);
    Supplier<List<String>> range = taker.ask(TextMeasurement.RANGE);
    Supplier<Lengths> lengths = taker.ask(TextMeasurement.LENGTHS);
    Supplier<List<Counted>> top = taker.ask(TextMeasurement.TOP);
    Supplier<List<PatternGroup>> patterns = taker.ask(PatternGroup.measurement(sample));
    return () ->
        new TextStatistics(distinct.get(), range.get(), lengths.get(), top.get(), patterns.get());
  }

  /** Measures cells in Java. */
  public static TextStatistics of(ValueCounts cells) {
    return of(CountedTexts.of(cells));
  }

  public static TextStatistics of(CountedTexts cells) {
    return ask(TextMeasurement.taker(cells), List.of()).get();
  }

  public long rows() {
    return lengths.rows();
  }
}
