package dev.assay.spelling;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.PackedType;
import dev.assay.spelling.DigitShape.Run;
import dev.assay.sql.type.Type;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.regex.Pattern;

/**
 * Reads all cells of one {@link DigitShape} by arithmetic, once their spelling has read one of
 * them. A reader gives what the spelling would, as its {@link PackedType} has it, or else {@link
 * PackedType#NONE}, which leaves the cell to the spelling. It is for one thread.
 */
public final class DigitReaders {
  public static final LongUnaryOperator NO_READER = digits -> PackedType.NONE;

  private static final Pattern FIELD = Pattern.compile("%(?:E\\*)?([YymdHIMS])");

  private DigitReaders() {}

  public static LongUnaryOperator of(Spelling spelling, DigitShape shape) {
    if (spelling.read(shape.example()).isEmpty()) {
      return NO_READER;
    } else if (spelling instanceof NumberSpelling numbers) {
      return ofNumbers(numbers, shape);
    }
    return spelling instanceof TemporalSpelling times ? ofTimes(times, shape) : NO_READER;
  }

  private static LongUnaryOperator ofNumbers(NumberSpelling spelling, DigitShape shape) {
    NumberText example =
        requireNonNull(NumberText.parse(Cells.trim(shape.example()), spelling.mark()));
    int count = shape.runs().stream().mapToInt(Run::length).sum();
    boolean floating = spelling.form() == NumberSpelling.Form.FLOAT;
    int padding = floating ? 0 : spelling.scale() - example.decimals();
    if (example.hasExponent()
        || count + padding > (floating ? NumberText.FLOAT_DIGITS : PackedType.MOST_DIGITS)) {
      return NO_READER;
    }
    // Less than this has a leading zero.
    long least = example.digits() > 1 ? DigitShape.power(count - 1) : 0;
    long sign = example.value().signum();
    if (floating) {
      double unit = (double) (sign * DigitShape.power(example.decimals()));
      return digits -> digits < least ? PackedType.NONE : PackedType.packFloat(digits / unit);
    }
    long unit = sign * DigitShape.power(padding);
    return digits -> digits < least ? PackedType.NONE : digits * unit;
  }

  private static LongUnaryOperator ofTimes(TemporalSpelling spelling, DigitShape shape) {
    TemporalText example = requireNonNull(TemporalText.parse(Cells.trim(shape.example())));
    String format = example.layout().dateFormat(spelling.order()) + example.timeLayout();
    boolean fraction = !example.time().equals(example.time().withNano(0));
    String fields =
        FIELD.matcher(format).results().map(field -> field.group(1)).collect(joining())
            + (fraction ? "f" : "");
    List<Run> runs = shape.runs();
    if (!isAsWritten(example.layout().naturalType(), spelling)
        || runs.size() < fields.length()
        || fields.contains("y")) {
      return NO_READER;
    }
    // What is left is an offset: its hours and minutes, or both in one run.
    String offset = runs.get(runs.size() - 1).length() == 4 ? "Z" : "zx";
    return new TimeReader(
        example, fields + offset.substring(0, runs.size() - fields.length()), runs);
  }

  /** Whether a time that is written as one type has the same microseconds as the spelling's. */
  private static boolean isAsWritten(Type natural, TemporalSpelling spelling) {
    Type type = spelling.type();
    boolean civil = natural.equals(Type.DATE) || natural.equals(Type.DATETIME);
    return natural.equals(type)
        || (civil && type.equals(Type.DATETIME))
        || (civil && type.equals(Type.TIMESTAMP) && spelling.zone().equals(ZoneOffset.UTC));
  }

  /** The example gives what is not written in digits: a month's name, PM, an offset's sign. */
  private static final class TimeReader implements LongUnaryOperator {
    private final char[] fields;
    private final Run[] runs;

    /** The number of each field, by its letter. */
    private final int[] numbers = new int['z' + 1];

    private final int[] knownMonths = new int[128];
    private final long[] firstDays = new long[128];
    private final long fractionUnit;

    /** For a clock of twelve hours, the hour at which its half of the day begins; otherwise -1. */
    private final int half;

    private final int offsetSign;

    TimeReader(TemporalText example, String fields, List<Run> runs) {
      this.fields = fields.replace('I', 'H').toCharArray();
      this.runs = runs.toArray(Run[]::new);
      numbers['Y'] = 1970;
      numbers['m'] = example.dateLayout().isEmpty() ? 1 : example.second();
      numbers['d'] = 1;
      int fraction = fields.indexOf('f');
      fractionUnit = fraction < 0 ? 0 : DigitShape.power(6 - runs.get(fraction).length());
      half = fields.contains("I") ? example.time().getHour() / 12 * 12 : -1;
      offsetSign = example.offset() == null || example.offset().getTotalSeconds() >= 0 ? 1 : -1;
    }

    @Override
    public long applyAsLong(long digits) {
      for (int i = runs.length - 1; i >= 0; i--) {
        long limit = runs[i].limit();
        // Dividing an int is several times cheaper.
        long rest = digits == (int) digits ? (int) digits / (int) limit : digits / limit;
        numbers[fields[i]] = (int) (runs[i].fixed() + digits - rest * limit);
        digits = rest;
      }
      int years = numbers['Y'];
      int months = numbers['m'];
      int days = numbers['d'];
      int hours = numbers['H'];
      int minutes = numbers['M'];
      int seconds = numbers['S'];
      int aheadHours = numbers['z'] + numbers['Z'] / 100;
      int aheadMinutes = numbers['x'] + numbers['Z'] % 100;
      if (half >= 0) {
        hours = hours >= 1 && hours <= 12 ? hours % 12 + half : 24;
      }
      if (years == 0
          || months < 1
          || months > 12
          || days < 1
          || (days > 28 && days > Month.of(months).length(Year.isLeap(years)))
          || hours > 23
          || Math.max(aheadMinutes, Math.max(minutes, seconds)) > 59
          || aheadHours > 14) {
        return PackedType.NONE;
      }
      long clock = hours * 60L + minutes - offsetSign * (aheadHours * 60L + aheadMinutes);
      long whole = ((firstDay(years, months) + days - 1) * 1440 + clock) * 60 + seconds;
      return whole * 1_000_000 + numbers['f'] * fractionUnit;
    }

    private long firstDay(int year, int month) {
      int slot = (year * 12 + month) & (knownMonths.length - 1);
      if (knownMonths[slot] != year * 12 + month) {
        knownMonths[slot] = year * 12 + month;
        firstDays[slot] = LocalDate.of(year, month, 1).toEpochDay();
      }
      return firstDays[slot];
    }
  }
}
