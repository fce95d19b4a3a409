package dev.assay.profile.measure;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The cells of a column that read as values of its main kind.
 *
 * @param distinct the different values; in a column of text, the different ways they are written
 * @param top the commonest of those, in the order of their value or text where they tie. Past
 *     {@link #FEW} different ones, those that occur once may be left out.
 * @param patterns the rows of each pattern, however long, where the cells are stored as text
 */
public record ValueStatistics(
    long rows, long distinct, List<Counted> top, ValueCounts patterns, Optional<Summary> summary) {
  /** Up to this many different values, a column's are all known to the search for findings. */
  public static final int FEW = 12_000;

  /** How many of the commonest values and patterns are kept. */
  public static final int TOP = 30;

  /**
   * Measures cells in Java.
   *
   * @param byText whether the column is text, in which 10 and 10.0 are two values
   */
  public static ValueStatistics of(
      ValueCounts cells, Function<String, Object> valueOf, CellReader reader, boolean byText) {
    Map<Object, Long> counts = new HashMap<>();
    cells.values().forEach(cell -> counts.merge(valueOf.apply(cell), cells.count(cell), Long::sum));
    return of(
        SortedValues.of(counts),
        byText ? Optional.of(CountedTexts.of(cells)) : Optional.empty(),
        reader.stored().is(Kind.STRING) ? cells.by(Texts::pattern) : ValueCounts.NONE,
        reader);
  }

  /**
   * Measures sorted values, which in a column of text are told apart as they are {@code written}.
   */
  public static ValueStatistics of(
      SortedValues values,
      Optional<CountedTexts> written,
      ValueCounts patterns,
      CellReader reader) {
    return new ValueStatistics(
        values.rows(),
        written.map(CountedTexts::distinct).orElse((long) values.size()),
        written.map(texts -> texts.top(TOP)).orElseGet(() -> top(values)),
        patterns,
        reader.isOrdered() ? Summariser.of(reader, values) : Optional.empty());
  }

  private static List<Counted> top(SortedValues values) {
    Ranking ranking =
        new Ranking(TOP, (one, other) -> Long.compare(values.rowsAt(other), values.rowsAt(one)));
    for (int i = 0; i < values.size(); i++) {
      if (i < TOP || values.rowsAt(i) > 1) {
        ranking.offer(i);
      }
    }
    return Arrays.stream(ranking.first())
        .mapToObj(i -> new Counted(Values.shown(values.value(i)), values.rowsAt(i)))
        .toList();
  }
}
