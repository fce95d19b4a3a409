package dev.assay.sql.dialect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.function.CallException;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Date and time arithmetic, done on microseconds so that every engine agrees. */
public final class DateBodies {
  /** From Monday 0001-01-01 to 1970, which keeps every count positive. */
  private static final long SINCE_YEAR_ONE = 62_135_596_800_000_000L;

  private static final long DAY = 86_400_000_000L;
  private static final long WIDEST_BUCKET = 3_660_000 * DAY;
  private static final long LAST = 253_402_300_799_999_999L;
  private static final Map<String, Long> MICROS =
      Map.of(
          "MICROSECOND",
          1L,
          "MILLISECOND",
          1000L,
          "SECOND",
          1_000_000L,
          "MINUTE",
          60_000_000L,
          "HOUR",
          3_600_000_000L,
          "DAY",
          DAY,
          "WEEK",
          7 * DAY);
  private static final Map<String, Integer> MONTHS = Map.of("MONTH", 1, "QUARTER", 3, "YEAR", 12);

  private DateBodies() {}

  /** DATE, TIME, DATETIME or TIMESTAMP of another of them, perhaps in a zone. */
  static String convert(Lowering call) {
    return inUtc(call, 1)
        ? call.syntax().ofMicros(call.fill("{micros:0}"), call.type())
        : call.java();
  }

  /** A literal is taken for a TIMESTAMP, so it may have a time. */
  static String ofText(Lowering call) {
    return call.known(0) == null
        ? call.run("cast")
        : call.convert(
            call.convert(call.argument(0), Type.STRING, Type.TIMESTAMP), Type.TIMESTAMP, Type.DATE);
  }

  static String combine(Lowering call) {
    if (call.arguments().size() == 2) {
      return call.syntax().ofMicros(call.fill("{micros:0} + {micros:1}"), call.type());
    }
    List<Type> numbers = List.of(Type.INT64, Type.INT64, Type.INT64);
    String date = call.with("DATE", Type.DATE, numbers, call.arguments().subList(0, 3)).java();
    String time = call.with("TIME", Type.TIME, numbers, call.arguments().subList(3, 6)).java();
    return call.fill("CASE WHEN NOT {anyNull} THEN ")
        + combine(
            call.with(
                "DATETIME", Type.DATETIME, List.of(Type.DATE, Type.TIME), List.of(date, time)))
        + " END";
  }

  static String extract(Lowering call) {
    Type type = call.typeOf(1);
    String part = part(call, 0, type, "DAYOFWEEK", "DAYOFYEAR", "DATE", "TIME", "DATETIME");
    String micros =
        inUtc(call, 2)
            ? call.fill("{micros:1}")
            : call.syntax()
                .micros(
                    call.with(
                            call.type().isTemporal() ? "DATETIME" : "CIVIL",
                            Type.DATETIME,
                            List.of(type, Type.STRING),
                            call.arguments().subList(1, 3))
                        .java(),
                    Type.DATETIME);
    if (call.type().isTemporal()) {
      return call.syntax().ofMicros(micros, call.type());
    }
    String date = type.is(Kind.DATE) ? call.argument(1) : call.syntax().ofMicros(micros, Type.DATE);
    String days = periods(call, micros, DAY);
    return call.cast(
        switch (part) {
          case "YEAR", "QUARTER", "MONTH", "DAY", "DAYOFYEAR" ->
              part.toLowerCase(Locale.ROOT) + "(" + date + ")";
          case "ISOWEEK" -> "weekofyear(" + date + ")";
          case "ISOYEAR" -> call.syntax().isoYear(date);
          case "DAYOFWEEK" -> "(" + days + " + 1) % 7 + 1";
          case "HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND" ->
              periods(call, micros, requireNonNull(MICROS.get(part)))
                  + " % "
                  + (part.equals("HOUR")
                      ? 24
                      : part.equals("MILLISECOND")
                          ? 1000
                          : part.equals("MICROSECOND") ? 1_000_000 : 60);
          default ->
              "(dayofyear("
                  + date
                  + ") + 6 - ("
                  + days
                  + " + "
                  + weekShift(part)
                  + ") % 7) "
                  + call.fill("{div}")
                  + " 7";
        });
  }

