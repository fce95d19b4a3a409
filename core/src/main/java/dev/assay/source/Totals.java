package dev.assay.source;

import java.io.IOException;
import java.util.List;

/**
 * Tells a row of totals from a row that only looks like one, such as the firm Total, by adding up.
 */
final class Totals {
  private static final int FEWEST_ROWS = 2;
  private static final double ROUNDING = 0.005;

  private Totals() {}

  /**
   * Whether some number of the record is the sum of its column. With a label, the sum may be
   * rounded, or hold subtotals too.
   */
  static boolean addUp(TextRecord total, Records rows) throws IOException {
    List<String> cells = total.cells();
    double[][] sums = new double[cells.size()][2];
    long count = 0;
    for (TextRecord row = rows.next(); row != null; row = rows.next(), count++) {
      List<String> own = row.cells();
      for (int i = 0; i < Math.min(own.size(), cells.size()); i++) {
        if (Layout.isValue(cells.get(i))) {
          sums[i][0] += number(own.get(i), '.');
          sums[i][1] += number(own.get(i), ',');
        }
      }
    }
    boolean labelled = cells.stream().anyMatch(cell -> !cell.isBlank() && !Layout.isValue(cell));
    for (int i = 0; count >= FEWEST_ROWS && i < cells.size(); i++) {
      for (int way = 0; way < 2; way++) {
        double written = number(cells.get(i), way == 0 ? '.' : ',');
        double room = Math.abs(written) * (labelled ? ROUNDING : 1e-9);
        if (written != 0
            && (Math.abs(sums[i][way] - written) <= room
                || (labelled && Math.abs(sums[i][way] / 2 - written) <= room))) {
          return true;
        }
      }
    }
    return false;
  }

  private static double number(String cell, char mark) {
    String digits =
        Layout.isValue(cell) ? cell.replaceAll("[^-\\d" + mark + "]", "").replace(',', '.') : "";
    return digits.matches("-?\\d*\\.?\\d+") ? Double.parseDouble(digits) : 0;
  }
}
