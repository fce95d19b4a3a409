package dev.assay.source.layout;

import dev.assay.spelling.NumberText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells rows of totals from rows that only look like them, such as the firm Total, by adding up. A
 * row is a total only if every number in it is the sum of the rows above, back to the top or to an
 * earlier total.
 */
final class TotalRows implements RowSink {
  private static final String WORD =
      "((grand|sub|overall|sous|zwischen)[ -]?)?(totals?|totale|totaal|totalt|totaux|total g[ée]n[ée]ral|sum|summe|summa"
          + "|(ins)?gesamt(summe|ergebnis)?|somme|suma|razem|celkem|toplam|yhteensä|итого|всего|разом|всього|合计|总计|合計|総計|합계)";
  private static final Pattern PLAIN_LABEL = Pattern.compile("(?iuU)(.*\\W)?" + WORD + "\\W*");
  private static final Pattern LABEL =
      Pattern.compile("(?iuU)\\W*" + WORD + "\\b.*|.*\\b" + WORD + "\\W*");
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

  private final List<Integer> columns;
  private final Set<Long> suspects;
  private final Set<Long> lines = new HashSet<>();
  private final Deque<RunningSums> earlier = new ArrayDeque<>();
  private final double[][] sums;
  private long rows;

  /** Checks these last rows, and any labelled row above that has numbers in the same columns. */
  TotalRows(List<LayoutRow> suspects) {
    this.suspects = suspects.stream().map(row -> row.raw.line()).collect(Collectors.toSet());
    columns = suspects.stream().flatMap(row -> numberColumns(row).stream()).distinct().toList();
    sums = new double[MARKS.length][columns.size()];
  }

  /** Whether it has numbers beside a word for a total, and no date. */
  static boolean isLabelled(LayoutRow row) {
    return hasLabel(row, LABEL)
        && !numberColumns(row).isEmpty()
        && row.columns().noneMatch(column -> row.kind(column) == CellKind.MOMENT);
  }

  /**
   * Whether its label ends in the word for a total, as that of a measure such as "Total cost" does
   * not.
   */
  static boolean isPlainlyLabelled(LayoutRow row) {
    return hasLabel(row, PLAIN_LABEL);
  }

  private static boolean hasLabel(LayoutRow row, Pattern label) {
    return row.label().length() < 60 && label.matcher(row.label()).matches();
  }

  /** Whether it has nothing but numbers, where other rows have a label. */
  static boolean isBare(LayoutRow row, ColumnKinds kinds) {
    return !row.has(kinds.firstColumn())
        && row.columns().allMatch(column -> row.kind(column) == CellKind.NUMBER);
  }

  private static List<Integer> numberColumns(LayoutRow row) {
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
    boolean labelled = row.filled() > 0 && isLabelled(row);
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

  private boolean addsUp(LayoutRow row, boolean labelled) {
    List<Integer> own = numberColumns(row);
    RunningSums top = new RunningSums(0, new double[MARKS.length][columns.size()]);
    return columns.containsAll(own)
        && (labelled || own.stream().anyMatch(column -> row.cell(column).matches(".*[1-9].*")))
        && Stream.concat(Stream.of(top), labelled ? earlier.stream() : Stream.empty())
            .filter(from -> rows - from.rows >= (labelled ? 1 : 2))
            .anyMatch(
                from ->
                    IntStream.range(0, MARKS.length)
                        .anyMatch(mark -> addsUpFrom(from, mark, row, labelled)));
  }

  private boolean addsUpFrom(RunningSums from, int mark, LayoutRow row, boolean labelled) {
    for (int i = 0; i < columns.size(); i++) {
      if (row.kind(columns.get(i)) == CellKind.NUMBER) {
        NumberText number = CellKind.number(row.cell(columns.get(i)), MARKS[mark]);
        if (number == null) {
          return false;
        }
        double written = Double.parseDouble(number.plain());
        // Each rounded number may be off by half of its last digit.
        double rounding = (rows - from.rows + 1) / 2.0 / Math.pow(10, number.decimals());
        double room =
            1e-9 * (1 + Math.abs(written))
                + (labelled ? Math.min(rounding, Math.abs(written) * ROUNDING) : 0);
        if (Math.abs(sums[mark][i] - from.byMark[mark][i] - written) > room) {
          return false;
        }
      }
    }
    return true;
  }
}
