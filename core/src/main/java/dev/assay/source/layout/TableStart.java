package dev.assay.source.layout;

import java.util.List;

/**
 * The first rows of one table, and what most of them are like.
 *
 * @param usualWidth the commonest number of cells in a row
 * @param delimited whether a row's number of cells says anything about it
 */
record TableStart(List<LayoutRow> rows, ColumnKinds kinds, int usualWidth, boolean delimited) {
  static TableStart of(List<LayoutRow> rows, Grid.Medium medium) {
    int usualWidth =
        LayoutRow.usual(
            rows.stream().filter(row -> row.filled() > 1).toList(), row -> row.raw.width());
    return new TableStart(rows, ColumnKinds.of(rows), usualWidth, medium == Grid.Medium.DELIMITED);
  }

  /** Whether a row has words over the values, or a series of numbers that the rows do not have. */
  boolean isNames(LayoutRow row) {
    return kinds.isNames(row)
        || (kinds.isSeries(row) && !kinds.isSeries(rows.get(rows.size() - 1)));
  }

  boolean isData(LayoutRow row) {
    return (kinds.fitting(row) > 0 || !kinds.hasValues())
        && kinds.resemblesData(row)
        && !isNames(row);
  }

  /** Whether every row reads as "Account:,1234" does, as in an export that found no entries. */
  boolean isOnlyDetails() {
    return rows.size() > 2
        && rows.stream().allMatch(row -> row.label().endsWith(":"))
        && rows.stream().filter(row -> row.filled() > 1 && row.isLabelled()).count() * 2
            > rows.size();
  }

  /** Whether anything stands above the first row of a header. */
  boolean isTitled(LayoutRow top) {
    return top != rows.get(0) || top.followsBlank();
  }

  boolean hasOtherWidth(LayoutRow row) {
    return delimited && row.raw.width() != usualWidth;
  }

  /** The number of different texts that a row has over the values. */
  long differentNames(LayoutRow row) {
    return row.columns().filter(kinds::holdsValues).mapToObj(row::cell).distinct().count();
  }
}
