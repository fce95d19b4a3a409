package dev.assay.connector.database;

import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.Optional;

/** DuckDB's SQL to turn a spooled text into a value, and to tell whether that loses anything. */
final class TextForms {
  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final String CLOCK = "([01]\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{1,6}0*)?)?";
  private static final String ZONE = "(Z|[+-]\\d\\d(:?\\d\\d)?)?";

  private TextForms() {}

  /** An array comes as a JSON array of texts, and bytes come in hexadecimal. */
  static String value(String text, Type type) {
    if (type.is(Kind.ARRAY)) {
      return "list_transform(" + elements(text) + ", lambda e: " + value("e", type.element()) + ")";
    }
    if (type.is(Kind.STRING)) {
      return text;
    }
    return type.is(Kind.BYTES)
        ? "unhex(" + text + ")"
        : "TRY_CAST(" + text + " AS " + Dialect.DUCKDB.typeName(type) + ")";
  }

  /** The value, or this SQL where the text does not fit its type. */
  static String checkedValue(String text, Type type, String otherwise) {
    String value = value(text, type);
    return fits(text, type)
        .map(
            fits ->
                "CASE WHEN "
                    + text
                    + " IS NULL OR "
                    + fits
                    + " THEN "
                    + value
                    + " ELSE "
                    + otherwise
                    + " END")
        .orElse(value);
  }

  /** True where a text that is not NULL is exactly a value of the type; empty if all are. */
  static Optional<String> fits(String text, Type type) {
    String converts = value(text, type) + " IS NOT NULL";
    String fromYearOne = " AND " + text + " >= '0001' AND " + converts;
    return Optional.ofNullable(
        switch (type.kind()) {
          case BOOL -> text + " IN ('t', 'f', 'true', 'false', '1', '0')";
          case NUMERIC, BIGNUMERIC -> fraction(text) + " <= " + type.scale() + " AND " + converts;
          case DATE -> "strlen(" + text + ") = 10 AND " + text + "[5] = '-'" + fromYearOne;
          case TIME -> matches(text, CLOCK) + " AND " + converts;
          case DATETIME -> matches(text, DAY + "[ T]" + CLOCK) + fromYearOne;
          case TIMESTAMP -> matches(text, DAY + "[ T]" + CLOCK + ZONE) + fromYearOne;
          case JSON -> "json_valid(" + text + ")";
          case ARRAY -> arrayFits(text, type.element());
          case INT64, FLOAT64, STRING, BYTES, INTERVAL, GEOGRAPHY, STRUCT -> null;
        });
  }

  /** Whether a text is digits, perhaps with a sign and a point. */
  static String isDecimal(String text) {
    return matches(text, "-?\\d+(\\.\\d+)?");
  }

  /** How many digits a decimal has before its point. */
  static String whole(String text) {
    return "strlen(ltrim(split_part(" + text + ", '.', 1), '-0'))";
  }

  /** How many digits a decimal has after its point. */
  static String fraction(String text) {
    return "strlen(split_part(" + text + ", '.', 2))";
  }

  private static String arrayFits(String text, Type element) {
    return "NOT starts_with("
        + text
        + ", '[[')"
        + fits("e", element)
            .map(
                each ->
                    " AND len(list_filter("
                        + elements(text)
                        + ", lambda e: e IS NOT NULL AND NOT ("
                        + each
                        + "))) = 0")
            .orElse("");
  }

  private static String elements(String text) {
    return "from_json(" + text + ", '[\"VARCHAR\"]')";
  }

  private static String matches(String text, String pattern) {
    return "regexp_full_match(" + text + ", '" + pattern + "')";
  }
}
