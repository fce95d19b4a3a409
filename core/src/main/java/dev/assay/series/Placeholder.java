package dev.assay.series;

import dev.assay.report.Json;
import dev.assay.report.Text;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** A number that a column holds in place of a reading, such as -9999. */
public record Placeholder(String column, double value) {
  private static final Pattern NINES = Pattern.compile("-?9{2,}(\\.9+)?|-?2147483647|65535|-32768");

  /** Whether a number is all nines, or the end of an integer type's range. */
  public static boolean isNines(double value) {
    return Double.isFinite(value) && NINES.matcher(text(value)).matches();
  }

  /** Whether a column's least or greatest number is one that loggers write. */
  static boolean isLikely(double end) {
    return end < 0 ? isNines(end) || end % 100 == 0 : end >= 999 && isNines(end);
  }

  /** Whether the nearest other number leaves clear space. A round one must also recur. */
  boolean standsApart(double nearest, long rows) {
    return (value < 0 ? nearest > value / 2 : nearest < value / 2) && (isNines(value) || rows >= 5);
  }

  Text describe() {
    return Text.format("{} in {}", Text.cell(column, text(value)), column);
  }

  Json json() {
    return Json.object().put("column", column).put("value", Text.cell(column, text(value)));
  }

  private static String text(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
