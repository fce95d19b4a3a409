package dev.assay.source.layout;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a grid that are not blank, with a look ahead. */
final class RowCursor implements Closeable {
  private static final int HEAD_ROWS = 120;
  private static final int LONGEST_PREAMBLE = 2000;

  private final RawRows rows;
  private final Deque<LayoutRow> ahead = new ArrayDeque<>();
  private final BitSet blankWidths = new BitSet();
  private long blanks;
  private boolean ended;

  RowCursor(RawRows rows) {
    this.rows = rows;
  }

  @Nullable LayoutRow peek() throws IOException {
    return ahead.isEmpty() && !readOne() ? null : ahead.peek();
  }

  /** Takes the row that {@link #peek} gave. */
  LayoutRow take() {
    return ahead.remove();
  }

  /** The next few rows, which stay to be taken. */
  List<LayoutRow> peek(int count) throws IOException {
    while (ahead.size() < count && readOne()) {}
    List<LayoutRow> next = new ArrayList<>(count);
    for (Iterator<LayoutRow> each = ahead.iterator(); each.hasNext() && next.size() < count; ) {
      next.add(each.next());
    }
    return next;
  }

  /** Enough of the next rows to find a table in, however long the notes above it are. */
  List<LayoutRow> head() throws IOException {
    for (int count = HEAD_ROWS; ; count *= 2) {
      List<LayoutRow> head = peek(count);
      long notes =
          head.stream().takeWhile(row -> row.startsAsComment() || row.filled() == 1).count();
      if (head.size() < count || count - notes >= HEAD_ROWS / 2 || count >= LONGEST_PREAMBLE) {
        return head;
      }
    }
  }

  void expectWidth(int width) {
    rows.expectWidth(width);
  }

  /** The blank rows after the last one that is not, once the end is reached. */
  long trailingBlanks() {
    return blanks;
  }

  /** Whether each blank row so far was empty, or had just so many empty cells. */
  boolean blanksHaveWidth(int width) {
    return blankWidths.stream().allMatch(each -> each == width);
  }

  private boolean readOne() throws IOException {
    while (!ended) {
      RawRow row = rows.next();
      if (row == null) {
        ended = true;
      } else if (row.isBlank()) {
        blanks++;
        if (!row.text().isEmpty()) {
          blankWidths.set(row.width());
        }
      } else {
        ahead.add(new LayoutRow(row, blanks));
        blanks = 0;
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
