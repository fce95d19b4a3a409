package dev.assay.sql.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** CAST, of one value. */
public final class Conversions {
  private static final String SPACE = "[ \\t-\\r]*";
  private static final Pattern WHOLE =
      Pattern.compile(SPACE + "([-+]?)(?:0[xX]([0-9a-fA-F]+)|(\\d+))" + SPACE);
  private static final Pattern DECIMAL =
      Pattern.compile(SPACE + "([-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)" + SPACE);
  private static final Pattern LOOSE =
      Pattern.compile(
          SPACE
              + "([-+]?)"
              + SPACE
              + "((?:,*\\d[\\d,]*\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)"
              + SPACE
              + "([-+]?)"
              + SPACE);
  private static final Pattern NOT_FINITE =
      Pattern.compile("(?i)" + SPACE + "([-+]?)(inf|infinity|nan)" + SPACE);

  private static final ReadFormats<MomentModel> MOMENT_MODELS = new ReadFormats<>();
  private static final ReadFormats<NumberModel> NUMBER_MODELS = new ReadFormats<>();

  private Conversions() {}

  /** Converts between scalar types, or throws {@link ValueException}. */
  public static Object cast(Object value, Kind target) {
    try {
      return switch (target) {
        case STRING -> text(value);
        case BOOL -> value instanceof Long whole ? whole != 0 : bool(value.toString());
        case INT64 -> whole(value);
        case FLOAT64 ->
            value instanceof Number number
                ? Double.parseDouble(number.toString())
                : parseFloat((String) value);
        case NUMERIC -> numeric(decimal(value));
        case BIGNUMERIC -> rounded(decimal(value), 38, 39);
        case BYTES -> new Values.Bytes(((String) value).getBytes(UTF_8));
        case DATE, TIME, DATETIME, TIMESTAMP -> Moments.cast(value, target);
        case JSON -> JsonPaths.parse((String) value, false);
        case INTERVAL -> Intervals.parse((String) value);
        case GEOGRAPHY, ARRAY, STRUCT ->
            throw new ValueException(target + " values are not supported here.");
      };
    } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
      throw invalid(value, target);
    }
  }

  /** CAST with FORMAT. */
  static Object cast(Object value, Kind target, String format, ZoneId zone) {
    if (value instanceof String text) {
      return target == Kind.BYTES
          ? ByteStrings.decoded(text, format)
          : MOMENT_MODELS.of(format, target, MomentModel::new).parse(text, target, zone);
    } else if (value instanceof Values.Bytes bytes) {
      return ByteStrings.encoded(bytes.bytes(), format);
    }
    return value instanceof Number number
        ? NUMBER_MODELS.of(format, Kind.NUMERIC, (own, kind) -> new NumberModel(own)).format(number)
        : MOMENT_MODELS
            .of(format, Values.typeOf(value).kind(), MomentModel::new)
            .format(value, zone);
  }

  /** What PARSE_NUMERIC allows, as text that CAST reads: commas, and a sign on either side. */
  static String looseNumber(String text) {
    Matcher parts = LOOSE.matcher(text);
    if (!parts.matches() || (!parts.group(1).isEmpty() && !parts.group(3).isEmpty())) {
      throw invalid(text, Kind.NUMERIC);
    }
    return parts.group(1) + parts.group(3) + parts.group(2).replace(",", "");
  }

  /** A BIGNUMERIC as engines of 38 digits hold one that they cannot know beforehand. */
  static BigDecimal wideNumber(String text) {
    BigDecimal number = ((BigDecimal) cast(text, Kind.BIGNUMERIC)).stripTrailingZeros();
    if (number.scale() > 18 || number.precision() - number.scale() > 20) {
      throw new UnsupportedOperationException(
          "PARSE_BIGNUMERIC of more than 20 digits before the point, or 18 after it, works only on BigQuery.");
    }
    return number;
  }

  /** The text that CAST gives. */
  static String text(Object value) {
    if (value instanceof Double real) {
      return floatText(real);
    }
    if (value instanceof Instant instant) {
      return Moments.timestampText(instant, ZoneOffset.UTC);
    }
    if (value instanceof Values.Bytes bytes) {
      try {
        return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.bytes())).toString();
      } catch (CharacterCodingException e) {
        throw new ValueException("The bytes are not valid UTF-8.");
      }
    }
    return value instanceof LocalDateTime
        ? Values.text(value).replace('T', ' ')
        : Values.text(value);
  }

  static String floatText(double value) {
    String brief = Printf.general(value, 15);
    return !Double.isFinite(value) || Double.parseDouble(brief) == value
        ? brief
        : Printf.general(value, 17);
  }

  static double parseFloat(String text) {
    Matcher number = DECIMAL.matcher(text);
    if (number.matches()) {
      return Double.parseDouble(number.group(1));
    }
    Matcher word = NOT_FINITE.matcher(text);
    if (!word.matches()) {
      throw invalid(text, Kind.FLOAT64);
    }
    return word.group(2).equalsIgnoreCase("nan")
        ? Double.NaN
        : Double.parseDouble(word.group(1) + "Infinity");
  }

  static BigDecimal numeric(BigDecimal value) {
    return rounded(value, Type.NUMERIC_SCALE, Type.NUMERIC_WHOLE_DIGITS);
  }

  static ValueException invalid(Object value, Kind target) {
    return new ValueException("'" + Values.text(value) + "' is not a valid " + target + ".");
  }

  private static BigDecimal rounded(BigDecimal value, int scale, int wholeDigits) {
    long whole = (long) value.precision() - value.scale();
    if (value.signum() == 0 || whole < -scale) {
      return BigDecimal.ZERO;
    }
    BigDecimal result = whole > wholeDigits ? value : value.setScale(scale, RoundingMode.HALF_UP);
    if (whole > wholeDigits || result.precision() - scale > wholeDigits) {
      throw new ValueException(
          "The number is too large for "
              + (scale > Type.NUMERIC_SCALE ? "BIGNUMERIC." : "NUMERIC."));
    }
    return result;
  }

  private static boolean bool(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw invalid(text, Kind.BOOL);
    }
    return text.length() == 4;
  }

  private static long whole(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? 1 : 0;
    }
    if (!(value instanceof String text)) {
      return decimal(value).setScale(0, RoundingMode.HALF_UP).longValueExact();
    }
    Matcher matcher = WHOLE.matcher(text);
    if (!matcher.matches()) {
      throw invalid(text, Kind.INT64);
    }
    return matcher.group(2) == null
        ? Long.parseLong(matcher.group(1) + matcher.group(3))
        : Long.parseLong(matcher.group(1) + matcher.group(2), 16);
  }

  private static BigDecimal decimal(Object value) {
    if (value instanceof Number) {
      return value instanceof Double real ? new BigDecimal(real) : new BigDecimal(value.toString());
    }
    Matcher matcher = DECIMAL.matcher((String) value);
    if (!matcher.matches()) {
      throw invalid(value, Kind.NUMERIC);
    }
    return new BigDecimal(matcher.group(1));
  }
}
