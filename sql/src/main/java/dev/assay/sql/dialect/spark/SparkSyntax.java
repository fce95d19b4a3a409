package dev.assay.sql.dialect.spark;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.bound.Input;
import dev.assay.sql.dialect.Lowering;
import dev.assay.sql.dialect.Syntax;
import dev.assay.sql.function.CallException;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Spark's SQL. Spark has no TIME, so it holds a time as its text, which sorts as times do. */
public final class SparkSyntax extends Syntax {
  public static final SparkSyntax INSTANCE = new SparkSyntax();

  private SparkSyntax() {}

  @Override
  public String name() {
    return "Spark";
  }

  @Override
  public Function<Lowering, String> body(String name) {
    return switch (name) {
      case "trusted" -> SparkBodies::trusted;
      case "regex" -> SparkBodies::regex;
      case "split" -> SparkBodies::split;
      case "rowNumber" -> SparkBodies::rowNumber;
      case "list" -> SparkBodies::list;
      case "quantiles" -> SparkBodies::quantiles;
      case "percentileDisc" -> SparkBodies::discretePercentile;
      case "interpolate" ->
          call -> call.fill("CAST(percentile({0}, CAST({1} AS DOUBLE)){over} AS {type})");
      default -> super.body(name);
    };
  }

  @Override
  public String identifier(String name) {
    return "`" + Symbol.shown(name).replace("`", "``") + "`";
  }

  /** Spark replaces ${name} in a statement before it parses it. */
  @Override
  public String columnName(String name) {
    return name.chars().allMatch(c -> c >= ' ' && c != '{')
        ? name
        : name.replace("${", "$_{").replaceAll("[\\x00-\\x1f]", "_");
  }

  @Override
  public String string(String text) {
    return GoogleSql.escaped(text).replace("${", "$\\u007b");
  }

  @Override
  public String typeName(Type type) {
    return switch (type.kind()) {
      case BOOL -> "BOOLEAN";
      case INT64 -> "BIGINT";
      case FLOAT64 -> "DOUBLE";
      case NUMERIC, BIGNUMERIC -> decimal(type.precision(), type.scale());
      case STRING, GEOGRAPHY, TIME, JSON -> "STRING";
      case BYTES -> "BINARY";
      case DATE -> "DATE";
      case DATETIME -> "TIMESTAMP_NTZ";
      case TIMESTAMP -> "TIMESTAMP_LTZ";
      case INTERVAL -> throw noIntervals();
      case ARRAY -> "ARRAY<" + typeName(type.element()) + ">";
      case STRUCT ->
          IntStream.range(0, type.fields().size())
              .mapToObj(
                  i -> identifier(type.storedName(i)) + " " + typeName(type.fields().get(i).type()))
              .collect(joining(", ", "STRUCT<", ">"));
    };
  }

  @Override
  protected String floating(String digits) {
    return digits + "D";
  }

  @Override
  protected String integer(long value) {
    return value < 0 ? "(" + value + "L)" : value + "L";
  }

  @Override
  protected String bytes(String hex) {
    return "X'" + hex + "'";
  }

  @Override
  protected String interval(Values.Interval value) {
    throw noIntervals();
  }

  @Override
  public String intervalText(String value) {
    throw noIntervals();
  }

  private static CallException noIntervals() {
    return new CallException(
        "An INTERVAL as a value of its own is not supported on Spark. Add INTERVAL n DAY straight to a date, or use DATE_DIFF.");
  }

  @Override
  protected String parameter(String name) {
    return ":" + name;
  }

  @Override
  public String array(List<String> elements, Type type) {
    return elements.isEmpty()
        ? cast("array()", type)
        : "array(" + String.join(", ", elements) + ")";
  }

  @Override
  public String struct(List<String> values, Type type) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> string(type.storedName(i)) + ", " + values.get(i))
        .collect(joining(", ", "named_struct(", ")"));
  }

  @Override
  public String field(String struct, Type type, int position) {
    return struct + "." + identifier(type.storedName(position));
  }

  @Override
  public String micros(String value, Type type) {
    if (type.is(Kind.DATE)) {
      return "(unix_date(" + value + ") * 86400000000L)";
    }
    return "unix_micros(CAST("
        + (type.is(Kind.TIME) ? "'1970-01-01 ' || " : "")
        + value
        + " AS TIMESTAMP_LTZ))";
  }

  @Override
  public String ofMicros(String micros, Type type) {
    String timestamp = "timestamp_micros(" + micros + ")";
    return type.is(Kind.TIME)
        ? "regexp_replace(date_format(" + timestamp + ", 'HH:mm:ss.SSSSSS'), '([.]000)?000$', '')"
        : cast(timestamp, type);
  }

  @Override
  public String microsAfterMonths(String value, Type type, String months) {
    return micros("(" + value + " + make_ym_interval(0, " + months + "))", type);
  }

  @Override
  public String isoYear(String date) {
    return "extract(YEAROFWEEK FROM " + date + ")";
  }

  @Override
  public String wholeDivision() {
    return "div";
  }

  @Override
  public String raise(String message) {
    return "raise_error(" + message + ")";
  }

  @Override
  public String matches(String text, String regex) {
    return "(" + text + " RLIKE " + string("\\A(?:" + regex + ")\\z") + ")";
  }

  @Override
  public String size(String array) {
    return "size(" + array + ")";
  }

  @Override
  public String element(String array, String position) {
    return "try_element_at(" + array + ", " + position + ")";
  }

  @Override
  public String slice(String array, String position, String count) {
    return "slice(" + array + ", " + position + ", " + count + ")";
  }

  @Override
  public String transform(String array, String variable, String body) {
    return "transform(" + array + ", " + variable + " -> " + body + ")";
  }

  @Override
  public String joined(String array, String separator) {
    return "array_join(" + array + ", " + separator + ")";
  }

  @Override
  public String series(String first, String last, String step) {
    return "CASE WHEN sign("
        + last
        + " - "
        + first
        + ") * sign("
        + step
        + ") < 0 THEN array() ELSE sequence("
        + first
        + ", "
        + last
        + ", "
        + step
        + ") END";
  }

  @Override
  public String textsOfJson(String json) {
    return "from_json(" + json + ", 'array<string>')";
  }

  @Override
  public String variable(Binding binding, int position) {
    return binding.prefix() + "_.v" + position + "_";
  }

  @Override
  public String let(Binding binding, String body) {
    String values =
        IntStream.range(0, binding.values().size())
            .mapToObj(i -> "'v" + i + "_', " + binding.values().get(i))
            .collect(joining(", "));
    return transform("array(named_struct(" + values + "))", binding.prefix() + "_", body) + "[0]";
  }

  @Override
  protected String unnest(String array, String alias, Input.Elements elements) {
    return (elements.lateral() ? "LATERAL " : "")
        + "posexplode("
        + array
        + ") AS "
        + alias
        + "(position__, element__)";
  }

  @Override
  protected String offset(String position) {
    return cast(position, Type.INT64);
  }

  @Override
  protected String spread(List<String> arrays, List<String> labels) {
    return "inline(arrays_zip("
        + String.join(", ", arrays)
        + ")) AS ("
        + String.join(", ", labels)
        + ")";
  }
}