  static String add(Lowering call) {
    Type type = call.type();
    String part = call.arguments().size() == 2 ? "DAY" : part(call, 2, type);
    boolean subtracts = call.name().endsWith("SUB") || call.name().equals("$-");
    String amount = subtracts ? "(0 - " + call.argument(1) + ")" : call.argument(1);
    Long unit = MICROS.get(part);
    if ((unit == null && !MONTHS.containsKey(part))
        || (type.is(Kind.TIMESTAMP)
            && (unit == null || (part.equals("WEEK") && !call.name().startsWith("$"))))) {
      throw new CallException(
          type
              + " values cannot move by "
              + part
              + "."
              + (type.is(Kind.TIMESTAMP) ? " Convert to DATETIME first." : ""));
    }
    if (type.is(Kind.TIME)) {
      return call.syntax()
          .ofMicros(
              call.fill("({micros:0} + ")
                  + amount
                  + " % "
                  + DAY / requireNonNull(unit)
                  + " * "
                  + unit
                  + " + "
                  + DAY
                  + ") % "
                  + DAY,
              type);
    }
    String months = "CAST(" + amount + " * " + MONTHS.get(part) + " AS INT)";
    String micros =
        unit != null
            ? call.fill("({micros:0} + ") + amount + " * " + unit + ")"
            : call.syntax().microsAfterMonths(call.argument(0), type, months);
    long most = unit != null ? (SINCE_YEAR_ONE + LAST) / unit : 10_000;
    String tooFar =
        call.known(1) instanceof Long known && known > -most && known < most
            ? ""
            : call.fill(
                    "WHEN {0} IS NULL THEN NULL WHEN {1} NOT BETWEEN -"
                        + (unit != null ? most : 120_000)
                        + " AND "
                        + (unit != null ? most : 120_000)
                        + " THEN ")
                + outOfRange(call)
                + " ";
    return checked(call, tooFar, micros);
  }

  public static String difference(Lowering call) {
    Type type = call.typeOf(0);
    String part = part(call, 2, type);
    if (type.is(Kind.TIMESTAMP)) {
      if (part.equals("WEEK") || !MICROS.containsKey(part)) {
        throw new CallException(
            "TIMESTAMP values have no difference in "
                + part
                + ". Convert them to DATE or DATETIME first.");
      }
      return call.fill("(({micros:0} - {micros:1}) {div} " + MICROS.get(part) + ")");
    }
    return call.cast(boundaries(call, 0, part) + " - " + boundaries(call, 1, part));
  }

  private static String boundaries(Lowering call, int index, String part) {
    String micros = call.fill("{micros:" + index + "}");
    String value = call.argument(index);
    if (part.equals("ISOYEAR")) {
      return call.syntax().isoYear(value);
    }
    if (MONTHS.containsKey(part)) {
      return "((year("
          + value
          + ") * 12 + month("
          + value
          + ") - 1) "
          + call.fill("{div} ")
          + MONTHS.get(part)
          + ")";
    }
    return part.contains("WEEK")
        ? "((" + periods(call, micros, DAY) + " + " + weekShift(part) + call.fill(") {div} 7)")
        : periods(call, micros, requireNonNull(MICROS.get(part)));
  }

  public static String truncate(Lowering call) {
    String part = part(call, 1, call.type());
    if (!inUtc(call, 2) || part.equals("ISOYEAR")) {
      return call.java("TRUNC_MOMENT");
    }
    String micros = call.fill("{micros:0}");
    if (MONTHS.containsKey(part)) {
      return call.syntax()
          .ofMicros(
              call.syntax()
                  .micros(
                      "date_trunc('"
                          + part
                          + "', "
                          + call.syntax().ofMicros(micros, Type.DATETIME)
                          + ")",
                      Type.DATETIME),
              call.type());
    }
    if (part.contains("WEEK")) {
      return checked(
          call,
          "",
          "(("
              + boundaries(call, 0, part)
              + " * 7 - "
              + weekShift(part)
              + ") * "
              + DAY
              + " - "
              + SINCE_YEAR_ONE
              + ")");
    }
    return call.syntax()
        .ofMicros(
            boundaries(call, 0, part) + " * " + MICROS.get(part) + " - " + SINCE_YEAR_ONE,
            call.type());
  }

  /** The start of the bucket, of so many parts from an origin, that holds a moment. */
  static String bucket(Lowering call) {
    String part = part(call, 2, call.type());
    Long unit = MICROS.get(part);
    if (unit == null && (!MONTHS.containsKey(part) || call.type().is(Kind.TIMESTAMP))) {
      throw new CallException(
          call.name()
              + " has no buckets of "
              + part
              + "."
              + (MONTHS.containsKey(part) ? " Convert to DATETIME first." : ""));
    }
    if (unit == null) {
      return call.java("BUCKET_OF_STEP");
    }
    String width = "(" + call.argument(1) + " * " + unit + ")";
    String past =
        call.fill("(({micros:0} - {micros:3}) % " + width + " + " + width + ") % " + width);
    String wrongWidth =
        call.fill(
            "WHEN {anyNull} THEN NULL WHEN {1} NOT BETWEEN 1 AND "
                + WIDEST_BUCKET / unit
                + " THEN {fail:A bucket's width is above 0, and at most 10,000 years.} ");
    return checked(call, wrongWidth, "(" + call.micros(0) + " - " + past + ")");
  }

