package dev.assay.source.layout;

import dev.assay.spelling.NumberText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells rows of totals from rows that only look like them, such as the firm Total, by adding up. A
 * row is a total only if every number in it is the sum of the rows above, back to the top or to an
 * earlier total. A row number is no amount, and is left out of that.
 */
final class TotalRows implements RowSink {
  private static final char[] MARKS = {'.', ','};
  private static final int MOST_SUBTOTALS_SPANNED = 100;

  /** A labelled total of rounded numbers may be off by this share, at most. */
  private static final double ROUNDING = 0.005;

  /** The rows so far, and the sums of each column, for each decimal mark. */
  private static final class RunningSums {
    final long rows;
    final double[][] byMark;

    RunningSums(long rows, double[][] byMark) {
      this.rows = rows;
      this.byMark = Stream.of(byMark).map(double[]::clone).toArray(double[][]::new);
    }
  }

  private final ColumnKinds kinds;
  private final List<Integer> columns;
  private final Set<Long> suspects;
  private final Set<Long> lines = new HashSet<>();
  private final Deque<RunningSums> earlier = new ArrayDeque<>();
  private final double[][] sums;
  private long rows;

  /** Whether the first column has counted up by one from 0 or 1, and its last number. */
  private boolean numbered = true;

  private long rowNumber = -1;

  /** Checks these last rows, and any labelled row above that has numbers in the same columns. */
  TotalRows(List<LayoutRow> suspects, ColumnKinds kinds) {
    this.kinds = kinds;
    this.suspects = suspects.stream().map(row -> row.raw.line()).collect(Collectors.toSet());
    Stream<Integer> own = suspects.stream().flatMap(row -> numberColumns(row).stream());
    Stream<Integer> others =
        suspects.stream().anyMatch(this::isAdrift) ? kinds.valueColumns().boxed() : Stream.empty();
    columns = Stream.concat(own, others).distinct().toList();
    sums = new double[MARKS.length][columns.size()];
  }

  /**
   * Whether it has numbers beside a word for a total, and no date. "Balance" may well name a
   * payment, so it counts only in the place of a date.
   */
  static boolean isLabelled(LayoutRow row, ColumnKinds kinds) {
    boolean named =
        switch (TotalLabel.of(row)) {
          case TOTAL -> true;
          case LOOSE -> TotalLabel.column(row) == row.first();
          case BALANCE -> kinds.holdsMoments(TotalLabel.column(row));
          case AVERAGE, NONE -> false;
        };
    return named
        && !numberColumns(row).isEmpty()
        && row.columns().noneMatch(column -> row.kind(column) == CellKind.MOMENT);
  }

  /** Whether it is a label and one number, which stands in a column of words. */
  private boolean isAdrift(LayoutRow row) {
    return row.filled() == 2
        && kinds.holdsValues(row.first())
        && row.kind(row.first()) == CellKind.TEXT
        && !kinds.holdsValues(row.extent() - 1);
  }

  /** Whether it has nothing but numbers, where other rows have a label. */
  static boolean isBare(LayoutRow row, ColumnKinds kinds) {
    return !row.has(kinds.firstColumn())
        && row.columns().allMatch(column -> row.kind(column) == CellKind.NUMBER);
  }

  static List<Integer> numberColumns(LayoutRow row) {
    return IntStream.range(0, row.extent())
        .filter(column -> row.kind(column) == CellKind.NUMBER)
        .boxed()
        .toList();
  }

  /** The lines of the rows that are totals. */
  Set<Long> lines() {
    return lines;
  }

  @Override
  public void accept(RawRow raw) {
    LayoutRow row = new LayoutRow(raw, 0);
    boolean labelled = isLabelled(row, kinds);
    followRowNumber(row);
    if ((labelled || suspects.contains(raw.line())) && addsUp(row, labelled)) {
      lines.add(raw.line());
      earlier.push(new RunningSums(rows, sums));
      if (earlier.size() > MOST_SUBTOTALS_SPANNED) {
        earlier.removeLast();
      }
      return;
    }
    rows++;
    for (int mark = 0; mark < MARKS.length; mark++) {
      for (int i = 0; i < columns.size(); i++) {
        NumberText number = CellKind.number(row.cell(columns.get(i)), MARKS[mark]);
        sums[mark][i] += number == null ? 0 : Double.parseDouble(number.plain());
      }
    }
  }

  private void followRowNumber(LayoutRow row) {
    if (numbered && row.has(0)) {
      rowNumber = rowNumber < 0 && !row.cell(0).equals("0") ? 1 : rowNumber + 1;
      numbered = row.cell(0).equals(String.valueOf(rowNumber));
    }
  }

  private boolean addsUp(LayoutRow row, boolean labelled) {
    // Below one row, "2,Total,10" is as likely to be the second.
    boolean afterRowNumber = labelled && numbered && rows > 1;
    List<Integer> own =
        numberColumns(row).stream().filter(column -> column > 0 || !afterRowNumber).toList();
    RunningSums top = new RunningSums(0, new double[MARKS.length][columns.size()]);
    return !own.isEmpty()
        && (labelled || own.stream().anyMatch(column -> row.cell(column).matches(".*[1-9].*")))
        && Stream.concat(Stream.of(top), labelled ? earlier.stream() : Stream.empty())
            .filter(from -> rows - from.rows >= (labelled ? 1 : 2))
            .anyMatch(
                from ->
                    IntStream.range(0, MARKS.length)
                        .anyMatch(
                            mark ->
                                own.stream()
                                    .allMatch(column -> isSum(from, mark, row, column, labelled))));
  }

  /** Whether a cell is the sum of its own column or, if it is adrift, of any. */
  private boolean isSum(RunningSums from, int mark, LayoutRow row, int column, boolean labelled) {
    NumberText number = CellKind.number(row.cell(column), MARKS[mark]);
    if (number == null) {
      return false;
    }
    double written = Double.parseDouble(number.plain());
    // Each rounded number may be off by half of its last digit.
    double rounding = (rows - from.rows + 1) / 2.0 / Math.pow(10, number.decimals());
    double room =
        1e-9 * (1 + Math.abs(written))
            + (labelled ? Math.min(rounding, Math.abs(written) * ROUNDING) : 0);
    boolean adrift = isAdrift(row);
    return IntStream.range(0, columns.size())
        .filter(i -> adrift ? sums[mark][i] != 0 : columns.get(i) == column)
        .anyMatch(i -> Math.abs(sums[mark][i] - from.byMark[mark][i] - written) <= room);
  }
}
