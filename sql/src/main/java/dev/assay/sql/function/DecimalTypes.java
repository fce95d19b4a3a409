package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import org.jspecify.annotations.Nullable;

/** The narrowest decimal type that holds a function's result exactly. */
public final class DecimalTypes {
  /** The most digits of a decimal on any engine but BigQuery. */
  public static final int WIDEST = 38;

  private DecimalTypes() {}

  /** The symbol of an arithmetic operator, or of its SAFE_ function. */
  public static String symbol(String name) {
    return switch (name) {
      case "SAFE_ADD" -> "+";
      case "SAFE_SUBTRACT" -> "-";
      case "SAFE_MULTIPLY" -> "*";
      case "SAFE_DIVIDE" -> "/";
      default -> name.replace("$", "");
    };
  }

  /** {@code second} is the second argument's value, if that is known. */
  public static Type result(String function, Type a, Type b, @Nullable Object second) {
    boolean big = a.is(Kind.BIGNUMERIC) || b.is(Kind.BIGNUMERIC);
    int scale = Math.max(a.scale(), b.scale());
    return switch (symbol(function)) {
      case "+", "-" -> sized(Math.max(whole(a), whole(b)) + 1, scale, big);
      case "*" ->
          sized(
              whole(a) + whole(b) + (a.scale() + b.scale() > Type.NUMERIC_SCALE ? 1 : 0),
              a.scale() + b.scale(),
              big);
      case "/" ->
          big ? Type.BIGNUMERIC : sized(whole(a) + b.scale() + 1, Type.NUMERIC_SCALE, false);
      case "DIV" -> sized(whole(a) + b.scale(), 0, big);
      case "MOD" -> sized(Math.max(whole(a), whole(b)), scale, big);
      case "SUM" ->
          big
              ? Type.bigNumeric(Math.max(WIDEST, a.precision()), a.scale())
              : sized(Type.NUMERIC_WHOLE_DIGITS, a.scale(), false);
      case "AVG", "PERCENTILE_CONT" ->
          big ? Type.BIGNUMERIC : sized(whole(a) + 1, Type.NUMERIC_SCALE, false);
      case "ROUND", "TRUNC" ->
          sized(
              whole(a) + 1,
              second instanceof Long digits
                  ? (int) Math.max(0, Math.min(digits, a.scale()))
                  : a.scale(),
              big);
      case "SQRT", "CBRT" ->
          big ? Type.BIGNUMERIC : sized(whole(a) / 2 + 1, Type.NUMERIC_SCALE, false);
      case "LN", "LOG10" -> big ? Type.BIGNUMERIC : sized(2, Type.NUMERIC_SCALE, false);
      case "EXP", "LOG", "POW", "POWER" -> big ? Type.BIGNUMERIC : Type.NUMERIC;
      default -> sized(whole(a) + 1, 0, big);
    };
  }

  /** The digits before the point. */
  public static int whole(Type type) {
    return type.precision() - type.scale();
  }

  private static Type sized(int whole, int scale, boolean big) {
    if (big) {
      return Type.bigNumeric(Math.min(76, whole + scale), Math.min(38, scale));
    }
    int kept = Math.min(scale, Type.NUMERIC_SCALE);
    return Type.numeric(Math.min(whole, Type.NUMERIC_WHOLE_DIGITS) + kept, kept);
  }
}
