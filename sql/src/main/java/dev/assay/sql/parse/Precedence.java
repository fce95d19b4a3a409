package dev.assay.sql.parse;

/** How tightly operators bind; higher is tighter. */
public final class Precedence {
  public static final int COMPARISON = 4;
  public static final int UNARY = 11;

  private Precedence() {}

  /** The level of a binary operator, or 0 for anything else. */
  public static int of(String symbol) {
    return switch (symbol) {
      case "OR" -> 1;
      case "AND" -> 2;
      case "=", "!=", "<>", "<", "<=", ">", ">=", "LIKE" -> COMPARISON;
      case "|" -> 5;
      case "^" -> 6;
      case "&" -> 7;
      case "<<", ">>" -> 8;
      case "+", "-" -> 9;
      case "*", "/", "||" -> 10;
      default -> 0;
    };
  }
}
