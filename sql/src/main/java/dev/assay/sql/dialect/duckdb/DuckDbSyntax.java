package dev.assay.sql.dialect.duckdb;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.analysis.Uses;
import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Term;
import dev.assay.sql.dialect.Lowering;
import dev.assay.sql.dialect.Syntax;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** DuckDB's SQL. */
public final class DuckDbSyntax extends Syntax {
  public static final DuckDbSyntax INSTANCE = new DuckDbSyntax();

  private DuckDbSyntax() {}

  @Override
  public String name() {
    return "DuckDB";
  }

  @Override
  protected List<Rewriter> rewrites() {
    List<Rewriter> passes = new ArrayList<>(List.of(new ElementOrder()));
    passes.addAll(super.rewrites());
    passes.addAll(List.of(new ArrayJoins(), new WindowKeys(), new RecursionLimit()));
    return passes;
  }

  @Override
  public Function<Lowering, String> body(String name) {
    return switch (name) {
      case "cast" -> DuckDbBodies::cast;
      case "in" -> DuckDbBodies::in;
      case "trim" -> DuckDbBodies::trim;
      case "split" -> DuckDbBodies::split;
      case "regex" -> DuckDbBodies::regex;
      case "jsonValue" -> DuckDbBodies::jsonValue;
      case "list" -> DuckDbBodies::list;
      case "quantiles" -> DuckDbBodies::quantiles;
      case "percentileDisc" -> DuckDbBodies::discretePercentile;
      case "interpolate" ->
          call -> call.fill("quantile_cont(CAST({0} AS {type}), CAST({1} AS DOUBLE)){over}");
      case "decimal" -> DuckDbNumbers::arithmetic;
      case "divide" -> DuckDbNumbers::divide;
      case "roundDecimal" -> DuckDbNumbers::roundDecimal;
      case "roundFloat" -> DuckDbNumbers::roundFloat;
      case "decimalMath" -> DuckDbNumbers::transcendental;
      case "intervalPart" -> DuckDbDates::intervalPart;
      case "intervalTotal" -> DuckDbDates::intervalTotal;
      case "difference" -> DuckDbDates::difference;
      case "truncate" -> DuckDbDates::truncate;
      case "parse" -> DuckDbDates::parse;
      case "formatMoment" -> DuckDbDates::format;
      default -> super.body(name);
    };
  }

  @Override
  public String identifier(String name) {
    return '"' + Symbol.shown(name).replace("\"", "\"\"") + '"';
  }

  @Override
  public String columnName(String name) {
    return name.replace('\0', '_');
  }

  @Override
  public String string(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    return text.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
  }

  @Override
  public String typeName(Type type) {
    return switch (type.kind()) {
      case BOOL -> "BOOLEAN";
      case INT64 -> "BIGINT";
      case FLOAT64 -> "DOUBLE";
      case NUMERIC, BIGNUMERIC -> decimal(type.precision(), type.scale());
      case STRING, GEOGRAPHY -> "VARCHAR";
      case BYTES -> "BLOB";
      case DATETIME -> "TIMESTAMP";
      case TIMESTAMP -> "TIMESTAMPTZ";
      case DATE, TIME, INTERVAL, JSON -> type.toString();
      case ARRAY -> typeName(type.element()) + "[]";
      case STRUCT ->
          IntStream.range(0, type.fields().size())
              .mapToObj(
                  i -> identifier(type.storedName(i)) + " " + typeName(type.fields().get(i).type()))
              .collect(joining(", ", "STRUCT(", ")"));
    };
  }

  @Override
  protected String floating(String digits) {
    return digits.contains("E") ? digits : digits + "e0";
  }

  @Override
  protected String integer(long value) {
    return cast(String.valueOf(value), Type.INT64);
  }

  @Override
  protected String bytes(String hex) {
    return "unhex('" + hex + "')";
  }

  @Override
  protected String interval(Values.Interval value) {
    return "(to_months("
        + value.months()
        + ") + to_days("
        + value.days()
        + ") + to_microseconds("
        + value.micros()
        + "))";
  }

