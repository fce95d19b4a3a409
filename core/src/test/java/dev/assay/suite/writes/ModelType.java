package dev.assay.suite.writes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** A type of column, with awkward values of it. Each is its GoogleSQL, and then its plain text. */
public enum ModelType {
  INT64("0", "0", "-7", "-7", "100", "100", "9007199254740993", "9007199254740993"),
  NUMERIC(
      "NUMERIC '2.5'",
      "2.5",
      "NUMERIC '-0.001'",
      "-0.001",
      "NUMERIC '40'",
      "40",
      "NUMERIC '12345678901234567.891'",
      "12345678901234567.891"),
  FLOAT64(
      "0.1",
      "0.1",
      "3.0",
      "3",
      "1.5e-30",
      "1.5e-30",
      "1e22",
      "1e22",
      "0.00001",
      "0.00001",
      "CAST('NaN' AS FLOAT64)",
      "NaN"),
  STRING(
      "'007'",
      "007",
      "'12E3'",
      "12E3",
      "'1.10'",
      "1.10",
      "''",
      "",
      "'true'",
      "true",
      "'a,\"b\"\\tc'",
      "a,\"b\"\tc",
      "'two\\nlines'",
      "two\nlines",
      "' é|n漢 '",
      " é|n漢 ",
      "'=1+1'",
      "=1+1",
      "'2026-01-01'",
      "2026-01-01"),
  BOOL("TRUE", "true", "FALSE", "false"),
  DATE("DATE '2026-02-28'", "2026-02-28", "DATE '1899-12-31'", "1899-12-31"),
  TIME("TIME '00:00:00'", "00:00:00", "TIME '23:59:59.000001'", "23:59:59.000001"),
  DATETIME(
      "DATETIME '2026-03-29 00:00:00'", "2026-03-29T00:00:00",
      "DATETIME '2026-03-29 02:30:01'", "2026-03-29T02:30:01",
      "DATETIME '1969-12-31 23:59:59.123456'", "1969-12-31T23:59:59.123456"),
  TIMESTAMP(
      "TIMESTAMP '2026-01-01 10:00:00+05'", "2026-01-01T05:00:00Z",
      "TIMESTAMP '2026-01-01 10:00:00.250'", "2026-01-01T10:00:00.250Z"),
  BYTES("b'\\x00\\xff'", "AP8=", "b'abc'", "YWJj"),
  ARRAY("['a', 'b']", "[\"a\",\"b\"]", "['a,b']", "[\"a,b\"]", "['\"']", "[\"\\\"\"]"),
  STRUCT(
      "STRUCT(9007199254740993 AS n, [0.5] AS xs)", "{\"n\":9007199254740993,\"xs\":[0.5]}",
      "STRUCT(CAST(NULL AS INT64) AS n, [1.5, 2.5] AS xs)", "{\"n\":null,\"xs\":[1.5,2.5]}"),
  JSON("JSON '{\"a\": [1, \"x\"]}'", "{\"a\":[1,\"x\"]}", "JSON '[]'", "[]");

  static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** One value. */
  record Value(String sql, String text) {}

  @SuppressWarnings("ImmutableEnumChecker") // A stream's list cannot be changed.
  final List<Value> values;

  ModelType(String... pairs) {
    values =
        IntStream.range(0, pairs.length / 2)
            .mapToObj(i -> new Value(pairs[2 * i], pairs[2 * i + 1]))
            .toList();
  }

  /** The same text for every exact spelling of a value. */
  String plain(String text) {
    if (this == INT64 || this == NUMERIC || this == FLOAT64) {
      return text.equalsIgnoreCase("nan")
          ? "NaN"
          : new BigDecimal(text).stripTrailingZeros().toString();
    }
    try {
      JsonNode nested = compareTo(ARRAY) >= 0 ? MAPPER.readTree(text) : null;
      return nested == null ? text : nested.toString();
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + text, e);
    }
  }
}
