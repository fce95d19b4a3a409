package dev.assay.source.layout;

import java.util.Collections;
import java.util.List;

/** Tells a first row of data from a header where no column holds numbers or dates. */
final class DataLikeness {
  private static final int LEAST_DIGITS = 3;
  private static final int ROWS_COMPARED = 40;

  private DataLikeness() {}

  /** Whether it has codes of the same shape as those below, or words that come again there. */
  static boolean isLikeRowsBelow(LayoutRow row, List<LayoutRow> all) {
    List<LayoutRow> below =
        all.stream()
            .filter(each -> !each.raw.cells().equals(row.raw.cells()))
            .limit(ROWS_COMPARED)
            .toList();
    int alike = 0;
    int recurring = 0;
    for (int column : row.columns().toArray()) {
      String cell = row.cell(column);
      List<String> cells =
          below.stream().map(each -> each.cell(column)).filter(each -> !each.isEmpty()).toList();
      recurring += Collections.frequency(cells, cell) > 1 ? 1 : 0;
      if (cells.size() > 1
          && isCode(cells.get(0))
          && cells.stream().map(DataLikeness::shape).distinct().count() == 1) {
        if (!shape(cell).equals(shape(cells.get(0)))) {
          return false;
        }
        alike++;
      }
    }
    return alike > 0 || (recurring > 0 && recurring * 3L >= row.columns().count());
  }

  private static boolean isCode(String cell) {
    return cell.chars().filter(Character::isDigit).count() >= LEAST_DIGITS;
  }

  private static String shape(String cell) {
    StringBuilder shape = new StringBuilder();
    cell.chars()
        .forEach(
            c -> shape.append(Character.isDigit(c) ? '9' : Character.isLetter(c) ? 'a' : (char) c));
    return shape.toString();
  }
}
