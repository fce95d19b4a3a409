package dev.assay.source.sheet;

import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Writes Excel's numbers as text. One whose format shows a date or time becomes that. */
final class ExcelNumbers {
  private static final int FIRST_DAY = -693_593;
  private static final int LAST_DAY = 2_958_465;
  private static final long MILLIS_A_DAY = 86_400_000;

  /** Words and padding that a format only displays, such as "CHF" and _-. */
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[\\$[^\\]]*\\]");

  /** What the library does not expect in a date: a zone without quotes, a weekday or an era. */
  private static final Pattern BESIDE_DATES =
      Pattern.compile("(?i)[()']|am?/pm?|utc|gmt|z\\b|aaaa?|\\b(g+e+|bb(bb)?)\\b");

  private static final Pattern ELAPSED = Pattern.compile("(?i)\\[[hms]+\\]");

  private final boolean from1904;
  private final Map<Integer, Boolean> dateFormats = new HashMap<>();

  private boolean fractions;

  ExcelNumbers(boolean from1904) {
    this.from1904 = from1904;
  }

  /**
   * {@code stored} is the number as the file has it, and {@code code} is null for a built-in
   * format.
   */
  String text(String stored, int format, @Nullable String code) {
    boolean date =
        (format != 0 || code != null)
            && dateFormats.computeIfAbsent(format, id -> showsDate(id, code));
    String text = date ? moment(stored) : plain(stored);
    fractions |= !date && text.indexOf('.') >= 0;
    return text;
  }

  String text(double value, int format, @Nullable String code) {
    return Double.isFinite(value)
        ? text(Double.toString(value), format, code)
        : String.valueOf(value);
  }

  /** Some programs store NaN, or text, as a number. */
  static boolean isNumber(String stored) {
    for (int i = 0; i < stored.length(); i++) {
      char each = stored.charAt(i);
      if ((each < '0' || each > '9') && ".-+eE ".indexOf(each) < 0) {
        return false;
      }
    }
    return !stored.isBlank();
  }

  DayZero dayZero() {
    return from1904 ? DayZero.IN_1904 : DayZero.IN_1899;
  }

  boolean hasWrittenFractions() {
    return fractions;
  }

  private static String plain(String stored) {
    boolean whole = stored.length() < 16;
    for (int i = 0; whole && i < stored.length(); i++) {
      whole = Character.isDigit(stored.charAt(i));
    }
    if (whole) {
      return stored;
    }
    BigDecimal number = new BigDecimal(stored).stripTrailingZeros();
    return number.scale() <= 0 && number.scale() > -30
        ? number.toPlainString()
        : Values.text(number.doubleValue());
  }

  private static boolean showsDate(int id, @Nullable String code) {
    if (code == null && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58))) {
      // East Asian editions have dates here, which the library leaves unnamed.
      return true;
    }
    String format = code == null ? BuiltinFormats.getBuiltinFormat(id) : code;
    return format != null
        && !ELAPSED.matcher(format).find()
        && DateUtil.isADateFormat(
            -1,
            BESIDE_DATES.matcher(LITERALS.matcher(format).replaceAll("")).replaceAll(" ").strip());
  }

  private String moment(String stored) {
    double days = Double.parseDouble(stored);
    if (!from1904 && days < 0 && days >= FIRST_DAY && days == Math.rint(days)) {
      // Excel shows no day before 1900, but other programs write them.
      return LocalDate.of(1899, 12, 30).plusDays((long) days).toString();
    }
    if (days < 0 || days > LAST_DAY) {
      return plain(stored);
    }
    // Excel counts a 29 February 1900, which never was.
    LocalDate origin =
        from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < 60 ? 31 : 30);
    LocalDateTime moment =
        origin.atStartOfDay().plus(Math.round(days * MILLIS_A_DAY), ChronoUnit.MILLIS);
    return days < 1 ? Values.text(moment.toLocalTime()) : text(moment);
  }

  /** A date that is stored as ISO 8601, written as the others are. */
  static String iso(String stored) {
    try {
      return text(LocalDateTime.parse(stored.replaceFirst("Z$", "")));
    } catch (DateTimeParseException dateOrTimeAlone) {
      return stored;
    }
  }

  private static String text(LocalDateTime moment) {
    return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
        ? moment.toLocalDate().toString()
        : Values.text(moment).replace('T', ' ');
  }
}
