package dev.assay.sql.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Java body of each function that has one. */
final class JavaFunctions {
  private JavaFunctions() {}

  static Function<Arguments, @Nullable Object> named(String name) {
    if (name.startsWith("AS_")) {
      Kind target = Kind.valueOf(name.substring(3));
      return in -> Conversions.cast(in.get(0), target);
    }
    return switch (name) {
      case "$+" -> in -> Conversions.numeric(in.decimal(0).add(in.decimal(1)));
      case "$-" -> in -> Conversions.numeric(in.decimal(0).subtract(in.decimal(1)));
      case "$*" -> in -> Conversions.numeric(in.decimal(0).multiply(in.decimal(1)));
      case "$/" ->
          in ->
              Conversions.numeric(
                  in.decimal(0).divide(divisor(in), Type.NUMERIC_SCALE, RoundingMode.HALF_UP));
      case "DIV" ->
          in -> Conversions.numeric(in.decimal(0).divide(divisor(in), 0, RoundingMode.DOWN));
      case "MOD" -> in -> in.decimal(0).remainder(divisor(in));
      case "SQRT", "CBRT", "EXP", "LN", "LOG", "LOG10", "POW", "POWER" ->
          in -> Conversions.numeric(DecimalMath.apply(name, in));
      case "MONTH_BUCKET" ->
          in ->
              Intervals.monthBucket(
                  in.get(0), Intervals.of(in.whole(1), in.text(2)).months(), in.get(3));
      case "INTERVAL" -> in -> Intervals.of(in.whole(0), in.text(1));
      case "INTERVAL_PLUS" ->
          in ->
              in.get(1) instanceof Values.Interval step
                  ? Intervals.added(in.get(0), step)
                  : Intervals.added(in.get(1), in.interval(0));
      case "INTERVAL_MINUS" ->
          in -> Intervals.added(in.get(0), Intervals.times(in.interval(1), -1));
      case "INTERVAL_TIMES" ->
          in ->
              in.get(0) instanceof Long factor
                  ? Intervals.times(in.interval(1), factor)
                  : Intervals.times(in.interval(0), in.whole(1));
      case "INTERVAL_DIVIDED" -> in -> Intervals.divided(in.interval(0), in.whole(1));
      case "MAKE_INTERVAL" ->
          in -> Intervals.make(in.whole(0), in.whole(1), in.whole(2), in.whole(3), in.whole(4), 0);
      case "JUSTIFY_DAYS", "JUSTIFY_HOURS", "JUSTIFY_INTERVAL" ->
          in ->
              Intervals.justified(in.interval(0), !name.endsWith("DAYS"), !name.endsWith("HOURS"));
      case "ROUND" ->
          in ->
              Rounding.round(
                  in.get(0), in.whole(1), in.size() > 2 ? in.text(2) : "ROUND_HALF_AWAY_FROM_ZERO");
      case "TRUNC" -> in -> Rounding.round(in.get(0), in.whole(1), RoundingMode.DOWN);
      case "UPPER" -> in -> in.text(0).toUpperCase(Locale.ROOT);
      case "LOWER" -> in -> in.text(0).toLowerCase(Locale.ROOT);
      case "INITCAP" -> in -> Texts.initcap(in.text(0), in.size() > 1 ? in.text(1) : null);
      case "NORMALIZE" ->
          in -> Normalizer.normalize(in.text(0), Normalizer.Form.valueOf(in.text(1)));
      case "NORMALIZE_AND_CASEFOLD" ->
          in -> Texts.fold(in.text(0), Normalizer.Form.valueOf(in.text(1)));
      case "CONTAINS_SUBSTR" ->
          in ->
              Texts.fold(in.text(0), Normalizer.Form.NFKC)
                  .contains(Texts.fold(in.text(1), Normalizer.Form.NFKC));
      case "REVERSE" -> in -> new StringBuilder(in.text(0)).reverse().toString();
      case "INSTR" -> in -> Texts.position(in.text(0), in.text(1), in.whole(2), in.whole(3));
      case "SOUNDEX" -> in -> Texts.soundex(in.text(0));
      case "EDIT_DISTANCE" -> in -> Texts.editDistance(in.text(0), in.text(1));
      case "TRANSLATE" -> in -> Texts.translate(in.text(0), in.text(1), in.text(2));
      case "CHR" -> in -> Texts.character(in.whole(0));
      case "SPLIT" -> in -> Texts.split(in.text(0), in.text(1));
      case "$LIKE" -> in -> Regexes.like(in.text(0), in.text(1));
      case "REGEXP_CONTAINS" -> in -> Regexes.compile(in.text(1)).matcher(in.text(0)).find();
      case "REGEXP_EXTRACT", "REGEXP_SUBSTR" ->
          in ->
              Regexes.extract(
                  in.text(0),
                  in.text(1),
                  in.size() > 2 ? in.whole(2) : 1,
                  in.size() > 3 ? in.whole(3) : 1);
      case "REGEXP_EXTRACT_ALL" -> in -> Regexes.extractAll(in.text(0), in.text(1));
      case "REGEXP_REPLACE" -> in -> Regexes.replace(in.text(0), in.text(1), in.text(2));
      case "FORMAT" -> in -> Printf.format(in.text(0), in.get(1));
      case "FROM_HEX" -> in -> Texts.fromHex(in.text(0));
      case "FROM_BASE64" -> in -> Texts.fromBase64(in.text(0));
      case "TO_BASE64" -> in -> in.get(0).toString();
      case "SAFE_CONVERT_BYTES_TO_STRING" -> in -> new String(in.bytes(0), UTF_8);
      case "MD5", "SHA1", "SHA256", "SHA512" ->
          in -> Texts.digest(name.replace("SHA", "SHA-"), in.bytes(0));
      case "FARM_FINGERPRINT" -> in -> new Fingerprint(in.bytes(0)).value();
      case "ASSAY.PATTERN" -> in -> Texts.pattern(in.text(0));
      case "NET.HOST" -> in -> Texts.host(in.text(0));
      case "DATE" ->
          in ->
              in.size() == 3
                  ? Moments.checked(LocalDate.of(in.small(0), in.small(1), in.small(2)))
                  : Moments.checked(Moments.civil(in.get(0), in.zone(1)).toLocalDate());
      case "TIME" ->
          in ->
              in.size() == 3
                  ? LocalTime.of(in.small(0), in.small(1), in.small(2))
                  : Moments.civil(in.get(0), in.zone(1)).toLocalTime();
      case "DATETIME" -> in -> Moments.checked(Moments.civil(in.get(0), in.zone(1)));
      case "CIVIL" -> in -> Moments.civil(in.get(0), in.zone(1));
      case "TIMESTAMP" ->
          in ->
              in.get(0) instanceof String text
                  ? Moments.parseTimestamp(text, in.size() > 1 ? in.zone(1) : null)
                  : Moments.instant(Moments.civil(in.get(0), ZoneOffset.UTC), in.zone(1));
      case "STRING" -> in -> Moments.timestampText((Instant) in.get(0), in.zone(1));
      case "TRUNC_MOMENT" -> in -> Moments.truncate(in.get(0), in.text(1), in.zone(2));
      case "LAST_DAY" ->
          in -> Moments.lastDay(Moments.civil(in.get(0), ZoneOffset.UTC).toLocalDate(), in.text(1));
      case "FORMAT_MOMENT" -> in -> new MomentFormatter(in.get(1), in.zone(2)).format(in.text(0));
      case "PARSE_DATE", "PARSE_TIME", "PARSE_DATETIME", "PARSE_TIMESTAMP" ->
          in ->
              new MomentParser(in.text(1), Kind.valueOf(name.substring(6)), in.zone(2))
                  .parse(in.text(0));
      case "PARSE_JSON" -> in -> JsonPaths.parse(in.text(0));
      case "TO_JSON_STRING" -> in -> JsonPaths.scalarText(in.get(0));
      case "JSON_KEYS" -> in -> new JsonReader(in.text(0), false).keys("", in.whole(1));
      case "JSON_TYPE" -> in -> JsonPaths.type(in.text(0));
      case "JSON_STRING" -> in -> JsonPaths.scalarOfType(in.text(0), "string");
      case "JSON_BOOL" -> in -> JsonPaths.scalarOfType(in.text(0), "boolean");
      case "JSON_INT64" -> in -> JsonPaths.scalarOfType(in.text(0), "whole number");
      case "JSON_FLOAT64" -> in -> JsonPaths.scalarOfType(in.text(0), "number");
      case "JSON_VALUE",
          "JSON_QUERY",
          "JSON_VALUE_ARRAY",
          "JSON_QUERY_ARRAY",
          "JSON_EXTRACT_SCALAR",
          "JSON_EXTRACT",
          "JSON_EXTRACT_STRING_ARRAY",
          "JSON_EXTRACT_ARRAY" ->
          in -> JsonPaths.extract(name, in.get(0), in.text(1));
      case "$SUBSCRIPT" -> in -> JsonPaths.member(in.text(0), in.get(1));
      default -> throw new IllegalArgumentException("No Java body for " + name);
    };
  }

  private static BigDecimal divisor(Arguments in) {
    if (in.decimal(1).signum() == 0) {
      throw new ValueException("Division by zero. SAFE_DIVIDE gives NULL instead.");
    }
    return in.decimal(1);
  }
}