  static String sinceEpoch(Lowering call) {
    long unit = epochUnit(call);
    return "(" + periods(call, call.fill("{micros:0}"), unit) + " - " + SINCE_YEAR_ONE / unit + ")";
  }

  static String fromEpoch(Lowering call) {
    long unit = epochUnit(call);
    return call.fill(
            "CASE WHEN {0} BETWEEN " + -SINCE_YEAR_ONE / unit + " AND " + LAST / unit + " THEN ")
        + call.syntax().ofMicros(call.argument(0) + " * " + unit, call.type())
        + call.fill(" WHEN {0} IS NOT NULL THEN ")
        + outOfRange(call)
        + " END";
  }

  static String series(Lowering call) {
    Type element = call.type().element();
    String part = part(call, 3, element);
    Long unit = MICROS.get(part);
    if ((unit == null && !MONTHS.containsKey(part))
        || (element.is(Kind.TIMESTAMP) && (unit == null || part.equals("WEEK")))) {
      throw new CallException(call.name() + " cannot step by " + part + ".");
    }
    // No step needs to be longer than all the years there are.
    long longest = WIDEST_BUCKET / requireNonNullElse(unit, 30 * DAY);
    String step =
        call.fill("greatest(least({2}, " + longest + "), -" + longest + ") * ")
            + requireNonNullElse(unit, MONTHS.getOrDefault(part, 0));
    String moments =
        unit == null
            ? call.with(
                    "MONTH_SERIES",
                    Type.array(Type.INT64),
                    List.of(element, element, Type.INT64),
                    List.of(call.argument(0), call.argument(1), step))
                .java()
            : call.syntax().series(call.micros(0), call.micros(1), step);
    return call.fill(
            "CASE WHEN {anyNull} THEN NULL WHEN {2} = 0 THEN {fail:The step cannot be 0.} ")
        + (unit == null ? "" : unlessTooLong(call, step))
        + "ELSE "
        + call.syntax().transform(moments, "m_", call.syntax().ofMicros("m_", element))
        + " END";
  }

  private static String unlessTooLong(Lowering call, String step) {
    return call.fill("WHEN ({micros:1} - {micros:0}) {div} (")
        + step
        + call.fill(") >= 1048576 THEN {fail:The array would have more than 1,048,576 elements.} ");
  }

  public static boolean inUtc(Lowering call, int zone) {
    return call.arguments().size() <= zone || "UTC".equals(call.known(zone));
  }

  private static long epochUnit(Lowering call) {
    String name = call.name();
    return name.endsWith("DATE")
        ? DAY
        : name.endsWith("SECONDS") ? 1_000_000 : name.endsWith("MILLIS") ? 1000 : 1;
  }

  private static String periods(Lowering call, String micros, long unit) {
    return "((" + micros + " + " + SINCE_YEAR_ONE + call.fill(") {div} ") + unit + ")";
  }

  private static int weekShift(String part) {
    return 8 - Moments.weekStart(part).getValue();
  }

  private static String checked(Lowering call, String firstCases, String micros) {
    return "CASE "
        + firstCases
        + "WHEN "
        + micros
        + " NOT BETWEEN "
        + -SINCE_YEAR_ONE
        + " AND "
        + LAST
        + " THEN "
        + outOfRange(call)
        + " ELSE "
        + call.syntax().ofMicros(micros, call.type())
        + " END";
  }

  private static String outOfRange(Lowering call) {
    return call.fail("The date is outside the years 1 to 9999.");
  }

  private static String part(Lowering call, int index, Type type, String... others) {
    String part = String.valueOf(call.known(index));
    boolean ofClock = part.equals("TIME") || MICROS.getOrDefault(part, DAY) < DAY;
    boolean known =
        MICROS.containsKey(part)
            || MONTHS.containsKey(part)
            || List.of(others).contains(part)
            || part.matches("ISOYEAR|ISOWEEK|WEEK\\((MON|TUES|WEDNES|THURS|FRI|SATUR|SUN)DAY\\)");
    if (!known || (type.is(Kind.DATE) && ofClock) || (type.is(Kind.TIME) && !ofClock)) {
      throw new CallException(part + " is not a part of a " + type + " that can be used here.");
    }
    return part;
  }
}
