package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;

/** What counts as space around a cell, in Java as in GoogleSQL's TRIM. */
public final class Cells {
  private Cells() {}

  public static String trim(String cell) {
    int start = 0;
    int end = cell.length();
    while (start < end && isSpace(cell.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(cell.charAt(end - 1))) {
      end--;
    }
    return cell.substring(start, end);
  }

  /** Whether a cell is NULL, empty or only spaces. */
  public static Expr isBlank(Expr cell) {
    return Sql.expr("{0} IS NULL OR TRIM({0}) = ''", cell);
  }

  /** Whether some UTF-8 may start or end with a space. */
  public static boolean mayBePadded(byte[] cell, int start, int length) {
    int last = start + length - 1;
    while (last > start && (cell[last] & 0xc0) == 0x80) {
      last--;
    }
    return length > 0 && (mayLeadSpace(cell[start] & 0xff) || mayLeadSpace(cell[last] & 0xff));
  }

  private static boolean mayLeadSpace(int lead) {
    return lead <= ' ' || lead == 0xc2 || (lead >= 0xe1 && lead <= 0xe3);
  }

  /** One CASE, since each further level makes the engine copy the column. */
  static Expr tidyOr(Expr cell, Expr isTidy, Expr tidyValue, Expr otherwise) {
    return Sql.expr(
        "CASE WHEN {1} THEN {2} WHEN {0} IS NULL THEN NULL ELSE {3} END",
        cell, isTidy, tidyValue, otherwise);
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isSpace(char c) {
    return c < 0x80 ? c == ' ' || (c >= '\t' && c <= '\r') : c == 0x85 || Character.isSpaceChar(c);
  }
}
