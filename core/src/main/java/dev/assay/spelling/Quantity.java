package dev.assay.spelling;

import dev.assay.engine.PackedType;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number as people write it, with whatever stands around it: {@code $1,200}, {@code 2,8}, {@code
 * 12.0 oz.}
 *
 * @param unit the currency before it and the text after it, or nothing
 * @param marks how its digits are grouped and its fraction is set off
 */
public record Quantity(BigDecimal number, String unit, Marks marks) {
  /** The punctuation inside a number. */
  public enum Marks {
    PLAIN,
    GROUPED,
    DECIMAL_COMMA
  }

  private static final String SIGN = "[-+−]?";
  private static final String CURRENCY = "(?:\\p{Sc} ?|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD) ?)?";

  /** Anything that may be a number. {@link NumberText} says whether it is. */
  private static final String DIGITS =
      "(?:\\d(?:[\\d.,"
          + NumberText.APOSTROPHES
          + NumberText.SPACES
          + "]{0,30}\\d)?|[.,]\\d{1,30})";

  private static final String GAP = "[" + NumberText.SPACES + "]?";
  private static final String UNIT = "(?:[\\p{L}%°\\p{Sc}][^\\d]{0,23})?";
  private static final Pattern WRITTEN =
      Pattern.compile("(%s)(%s)(%s)(%s)%s(%s)".formatted(SIGN, CURRENCY, SIGN, DIGITS, GAP, UNIT));

  /** A minus as accountants write it: (5) or 5-. */
  private static final Pattern NEGATIVE = Pattern.compile("^\\((.*)\\)$|^(.*\\d)-$");

  /** Reads a text with the point as its decimal mark, or failing that the comma. */
  public static Optional<Quantity> read(String text) {
    return read(text, List.of('.', ','));
  }

  public static Optional<Quantity> read(String text, char mark) {
    return read(text, List.of(mark));
  }

  private static Optional<Quantity> read(String text, List<Character> marks) {
    if (marks.get(0) == '.' && isBare(text)) {
      return Optional.of(new Quantity(new BigDecimal(text), "", Marks.PLAIN));
    }
    boolean mayBeNegative = text.endsWith(")") || text.endsWith("-");
    Matcher written =
        WRITTEN.matcher(mayBeNegative ? NEGATIVE.matcher(text).replaceFirst("-$1$2") : text);
    if (!written.matches()) {
      return Optional.empty();
    }
    for (char mark : marks) {
      NumberText number = NumberText.parse(written.group(4), mark);
      if (number != null) {
        boolean negative = !(written.group(1) + written.group(3)).replace("+", "").isEmpty();
        return Optional.of(
            new Quantity(
                negative ? number.value().negate() : number.value(),
                Cells.trim(Cells.trim(written.group(2)) + written.group(5)),
                mark == ','
                    ? Marks.DECIMAL_COMMA
                    : number.isGrouped() ? Marks.GROUPED : Marks.PLAIN));
      }
    }
    return Optional.empty();
  }

  /** Most numbers are a few digits, with at most a point among them, and need no pattern. */
  private static boolean isBare(String text) {
    int points = 0;
    for (int i = 0; i < text.length(); i++) {
      if (!Cells.isDigit(text.charAt(i))
          && (text.charAt(i) != '.' || points++ > 0 || i == text.length() - 1)) {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= PackedType.MOST_DIGITS;
  }

  /** Whether a text is one number with a decimal point and another with a comma, as $1,234 is. */
  public static boolean readsTwoWays(String text) {
    Optional<BigDecimal> point = read(text, '.').map(Quantity::number);
    Optional<BigDecimal> comma = read(text, ',').map(Quantity::number);
    return point.isPresent() && comma.isPresent() && point.get().compareTo(comma.get()) != 0;
  }

  /** Whether {@link #read(String)} reads a cell. Never NULL. */
  public static Expr matches(Expr cell) {
    return Sql.expr(
        "IFNULL(REGEXP_CONTAINS({0}, {1}), FALSE)",
        digits(cell),
        NumberSpelling.any(Type.FLOAT64, '.').pattern()
            + "|"
            + NumberSpelling.any(Type.FLOAT64, ',').pattern());
  }

  /** A cell's {@link #number}, or NULL if it has none that the type holds. */
  public static Expr number(Expr cell, Type type, char mark) {
    return Sql.expr(
        "IF(REGEXP_CONTAINS({0}, {1}), -1, 1) * {2}",
        signed(cell),
        "^(?:[-−]|\\+?" + CURRENCY + "[-−])",
        NumberSpelling.any(type, mark).convert(digits(cell)));
  }

  /** The {@link #unit} of a cell that {@link #matches}. */
  public static Expr unit(Expr cell) {
    return Sql.expr(
        "TRIM(CONCAT(TRIM(REGEXP_EXTRACT({0}, {1})), REGEXP_EXTRACT({0}, {2})))",
        signed(cell),
        "^" + SIGN + "(" + CURRENCY + ")",
        "^" + SIGN + CURRENCY + SIGN + DIGITS + GAP + "(" + UNIT + ")$");
  }

  private static Expr digits(Expr cell) {
    return Sql.expr(
        "REGEXP_EXTRACT({0}, {1})",
        signed(cell), "^" + SIGN + CURRENCY + SIGN + "(" + DIGITS + ")" + GAP + UNIT + "$");
  }

  private static Expr signed(Expr cell) {
    return Sql.expr("REGEXP_REPLACE({0}, {1}, r'-\\1\\2')", cell, NEGATIVE.pattern());
  }

  /** The values that are quantities, in their order. */
  public static Map<String, Quantity> readAll(Collection<String> values) {
    Map<String, Quantity> quantities = new LinkedHashMap<>();
    for (String value : values) {
      read(value).ifPresent(quantity -> quantities.put(value, quantity));
    }
    return quantities;
  }

  /** Whether two units are one, as far as spelling tells: oz, OZ. and ounce; not kg and km. */
  public static boolean isSameUnit(String first, String second) {
    String one = stem(first);
    String other = stem(second);
    String shorter = one.length() <= other.length() ? one : other;
    String longer = one.length() <= other.length() ? other : one;
    return one.equals(other)
        || (!shorter.isEmpty()
            && longer.length() >= Math.max(3, shorter.length() + 1)
            && longer.charAt(0) == shorter.charAt(0));
  }

  /** A unit without its case and ending. */
  public static String stem(String unit) {
    return unit.toLowerCase(Locale.ROOT).replaceAll("[. ].*", "");
  }
}
