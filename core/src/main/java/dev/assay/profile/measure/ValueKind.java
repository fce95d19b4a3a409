package dev.assay.profile.measure;

import static java.util.Objects.requireNonNullElseGet;

import com.google.common.base.CharMatcher;
import dev.assay.source.feed.Words;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Quantity;
import dev.assay.spelling.TemporalText;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The kind of a value: by its type where it has one, and otherwise by its pattern. */
public enum ValueKind {
  DATETIME,
  DATE,
  TIME,
  NUMBER,
  PERCENTAGE,
  CURRENCY,
  QUANTITY,
  TEXT,
  BOOLEAN,
  TIMESTAMP,
  INTERVAL,
  BYTES,
  GEOGRAPHY,
  JSON,
  ARRAY,
  STRUCT,
  NOT_FINITE,
  /** The main kind of a column with no value. */
  EMPTY;

  /** The patterns that may be of a kind other than text, for an engine to pick out. */
  static final String NOT_TEXT =
      "^(?:[^Aa9]*(?:[Aa]{3,9}[^Aa9]{0,2})?9[^Aa]*(?:[Aa]{1,9}[^Aa]*){0,3}|.*9:99.*)$";

  private static final int MOST_WORDS = 4;
  private static final int MOST_REMEMBERED = 2000;
  private static final Map<String, ValueKind> OF_PATTERN = new ConcurrentHashMap<>();

  /** A unit is short, and without a space before it has no capital: 3 kg or 3kg, but not 12B. */
  private static final Pattern UNIT = Pattern.compile(".*9(?:°A?|a{1,6}| [Aa]{1,6})[²³./a]{0,3}");

  public static ValueKind of(Type type) {
    if (type.isNumber()) {
      return NUMBER;
    }
    return type.is(Kind.STRING) ? TEXT : type.is(Kind.BOOL) ? BOOLEAN : valueOf(type.kind().name());
  }

  /** Holds for the UTF-8 of each pattern that {@link #NOT_TEXT} picks out, and for few others. */
  static boolean mayBeOtherThanText(byte[] pattern, int start, int length) {
    int end = start + length;
    int words = 0;
    boolean digits = false;
    boolean inWord = false;
    for (int i = start; i < end && words <= MOST_WORDS; i++) {
      boolean letter = (pattern[i] | 0x20) == 'a';
      words += letter && !inWord ? 1 : 0;
      digits |= pattern[i] == '9';
      inWord = letter;
    }
    return (digits && words <= MOST_WORDS) || Words.find(pattern, start, end, ':') < end;
  }

  public static ValueKind ofPattern(String pattern) {
    if (pattern.indexOf('9') < 0) {
      return TEXT;
    }
    // The columns of a table share most of their patterns.
    return OF_PATTERN.size() < MOST_REMEMBERED
        ? OF_PATTERN.computeIfAbsent(pattern, ValueKind::judge)
        : requireNonNullElseGet(OF_PATTERN.get(pattern), () -> judge(pattern));
  }

  private static ValueKind judge(String pattern) {
    // A pattern is of the kind that the grammar finds in a text made to match it.
    String bare = Cells.trim(pattern);
    String example = bare.replace('9', '1');
    TemporalText time = mayBeTime(example) ? TemporalText.parse(exampleOfTime(example)) : null;
    if (time != null && !example.matches("1+") && !time.likeVersion()) {
      return time.dateLayout().isEmpty() ? TIME : time.timeLayout().isEmpty() ? DATE : DATETIME;
    }
    return Quantity.read(example.replaceFirst("^([-(]?)AAA ", "$1USD "))
        .map(quantity -> ofUnit(quantity.unit(), bare))
        .orElse(TEXT);
  }

  /** Every date or time has a mark between its parts. */
  private static boolean mayBeTime(String example) {
    return !CharMatcher.anyOf("1Aa").matchesAllOf(example);
  }

  private static String exampleOfTime(String pattern) {
    return pattern
        .replaceFirst("(:11 ?)[Aa]{2}$", "$1PM")
        .replaceFirst("(?<=1)A(?=11?:)", "T")
        .replaceFirst("(?<=:.{2,18})A$", "Z")
        .replaceFirst("^([^:]*?)[Aa]{3,9}", "$1Jan");
  }

  private static ValueKind ofUnit(String unit, String pattern) {
    if (unit.isEmpty() || unit.equals("%")) {
      return unit.isEmpty() ? NUMBER : PERCENTAGE;
    }
    if (unit.matches("USD|\\p{Sc}")) {
      return CURRENCY;
    }
    return UNIT.matcher(pattern).matches() ? QUANTITY : TEXT;
  }

  /** The name in reports and JSON. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
