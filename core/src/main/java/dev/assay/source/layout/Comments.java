package dev.assay.source.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Recognises the lines that start with # or //, and are neither names nor rows. */
final class Comments {
  private Comments() {}

  /** The rows less their comments. A header or a value may start with # too. */
  static List<LayoutRow> withoutComments(List<LayoutRow> rows, Grid.Medium medium) {
    List<LayoutRow> plain = rows.stream().filter(row -> !row.startsAsComment()).toList();
    if (plain.size() == rows.size() || plain.isEmpty()) {
      return rows;
    }
    ColumnKinds kinds = ColumnKinds.of(plain);
    int width = LayoutRow.usual(plain, row -> row.raw.width());
    int leading = rows.indexOf(plain.get(0));
    LayoutRow firstWide =
        plain.stream().filter(row -> row.filled() > 1).findFirst().orElse(plain.get(0));
    int header = rows.indexOf(firstWide) - 1;
    List<LayoutRow> kept = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      LayoutRow row = rows.get(i);
      boolean comment =
          i < leading
              ? isRemark(row) && !(i == leading - 1 && mayBeHeader(row, plain.get(0), kinds))
              : isComment(row, kinds, medium == Grid.Medium.DELIMITED ? width : -1);
      boolean opensBlock = i == header || (row.followsBlank() && row.filled() > 2);
      if (!comment
          || (opensBlock
              && i + 1 < rows.size()
              && !rows.get(i + 1).startsAsComment()
              && mayBeHeader(row, rows.get(i + 1), kinds))) {
        kept.add(row);
      }
    }
    return kept;
  }

  private static boolean mayBeHeader(LayoutRow row, LayoutRow next, ColumnKinds kinds) {
    return row.raw.width() == next.raw.width()
        && row.filled() >= Math.max(2, next.filled())
        && !row.label().contains(": ")
        && (kinds.hasValues() ? !kinds.isNames(next) : !row.raw.text().contains(", "));
  }

  private static boolean isRemark(LayoutRow row) {
    return (row.label().equals("#")
            && (row.filled() == 1 || row.raw.cells().get(1).startsWith(" ")))
        || Stream.of("# ", "##", "// ").anyMatch(row.label()::startsWith);
  }

  /** {@code width} is that of a line of the table, or -1 where lines have none. */
  static boolean isComment(LayoutRow row, ColumnKinds kinds, int width) {
    if (!row.startsAsComment() || kinds.usualFill() < 2) {
      return false;
    }
    boolean otherWidth = width > 0 && row.raw.width() != width;
    if (isRemark(row)) {
      return otherWidth
          || !kinds.resemblesData(row)
          || (kinds.hasValues() && kinds.fitting(row) == 0);
    }
    return otherWidth && (row.raw.width() == 1 || kinds.holdsValues(0));
  }
}
