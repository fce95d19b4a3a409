package dev.assay.sql.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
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
    if (name.startsWith("FORMAT_AS_")) {
      Kind target = Kind.valueOf(name.substring(10));
      return in -> Conversions.cast(in.get(0), target, in.text(1), in.zone(2));
    }
    Function<Arguments, @Nullable Object> own =
        name.startsWith("NET.") ? NetFunctions.named(name) : JsonFunctions.named(name);
    if (own != null) {
      return own;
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
      case "BUCKET" -> in -> Intervals.bucket(in.get(0), in.interval(1), in.get(2));
      case "BUCKET_OF_STEP" ->
          in -> Intervals.bucket(in.get(0), Intervals.of(in.whole(1), in.text(2)), in.get(3));
      case "MONTH_SERIES" ->
          in -> Series.byMonths((LocalDate) in.get(0), (LocalDate) in.get(1), in.whole(2));
      case "GENERATE_ARRAY" -> in -> Series.ofNumbers(in.get(0), in.get(1), in.get(2));
      case "SINH", "COSH", "ACOSH", "ATANH", "COT", "COTH", "CSC", "CSCH", "SEC", "SECH" ->
          in -> FloatMath.trigonometric(name, (Double) in.get(0));
      case "COSINE_DISTANCE", "EUCLIDEAN_DISTANCE" ->
          in -> FloatMath.distance(in.text(0), in.text(1), name.startsWith("COS"));
      case "PARSE_NUMERIC" ->
          in -> Conversions.cast(Conversions.looseNumber(in.text(0)), Kind.NUMERIC);
      case "PARSE_BIGNUMERIC" -> in -> Conversions.wideNumber(Conversions.looseNumber(in.text(0)));
      case "TO_CHARACTERS" -> in -> ByteStrings.asCharacters(in.bytes(0));
      case "OF_CHARACTERS" -> in -> ByteStrings.ofCharacters(in.text(0));
      case "BYTES_UPPER", "BYTES_LOWER" ->
          in -> ByteStrings.recased(in.bytes(0), name.endsWith("UPPER"));
      case "$&", "$|", "$^" -> in -> ByteStrings.combined(in.bytes(0), in.bytes(1), name);
      case "$~" -> in -> ByteStrings.inverted(in.bytes(0));
      case "$<<", "$>>" -> in -> ByteStrings.shifted(in.bytes(0), in.whole(1), name.equals("$<<"));
      case "FIRST_BYTE" -> in -> in.bytes(0).length == 0 ? 0L : Byte.toUnsignedLong(in.bytes(0)[0]);
      case "BIT_COUNT" -> in -> (long) new BigInteger(1, in.bytes(0)).bitCount();
      case "TO_BASE32" -> in -> ByteStrings.encoded(in.bytes(0), "BASE32");
      case "FROM_BASE32" -> in -> ByteStrings.decoded(in.text(0), "BASE32");
      case "CODE_POINTS_TO_STRING", "CODE_POINTS_TO_BYTES" ->
          in ->
              Texts.ofCodePoints(
                  new JsonReader(in.text(0), false).elements(0), name.endsWith("BYTES"));
      case "REGEXP_INSTR" ->
          in -> Regexes.position(in.text(0), in.text(1), in.whole(2), in.whole(3), in.whole(4));
      case "HLL_INIT" -> in -> DistinctSketch.of(in.text(0), in.whole(1), in.text(2)).bytes();
      case "HLL_COUNT.MERGE" -> in -> DistinctSketch.merged(in.text(0)).count();
      case "HLL_COUNT.MERGE_PARTIAL" -> in -> DistinctSketch.merged(in.text(0)).bytes();
      case "HLL_COUNT.EXTRACT" -> in -> DistinctSketch.read(in.bytes(0)).count();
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
      case "EDIT_DISTANCE" -> in -> Texts.editDistance(in.text(0), in.text(1), in.whole(2));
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
      case "ASSAY.MATCHES" ->
          in ->
              new MatchFinder(in.text(2))
                  .matches(in.text(0), in.whole(1), (Boolean) in.get(3), (Boolean) in.get(4));
      case "ASSAY.PATTERN" -> in -> Texts.pattern(in.text(0));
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
