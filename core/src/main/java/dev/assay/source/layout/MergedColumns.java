package dev.assay.source.layout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Report writers lay a table over a fine grid, so each cell is merged across several columns, and a
 * name seldom starts just where its values do.
 */
final class MergedColumns {
  private MergedColumns() {}

  /** The names, each above its values, and without those that a merge has spread over nothing. */
  static List<String> aligned(List<String> names, List<LayoutRow> levels, List<LayoutRow> body) {
    if (body.isEmpty() || levels.stream().allMatch(level -> level.raw.spans().isEmpty())) {
      return names;
    }
    BitSet filled = new BitSet();
    body.forEach(row -> IntStream.range(0, row.extent()).filter(row::has).forEach(filled::set));
    List<String> spread = spread(names, levels.get(levels.size() - 1), filled);
    List<String> aligned = new ArrayList<>(spread);
    LayoutRow fullest = body.stream().max(Comparator.comparingInt(LayoutRow::filled)).orElseThrow();
    for (RawRow.ColumnRange span : fullest.raw.spans()) {
      if (span.first() < spread.size() && filled.get(span.first() + 1, span.last() + 1).isEmpty()) {
        aligned.set(span.first(), fullestName(spread, span));
      }
    }
    for (int column = 0; column < spread.size(); column++) {
      if (!filled.get(column) && !hasOwnName(column, levels, filled, fullest)) {
        aligned.set(column, "");
      }
    }
    return aligned;
  }

  /** A name that is merged from an empty column names the nameless ones below the rest of it. */
  private static List<String> spread(List<String> names, LayoutRow lowest, BitSet filled) {
    List<String> spread = new ArrayList<>(names);
    for (RawRow.ColumnRange span : lowest.raw.spans()) {
      if (lowest.has(span.first()) && !filled.get(span.first())) {
        spread.addAll(
            Collections.nCopies(
                Math.max(0, Math.min(span.last() + 1, filled.length()) - spread.size()), ""));
        IntStream.range(span.first(), Math.min(span.last() + 1, spread.size()))
            .filter(column -> spread.get(column).isBlank())
            .forEach(column -> spread.set(column, names.get(span.first())));
      }
    }
    return spread;
  }

  private static String fullestName(List<String> names, RawRow.ColumnRange span) {
    return names.subList(span.first(), Math.min(names.size(), span.last() + 1)).stream()
        .max(Comparator.comparingInt(String::length))
        .orElseThrow();
  }

  /** Whether an empty column has a cell in the header that stands above no other's values. */
  private static boolean hasOwnName(
      int column, List<LayoutRow> levels, BitSet filled, LayoutRow row) {
    int first = spanAt(row, column).first();
    return (first == column || !filled.get(first))
        && levels.stream()
            .filter(level -> level.has(column))
            .anyMatch(level -> filled.get(column, spanAt(level, column).last() + 1).isEmpty());
  }

  private static RawRow.ColumnRange spanAt(LayoutRow row, int column) {
    return row.raw.spans().stream()
        .filter(span -> span.first() <= column && column <= span.last())
        .findFirst()
        .orElse(new RawRow.ColumnRange(column, column));
  }
}
