package dev.assay.source.layout;

import dev.assay.spelling.NumberText;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Running sums of some columns, as their numbers read with one decimal mark. */
final class ColumnSums {
  /** Each pair of columns has a sum of products, so only the first may be weights. */
  private static final int MOST_WEIGHTS = 40;

  /** A labelled total of rounded numbers may be off by this share, at most. */
  private static final double ROUNDING = 0.005;

  /** A number of fewer digits might be a ratio by chance. */
  private static final int LEAST_STEPS_OF_A_RATIO = 100;

  private final List<Integer> columns;
  private final char mark;
  private final double[] sums;
  private final double[] squares;
  private final long[] counts;
  private final double[][] productsByWeight;
  private long rows;

  ColumnSums(List<Integer> columns, char mark) {
    this.columns = columns;
    this.mark = mark;
    sums = new double[columns.size()];
    squares = new double[columns.size()];
    counts = new long[columns.size()];
    productsByWeight = new double[Math.min(MOST_WEIGHTS, columns.size())][columns.size()];
  }

  void add(LayoutRow row) {
    rows++;
    double[] values = new double[sums.length];
    for (int i = 0; i < values.length; i++) {
      NumberText number = CellKind.number(row.cell(columns.get(i)), mark);
      if (number != null) {
        values[i] = Double.parseDouble(number.plain());
        sums[i] += values[i];
        squares[i] += values[i] * values[i];
        counts[i]++;
      }
    }
    for (int weight = 0; weight < productsByWeight.length; weight++) {
      for (int i = 0; i < values.length; i++) {
        productsByWeight[weight][i] += values[weight] * values[i];
      }
    }
  }

  /** The sums of the rows that were added since those of an earlier copy. */
  ColumnSums since(ColumnSums earlier) {
    ColumnSums rest = new ColumnSums(columns, mark);
    rest.rows = rows - earlier.rows;
    for (int i = 0; i < sums.length; i++) {
      rest.sums[i] = sums[i] - earlier.sums[i];
      rest.squares[i] = squares[i] - earlier.squares[i];
      rest.counts[i] = counts[i] - earlier.counts[i];
      for (int weight = 0; weight < productsByWeight.length; weight++) {
        rest.productsByWeight[weight][i] =
            productsByWeight[weight][i] - earlier.productsByWeight[weight][i];
      }
    }
    return rest;
  }

  ColumnSums copy() {
    return since(new ColumnSums(columns, mark));
  }

  long rows() {
    return rows;
  }

  /** Whether a cell is the sum of a column. Each rounded number may be off by half a digit. */
  boolean isSum(String cell, int column, boolean mayBeRounded) {
    NumberText number = CellKind.number(cell, mark);
    int i = columns.indexOf(column);
    if (number == null || i < 0) {
      return false;
    }
    double rounding =
        Math.min((rows + 1) / 2.0 * lastDigit(number), Math.abs(value(number)) * ROUNDING);
    return isNear(number, sums[i], mayBeRounded ? rounding : 0);
  }

  /** Whether it is the sum but for rounding, however small the numbers are. */
  boolean isRoundedSum(String cell, int column) {
    NumberText number = CellKind.number(cell, mark);
    int i = columns.indexOf(column);
    return number != null
        && i >= 0
        && number.decimals() > 0
        && isNear(number, sums[i], Math.sqrt((double) rows) * lastDigit(number));
  }

  boolean isSumOfAny(String cell) {
    return columns.stream().anyMatch(column -> !isZero(column) && isSum(cell, column, true));
  }

  boolean isZero(int column) {
    return sums[columns.indexOf(column)] == 0;
  }

  /**
   * Whether a cell is the mean of its column, plain or weighted by one of these columns. A price, a
   * rate or a share that is worked out from two sums is such a mean.
   */
  boolean isMean(String cell, int column, List<Integer> weights) {
    NumberText number = CellKind.number(cell, mark);
    int i = columns.indexOf(column);
    if (number == null || i < 0 || counts[i] < 2) {
      return false;
    }
    double rounding = Math.min(lastDigit(number), Math.abs(value(number)) * ROUNDING * 10);
    IntStream known =
        weights.stream().mapToInt(columns::indexOf).filter(at -> at < productsByWeight.length);
    double mean = sums[i] / counts[i];
    // One more row would have the number that all rows have, so that takes a second sum.
    if (squares[i] / counts[i] - mean * mean <= 1e-12 * mean * mean && weights.size() < 2) {
      return false;
    }
    return isNear(number, mean, rounding)
        || known.anyMatch(at -> isNear(number, productsByWeight[at][i] / sums[at], rounding));
  }

  /**
   * Whether a cell of several digits is one of these columns' sums over another, or so much per
   * cent.
   */
  boolean isRatio(String cell, List<Integer> summed) {
    NumberText number = CellKind.number(cell, mark);
    if (number == null || Math.abs(value(number)) < lastDigit(number) * LEAST_STEPS_OF_A_RATIO) {
      return false;
    }
    double[] known =
        summed.stream()
            .limit(MOST_WEIGHTS)
            .mapToDouble(column -> sums[columns.indexOf(column)])
            .toArray();
    return DoubleStream.of(known)
        .flatMap(
            part ->
                DoubleStream.of(known).filter(whole -> whole != part).map(whole -> part / whole))
        .anyMatch(
            ratio ->
                isNear(number, ratio, lastDigit(number) / 2)
                    || isNear(number, ratio * 100, lastDigit(number) / 2));
  }

  private static boolean isNear(NumberText number, double wanted, double room) {
    return Math.abs(value(number) - wanted) <= room + 1e-9 * (1 + Math.abs(wanted))
        && Double.isFinite(wanted);
  }

  private static double value(NumberText number) {
    return Double.parseDouble(number.plain());
  }

  private static double lastDigit(NumberText number) {
    return Math.pow(10, -number.decimals());
  }
}
