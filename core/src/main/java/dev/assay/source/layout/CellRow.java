package dev.assay.source.layout;

import java.util.List;

/** A row that comes already split into cells. */
public record CellRow(
    long line,
    List<String> cells,
    List<ColumnRange> spans,
    long mergedFrom,
    List<Integer> inherited)
    implements RawRow {
  public CellRow {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isEmpty()) {
      width--;
    }
    cells = cells.subList(0, width);
  }

  public CellRow(long line, List<String> cells) {
    this(line, cells, List.of(), line, List.of());
  }

  @Override
  public int width() {
    return cells.size();
  }

  @Override
  public boolean isTrimmed() {
    return true;
  }

  @Override
  public String text() {
    return Punctuation.STANDARD.join(cells);
  }

  @Override
  public boolean isBlank() {
    for (String cell : cells) {
      if (!cell.isBlank()) {
        return false;
      }
    }
    return true;
  }
}
