package dev.assay.privacy;

import dev.assay.source.Sample;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What is known of a column, for judging whether its values may be shown.
 *
 * @param values some of its distinct values
 * @param filled the cells that were looked at, among which {@code distinct} were counted
 */
public record ColumnSample(String name, List<String> values, long filled, long distinct) {
  private static final int MOST_ROWS = 1000;
  private static final int MOST_VALUES = 100;

  /** With fewer values than this, a column may be a category however few its rows. */
  private static final int FEW = 12;

  private static final int MOST_CATEGORIES = 300;
  private static final Pattern WORDY =
      Pattern.compile("^\\P{N}*\\p{Ll}\\P{N}*$|^[\\p{L}'-]{6,}$|\\p{L}{3}[.,]? +\\p{L}{2}");

  static List<ColumnSample> of(Sample sample, List<String> columns) {
    Set<String> wanted = Set.copyOf(columns);
    return IntStream.range(0, sample.columns().size())
        .filter(i -> wanted.contains(sample.columns().get(i)))
        .mapToObj(i -> of(sample, i))
        .toList();
  }

  private static ColumnSample of(Sample sample, int column) {
    int rows = sample.rows().size();
    int stride = rows / MOST_ROWS + 1;
    List<String> filled =
        IntStream.iterate(0, i -> i < rows, i -> i + stride)
            .mapToObj(i -> Objects.toString(sample.rows().get(i).get(column), ""))
            .filter(cell -> !cell.isBlank())
            .toList();
    String name = sample.columns().get(column);
    List<String> distinct = filled.stream().distinct().toList();
    return new ColumnSample(
        name, distinct.stream().limit(MOST_VALUES).toList(), filled.size(), distinct.size());
  }

  boolean isPrivate(Collection<String> allColumns) {
    return PersonalData.of(name, values, allColumns).isPresent()
        || (ColumnWords.of(name).isBareName() && ValueShapes.most(values, ColumnSample::isWordy))
        || values.stream().anyMatch(ValueShapes::holdsPersonalData)
        || isFreeText();
  }

  /** Words that are no category: they rarely repeat, or are long, or have the shape of names. */
  private boolean isFreeText() {
    // A profile's values may be the first in order, and those often start with a digit or a sign.
    boolean wordy = values.stream().filter(ColumnSample::isWordy).count() * 4 > values.size();
    if (distinct < FEW || ColumnWords.of(name).isCategory() || !wordy) {
      return false;
    }
    return distinct * 2 > filled
        || distinct > MOST_CATEGORIES
        || ValueShapes.most(values, value -> ValueShapes.words(value) >= 4)
        || ValueShapes.most(values, PersonNames::hasFullShape);
  }

  /** Whether a value is made of words, as numbers, dates and codes are not. */
  static boolean isWordy(String value) {
    return WORDY.matcher(value.strip()).find();
  }
}
