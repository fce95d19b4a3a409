package dev.assay.sql.dialect.duckdb;

import dev.assay.sql.dialect.DateBodies;
import dev.assay.sql.dialect.Lowering;
import dev.assay.sql.function.CallException;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What DuckDB does with dates by itself: the common formats, and the parts of an INTERVAL. */
final class DuckDbDates {
  private static final Map<Character, String> STRICT =
      Map.of(
          'Y',
          "[1-9]\\d{3}",
          'm',
          "\\d\\d?",
          'd',
          "\\d\\d?",
          'H',
          "(?:[01]?\\d|2[0-3])",
          'M',
          "[0-5]\\d",
          'S',
          "[0-5]\\d");

  private DuckDbDates() {}

  static String parse(Lowering call) {
    String format = plainFormat(call, call.type(), "YmdHMS");
    if (format == null
        || format.isEmpty()
        || format.matches(".*%[^Y]%.*|.*%.\\d.*")
        || (!call.type().is(Kind.TIME) && !format.contains("%Y"))) {
      return call.java();
    }
    StringBuilder regex = new StringBuilder();
    for (int i = 0; i < format.length(); i++) {
      regex.append(
          format.charAt(i) == '%'
              ? STRICT.get(format.charAt(++i))
              : Regexes.quote(format.substring(i, i + 1)));
    }
    String parsed = "epoch_us(try_strptime(" + call.argument(1) + ", " + call.string(format) + "))";
    return "COALESCE(CASE WHEN "
        + call.matches(call.argument(1), regex.toString())
        + " THEN "
        + call.syntax().ofMicros(parsed, call.type())
        + " END, "
        + call.java()
        + ")";
  }

  static String format(Lowering call) {
    String format = plainFormat(call, call.typeOf(1), "YmdHMSBbAaIpy");
    String java = call.java("FORMAT_MOMENT");
    // Years before 1000 are written without leading zeros.
    return format == null || format.isEmpty()
        ? java
        : call.fill(
                "CASE WHEN {micros:1} > -30000000000000000 THEN strftime(make_timestamp({micros:1}), ")
            + call.string(format)
            + ") ELSE "
            + java
            + " END";
  }

  static String difference(Lowering call) {
    return call.typeOf(0).is(Kind.DATE) && "DAY".equals(call.known(2))
        ? call.fill("({0} - {1})")
        : DateBodies.difference(call);
  }

  static String truncate(Lowering call) {
    return call.type().is(Kind.DATE) && String.valueOf(call.known(1)).matches("MONTH|QUARTER|YEAR")
        ? call.cast(call.fill("date_trunc({1}, {0})"))
        : DateBodies.truncate(call);
  }

  static String intervalPart(Lowering call) {
    String part = String.valueOf(call.known(0));
    return call.fill(
        switch (part) {
          case "YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND" ->
              part.toLowerCase(Locale.ROOT) + "({1})";
          case "MILLISECOND" -> "(millisecond({1}) % 1000)";
          case "MICROSECOND" -> "(microsecond({1}) % 1000000)";
          default -> throw new CallException(part + " is not a part of an INTERVAL.");
        });
  }

  /** SUM and AVG, part by part. */
  static String intervalTotal(Lowering call) {
    if (call.modifiers().distinct()) {
      throw call.refusal(call.name() + "(DISTINCT INTERVAL)");
    }
    String sum =
        call.fill(
            "(to_months(CAST(sum(year({0}) * 12 + month({0})){over} AS INT)) + to_days(CAST(sum(day({0})){over} AS INT))"
                + " + to_microseconds(CAST(sum((hour({0}) * 60 + minute({0})) * 60000000 + microsecond({0})){over} AS BIGINT)))");
    return call.name().equals("SUM")
        ? sum
        : call.with(
                "INTERVAL_DIVIDED",
                Type.INTERVAL,
                List.of(Type.INTERVAL, Type.INT64),
                List.of(sum, call.fill("count({0}){over}")))
            .java();
  }

  private static @Nullable String plainFormat(Lowering call, Type type, String letters) {
    if (!DateBodies.inUtc(call, 2)
        || !(call.known(0) instanceof String written)
        || written.contains("%%")) {
      return null;
    }
    String format =
        written
            .replace("%F", "%Y-%m-%d")
            .replace("%T", "%H:%M:%S")
            .replace("%E*S", call.name().startsWith("PARSE") ? "%S" : "%E");
    for (int at = format.indexOf('%'); at >= 0; at = format.indexOf('%', at + 2)) {
      char letter = at + 1 < format.length() ? format.charAt(at + 1) : ' ';
      boolean ofClock = "HMSIp".indexOf(letter) >= 0;
      if (letters.indexOf(letter) < 0
          || type.is(ofClock ? Kind.DATE : Kind.TIME)
          || format.indexOf("%" + letter) != at) {
        return null;
      }
    }
    return format;
  }
}
