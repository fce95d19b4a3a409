package dev.assay.source.layout;

import java.util.List;

/** Finds the notes and the possible totals among a table's last rows. */
final class TableEnd {
  /** A total may have a mean or a balance below it. */
  private static final int LAST_ROWS = 3;

  private TableEnd() {}

  /** The index from which the last rows are all notes. */
  static int startOfNotes(List<LayoutRow> tail, TableLayout layout) {
    return Math.min(startOfSingleNotes(tail, layout), startOfAnnouncedNotes(tail, layout));
  }

  /** Notes that are each known as one. The first must be so by itself, or follow a break. */
  private static int startOfSingleNotes(List<LayoutRow> tail, TableLayout layout) {
    int start = tail.size();
    while (start > 0 && mayBeNote(tail.get(start - 1), layout)) {
      start--;
    }
    for (; start < tail.size(); start++) {
      LayoutRow row = tail.get(start);
      boolean afterTotal = start > 0 && TotalRows.isPlainlyLabelled(tail.get(start - 1));
      boolean heading = start < tail.size() - 1 && TableNotes.isHeading(row);
      if (isNote(row, layout, afterTotal || heading || (row.followsBlank() && !layout.spaced()))) {
        break;
      }
    }
    return start;
  }

  /** After a blank and a line such as "Footnotes:", all is notes, if nothing is like a row. */
  private static int startOfAnnouncedNotes(List<LayoutRow> tail, TableLayout layout) {
    int start = tail.size();
    for (int i = tail.size() - 1; i > 0 && isUnlikeData(tail.get(i), layout); i--) {
      LayoutRow row = tail.get(i);
      start =
          row.followsBlank() && (TableNotes.isHeading(row) || TableNotes.isNote(row.label()))
              ? i
              : start;
    }
    return start;
  }

  private static boolean isUnlikeData(LayoutRow row, TableLayout layout) {
    return layout.extent() > 1
        && row.raw.flaw() != RawRow.Flaw.OPEN_QUOTE
        && (!layout.kinds().resemblesData(row) || TableNotes.isSentence(row));
  }

  /** What looks like a total is added up instead, unless it plainly counts the rows. */
  private static boolean mayBeNote(LayoutRow row, TableLayout layout) {
    return isNote(row, layout, true)
        && (!TotalRows.isLabelled(row) || TableNotes.isNote(row.label()));
  }

  private static boolean isNote(LayoutRow row, TableLayout layout, boolean afterBreak) {
    return layout.isComment(row) || TableNotes.isFooter(row, layout, afterBreak);
  }

  static List<LayoutRow> possibleTotals(List<LayoutRow> rows, TableLayout layout) {
    List<LayoutRow> last = rows.subList(Math.max(0, rows.size() - LAST_ROWS), rows.size());
    return last.stream()
        .filter(
            row ->
                TotalRows.isLabelled(row)
                    || (row == last.get(last.size() - 1) && TotalRows.isBare(row, layout.kinds())))
        .toList();
  }
}