  @Override
  public String intervalText(String value) {
    return "((year(%1$s) * 12 + month(%1$s)) || ' months ' || day(%1$s) || ' days ' || ((hour(%1$s) * 60 + minute(%1$s)) * 60000000 + microsecond(%1$s)) || ' microseconds')"
        .replace("%1$s", value);
  }

  @Override
  protected String parameter(String name) {
    return "$" + name;
  }

  @Override
  public String array(List<String> elements, Type type) {
    return elements.isEmpty() ? cast("[]", type) : "[" + String.join(", ", elements) + "]";
  }

  @Override
  public String struct(List<String> values, Type type) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> identifier(type.storedName(i)) + " := " + values.get(i))
        .collect(joining(", ", "struct_pack(", ")"));
  }

  @Override
  public String field(String struct, Type type, int position) {
    return "struct_extract(" + struct + ", " + string(type.storedName(position)) + ")";
  }

  @Override
  public String micros(String value, Type type) {
    return "epoch_us(" + value + ")";
  }

  @Override
  public String ofMicros(String micros, Type type) {
    return type.is(Kind.TIMESTAMP)
        ? "make_timestamptz(" + micros + ")"
        : cast("make_timestamp(" + micros + ")", type);
  }

  @Override
  public String microsAfterMonths(String value, Type type, String months) {
    return micros("(" + value + " + to_months(" + months + "))", Type.DATETIME);
  }

  @Override
  public String isoYear(String date) {
    return "isoyear(" + date + ")";
  }

  @Override
  public String wholeDivision() {
    return "//";
  }

  @Override
  public String raise(String message) {
    return "error(" + message + ")";
  }

  @Override
  public String matches(String text, String regex) {
    return "regexp_full_match(" + text + ", " + string(regex) + ")";
  }

  @Override
  public String size(String array) {
    return "len(" + array + ")";
  }

  @Override
  public String element(String array, String position) {
    return "list_extract(" + array + ", " + position + ")";
  }

  @Override
  public String slice(String array, String position, String count) {
    return "list_slice(" + array + ", " + position + ", " + position + " - 1 + " + count + ")";
  }

  @Override
  public String transform(String array, String variable, String body) {
    return "list_transform(" + array + ", lambda " + variable + ": " + body + ")";
  }

  @Override
  public String joined(String array, String separator) {
    return "array_to_string(" + array + ", " + separator + ")";
  }

  @Override
  public String series(String first, String last, String step) {
    return "generate_series(" + first + ", " + last + ", " + step + ")";
  }

  @Override
  public String textsOfJson(String json) {
    return "from_json(" + json + ", '[\"VARCHAR\"]')";
  }

  @Override
  public String variable(Binding binding, int position) {
    return binding.prefix() + position + "_";
  }

  @Override
  public String let(Binding binding, String body) {
    String variables =
        IntStream.range(0, binding.values().size())
            .mapToObj(i -> variable(binding, i))
            .collect(joining(", "));
    return "invoke(lambda "
        + variables
        + ": "
        + body
        + ", "
        + String.join(", ", binding.values())
        + ")";
  }

  @Override
  protected String unnest(String array, String alias, Input.Elements elements) {
    return "unnest("
        + array
        + (elements.usesOffset()
            ? ") WITH ORDINALITY AS " + alias + "(element__, position__)"
            : ") AS " + alias + "(element__)");
  }

  @Override
  protected String offset(String position) {
    return "(" + position + " - 1)";
  }

  @Override
  protected String spread(List<String> arrays, List<String> labels) {
    return IntStream.range(0, arrays.size())
        .mapToObj(i -> "unnest(" + arrays.get(i) + ") AS " + labels.get(i))
        .collect(joining(", "));
  }

  /** DuckDB stores a query that is read twice, which is a waste where it only names columns. */
  @Override
  protected String defines(Plan.Definition definition) {
    boolean onlyNames =
        definition.plan() instanceof Plan.Block block
            && block.from() instanceof Input.Leaf table
            && (table instanceof Input.Scan
                || (table instanceof Input.Inline inline && inline.view() != null))
            && block.values().stream().allMatch(Term.Ref.class::isInstance)
            && Uses.of(block).volatility().isStable();
    return !definition.recursive() && (definition.uses() <= 1 || onlyNames)
        ? "AS NOT MATERIALIZED"
        : "AS";
  }
}
