package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a cell's text. A signed number is left as it is. */
public final class Formulas {
  private static final String START = "^(?:[\\t\\r]|[ \\n]*[=+@-])";
  private static final String HARMLESS = "^ *[+-][0-9.,]*$";
  private static final Pattern STARTS = Pattern.compile(START);
  private static final Pattern IS_HARMLESS = Pattern.compile(HARMLESS);

  private Formulas() {}

  public static String defuse(String text) {
    return STARTS.matcher(text).lookingAt() && !IS_HARMLESS.matcher(text).matches()
        ? "'" + text
        : text;
  }

  /** The text that {@link #defuse} was given. */
  static String restore(String text) {
    return text.startsWith("'") && defuse(text.substring(1)).equals(text)
        ? text.substring(1)
        : text;
  }

  static Expr defuse(Expr text) {
    return Sql.expr(
        "IF(REGEXP_CONTAINS({0}, {1}) AND NOT REGEXP_CONTAINS({0}, {2}), CONCAT(\"'\", {0}), {0})",
        text, START, HARMLESS);
  }
}
