package dev.assay.source.layout;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Recognises a last row of a header that names only the columns of labels. */
final class LabelHeadings {
  private final TableStart start;
  private final List<LayoutRow> rows;
  private final ColumnKinds kinds;

  LabelHeadings(TableStart start) {
    this.start = start;
    rows = start.rows();
    kinds = start.kinds();
  }

  /** Judges a row that has cells only over the labels, and over columns that have no name yet. */
  boolean isOne(List<LayoutRow> above, int index, IntPredicate unnamed) {
    return (above.size() > 1 && namesTheIndex(rows.get(index), rows.get(index + 1), unnamed))
        || headsTheLabels(above, index);
  }

  /** Whether its one cell is all that an unnamed column has. */
  boolean namesEmptyColumn(LayoutRow row, IntPredicate unnamed) {
    return row.filled() == 1
        && kinds.lacksLabel(row)
        && unnamed.test(row.first())
        && !row.hasValues()
        && !kinds.isUsuallyFilled(row.first())
        && rows.stream().filter(each -> each.has(row.first())).count() == 1;
  }

  /** Below several levels, pandas writes a row that names just the columns of labels. */
  private boolean namesTheIndex(LayoutRow row, LayoutRow next, IntPredicate unnamed) {
    return start.delimited()
        && !start.hasOtherWidth(row)
        && start.isData(next)
        && !row.hasValues()
        && (row.columns().allMatch(unnamed) || (kinds.isNames(row) && !row.label().contains(" ")));
  }

  /**
   * Whether a label alone says what the rows are, below several rows of names or the periods of a
   * titled table. A section's heading would not be the only one.
   */
  private boolean headsTheLabels(List<LayoutRow> above, int index) {
    LayoutRow row = rows.get(index);
    LayoutRow last = above.get(above.size() - 1);
    boolean crossed =
        above.stream().noneMatch(level -> level.has(row.first()))
            || last.listsYears()
            || last.label().equals(row.label());
    List<LayoutRow> below = rows.subList(index + 1, rows.size());
    // Eurostat marks the row so.
    return row.label().matches(".* \\((Labels|Codes)\\)")
        || ((above.size() > 1 || (start.isTitled(above.get(0)) && crossed))
            && !row.hasValues()
            && row.label().chars().anyMatch(Character::isLetter)
            && TableNotes.words(row) <= 3
            && start.isData(below.get(0))
            && IntStream.range(1, below.size())
                .noneMatch(
                    i -> isOtherHeading(below.get(i - 1), row) && start.isData(below.get(i))));
  }

  private boolean isOtherHeading(LayoutRow row, LayoutRow first) {
    return kinds.fitting(row) == 0
        && !kinds.resemblesData(row)
        && !row.label().equals(first.label());
  }
}
