package dev.assay.sql.parse;

import java.util.Locale;
import java.util.Set;

/** The words that need backticks to be names. */
public final class Keywords {
  private static final Set<String> RESERVED =
      Set.of(
"""
ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS CREATE
CROSS CUBE CURRENT DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXISTS
EXTRACT FALSE FETCH FOLLOWING FOR FROM FULL GROUP GROUPING GROUPS HASH HAVING IF IGNORE IN
INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT LOOKUP MERGE NATURAL NEW NO NOT
NULL NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO QUALIFY RANGE RECURSIVE RESPECT
RIGHT ROLLUP ROWS SELECT SET SOME STRUCT TABLESAMPLE THEN TO TREAT TRUE UNBOUNDED UNION UNNEST
USING WHEN WHERE WINDOW WITH WITHIN"""
              .replace('\n', ' ')
              .split(" "));

  private Keywords() {}

  static boolean isReserved(String word) {
    return RESERVED.contains(word.toUpperCase(Locale.ROOT));
  }

  /** Whether a name can be written without backticks. */
  public static boolean isPlainName(String name) {
    boolean plain = !name.isEmpty() && !Lexer.isDigit(name.charAt(0)) && !isReserved(name);
    for (int i = 0; plain && i < name.length(); i++) {
      plain = Lexer.isWordPart(name.charAt(i));
    }
    return plain;
  }
}
