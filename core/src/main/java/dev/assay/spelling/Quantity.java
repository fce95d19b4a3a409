package dev.assay.spelling;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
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

  private static final Pattern WRITTEN =
      Pattern.compile(
          "([-+]?)(\\p{Sc} ?|(?:USD|EUR|GBP|CHF|JPY|CAD|AUD) ?)?([-+]?)"
              + "(\\d(?:[\\d.,' \u00a0]{0,30}\\d)?|\\.\\d+) ?([\\p{L}%°\\p{Sc}][^\\d]{0,23})?");
  private static final Pattern PLAIN = Pattern.compile("\\d*\\.?\\d+");
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}([,' \u00a0]\\d{3})+(\\.\\d+)?");
  private static final Pattern DECIMAL_COMMA =
      Pattern.compile("(\\d+|[1-9]\\d{0,2}([. \u00a0]\\d{3})+),\\d+");

  public static Optional<Quantity> read(String text) {
    Matcher written = WRITTEN.matcher(text);
    if (!written.matches()) {
      return Optional.empty();
    }
    String digits = written.group(4);
    Marks marks;
    if (PLAIN.matcher(digits).matches()) {
      marks = Marks.PLAIN;
    } else if (GROUPED.matcher(digits).matches()) {
      marks = Marks.GROUPED;
      digits = digits.replaceAll("[^\\d.]", "");
    } else if (DECIMAL_COMMA.matcher(digits).matches()) {
      marks = Marks.DECIMAL_COMMA;
      digits = digits.replaceAll("[^\\d,]", "").replace(',', '.');
    } else {
      return Optional.empty();
    }
    BigDecimal number = new BigDecimal(digits);
    boolean negative = written.group(1).equals("-") || written.group(3).equals("-");
    String unit =
        Objects.toString(written.group(2), "").strip() + Objects.toString(written.group(5), "");
    return Optional.of(new Quantity(negative ? number.negate() : number, unit.strip(), marks));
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
