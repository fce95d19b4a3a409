package dev.assay.report;

import dev.assay.report.TableColumn.Fit;
import java.util.ArrayList;
import java.util.List;

/**
 * Fits a table to a width: it narrows text columns, then leaves out optional ones, and last of all
 * continues the remaining columns in further panels below.
 */
final class ColumnWidths {
  private static final int GAP = 2;
  private static final int NARROWEST = 14;

  private final List<TableColumn> columns;
  private final List<List<Text>> rows = new ArrayList<>();
  private final int[] natural;
  private final int width;

  ColumnWidths(Block.Table table, int width) {
    this.columns = table.columns();
    this.width = width;
    this.natural = new int[columns.size()];
    rows.add(columns.stream().map(c -> Lines.single(Text.of(Tone.MUTED, c.title()))).toList());
    table.rows().forEach(row -> rows.add(row.stream().map(Lines::single).toList()));
    for (List<Text> row : rows) {
      for (int i = 0; i < natural.length; i++) {
        natural[i] = Math.max(natural[i], Lines.width(row.get(i)));
      }
    }
  }

  List<Text> lines() {
    List<Text> lines = new ArrayList<>();
    List<Integer> panel = new ArrayList<>();
    for (int column : keptColumns()) {
      panel.add(column);
      if (panel.size() > 1 && leastWidth(panel) > width) {
        panel.remove(panel.size() - 1);
        draw(panel, lines);
        lines.add(Text.EMPTY);
        // The first column names the rows, so each panel repeats it where there is room.
        panel = new ArrayList<>(List.of(0, column));
        if (leastWidth(panel) > width) {
          panel.remove(0);
        }
      }
    }
    draw(panel, lines);
    return lines;
  }

  private List<Integer> keptColumns() {
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      kept.add(i);
    }
    while (leastWidth(kept) > width) {
      int first = 0;
      for (int i = 0; i < kept.size(); i++) {
        if (columns.get(kept.get(i)).dropOrder() > columns.get(kept.get(first)).dropOrder()) {
          first = i;
        }
      }
      if (columns.get(kept.get(first)).dropOrder() <= 0) {
        break;
      }
      kept.remove(first);
    }
    return kept;
  }

  private int least(int column) {
    Fit fit = columns.get(column).fit();
    boolean yields = fit == Fit.WRAP || fit == Fit.CUT;
    return yields ? Math.min(natural[column], Math.min(NARROWEST, width)) : natural[column];
  }

  private int leastWidth(List<Integer> panel) {
    int total = -GAP;
    for (int column : panel) {
      total += least(column) + GAP;
    }
    return total;
  }

  /** Shares the spare width evenly among the columns that want more. */
  private int[] widths(List<Integer> panel) {
    int[] widths = new int[natural.length];
    panel.forEach(column -> widths[column] = least(column));
    int spare = width - leastWidth(panel);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (int column : panel) {
        if (spare > 0 && widths[column] < natural[column]) {
          widths[column]++;
          spare--;
          grew = true;
        }
      }
    }
    return widths;
  }

  private void draw(List<Integer> panel, List<Text> lines) {
    int[] widths = widths(panel);
    drawRow(rows.get(0), panel, widths, lines);
    List<String> rules = panel.stream().map(column -> "─".repeat(widths[column])).toList();
    lines.add(Text.of(Tone.MUTED, String.join(" ".repeat(GAP), rules)));
    rows.subList(1, rows.size()).forEach(row -> drawRow(row, panel, widths, lines));
  }

  private void drawRow(List<Text> row, List<Integer> panel, int[] widths, List<Text> lines) {
    List<List<Text>> cells = new ArrayList<>();
    int height = 1;
    for (int column : panel) {
      List<Text> cell =
          columns.get(column).fit() == Fit.WRAP
              ? Lines.wrap(row.get(column), widths[column])
              : List.of(Lines.cut(row.get(column), widths[column]));
      height = Math.max(height, cell.size());
      cells.add(cell);
    }
    for (int line = 0; line < height; line++) {
      List<Text.Span> spans = new ArrayList<>();
      int owed = 0;
      for (int i = 0; i < panel.size(); i++) {
        Text part = line < cells.get(i).size() ? cells.get(i).get(line) : Text.EMPTY;
        int padding = Math.max(0, widths[panel.get(i)] - Lines.width(part));
        boolean right = columns.get(panel.get(i)).fit() == Fit.NUMBER;
        owed += right ? padding : 0;
        if (!part.isEmpty()) {
          spans.add(new Text.Span(Tone.PLAIN, " ".repeat(owed)));
          spans.addAll(part.spans());
          owed = 0;
        }
        owed += (right ? 0 : padding) + GAP;
      }
      lines.add(new Text(spans));
    }
  }
}
