package dev.assay.sql.dialect;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.function.Signature;
import dev.assay.sql.function.TableRow;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.rewrite.AggregateLevels;
import dev.assay.sql.rewrite.GroupedVariables;
import dev.assay.sql.rewrite.SubqueryKeys;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of an engine that does not speak GoogleSQL. The writers and the shared bodies ask it for
 * every piece in which engines differ.
 */
public abstract class Syntax implements Generator {
  /** Computes some values once, and a body from them. */
  public record Binding(String prefix, List<String> values) {}

  private final Map<String, String> overrides = new HashMap<>();

  /** Reads the {@code functions.txt} beside the subclass. */
  protected Syntax() {
    for (TableRow row : TableRow.beside(getClass())) {
      row.names().forEach(name -> overrides.put(row.key(name), row.body()));
    }
  }

  @Override
  public final String write(Plan plan, Notes notes) {
    Plan rewritten = new SubqueryKeys().plan(plan);
    for (Rewriter pass : rewrites()) {
      rewritten = pass.plan(rewritten);
    }
    return new PlanWriter(this, notes).write(rewritten);
  }

  /** The passes that turn what the engine lacks into what it has, in order. */
  protected List<Rewriter> rewrites() {
    return List.of(
        new GroupedVariables(), new AggregateLevels(function -> template(function).isEmpty()));
  }

  /** The text for a row of the function table; empty if the engine refuses it. */
  public final String template(Signature function) {
    return overrides.getOrDefault(function.key(), function.body());
  }

  /**
   * The body that a table calls {@code @name}. A subclass answers for its own, and leaves the rest.
   */
  public Function<Lowering, String> body(String name) {
    return Bodies.named(name);
  }

  /** The engine, as messages call it. */
  public abstract String name();

  @Override
  public final String literal(@Nullable Object value, Type type) {
    if (value == null) {
      return cast("NULL", type);
    }
    return switch (type.kind()) {
      case BOOL -> value.equals(true) ? "TRUE" : "FALSE";
      case INT64 -> integer(((Number) value).longValue());
      case FLOAT64 -> floating(((Number) value).doubleValue());
      case NUMERIC, BIGNUMERIC -> cast(string(Values.text(new BigDecimal(value.toString()))), type);
      case STRING, GEOGRAPHY -> string(value.toString());
      case BYTES -> bytes(HexFormat.of().formatHex(((Values.Bytes) value).bytes()));
      case DATE, TIME, DATETIME, TIMESTAMP -> cast(string(GoogleSql.momentText(value)), type);
      case INTERVAL -> interval((Values.Interval) value);
      case JSON -> cast(string(Values.text(value)), type);
      case ARRAY ->
          array(
              ((List<?>) value).stream().map(item -> literal(item, type.element())).toList(), type);
      case STRUCT -> {
        List<@Nullable Object> values = ((Values.Struct) value).values();
        yield struct(
            IntStream.range(0, values.size())
                .mapToObj(i -> literal(values.get(i), type.fields().get(i).type()))
                .toList(),
            type);
      }
    };
  }

  private String floating(double value) {
    String digits = Double.toString(value);
    if (!Double.isFinite(value) || digits.equals("-0.0")) {
      return cast(string(digits), Type.FLOAT64);
    }
    return value < 0 ? "(" + floating(digits) + ")" : floating(digits);
  }

  protected abstract String floating(String digits);

  protected abstract String integer(long value);

  protected abstract String bytes(String hex);

  protected abstract String interval(Values.Interval value);

  /** An INTERVAL as {@link dev.assay.sql.runtime.Intervals#ofWire} reads it. */
  public abstract String intervalText(String value);

  /** A parameter that is left open. */
  protected abstract String parameter(String name);

  /** An array of this type, from elements that already have its element type. */
  public abstract String array(List<String> elements, Type type);

  /** A struct of this type, from values that already have the types of its fields. */
  public abstract String struct(List<String> values, Type type);

  /** The field at this position, from zero, of a struct of this type. */
  public abstract String field(String struct, Type type, int position);

  public final String cast(String value, Type type) {
    return "CAST(" + value + " AS " + typeName(type) + ")";
  }

  public static String decimal(int precision, int scale) {
    if (precision > DecimalTypes.WIDEST) {
      throw new CallException(
          "BIGNUMERIC values of more than 38 digits work only on BigQuery. Use NUMERIC or FLOAT64.");
    }
    return "DECIMAL(" + precision + "," + scale + ")";
  }

  /** Microseconds since 1970, or since midnight for a TIME. */
  public abstract String micros(String value, Type type);

  public abstract String ofMicros(String micros, Type type);

  /** A date or time, so many months later. It is midnight where a DATE has no time. */
  public abstract String microsAfterMonths(String value, Type type, String months);

  public abstract String isoYear(String date);

  /** The operator that divides whole numbers, and drops the remainder. */
  public abstract String wholeDivision();

  /** Stops the query with the words that an expression gives. */
  public abstract String raise(String message);

  /** Whether a regular expression matches the whole of a text. */
  public abstract String matches(String text, String regex);

  public abstract String size(String array);

  /** The element at a position from 1, or NULL past the end. */
  public abstract String element(String array, String position);

  /** So many elements, from a position that counts from 1. */
  public abstract String slice(String array, String position, String count);

  /** The array of a body's results, with the variable standing for each element. */
  public abstract String transform(String array, String variable, String body);

  /** The texts of an array, with this between them. */
  public abstract String joined(String array, String separator);

  /** The numbers from the first to the last, or none if the step leads away. */
  public abstract String series(String first, String last, String step);

  /** An array of texts, from a JSON array of them. */
  public abstract String textsOfJson(String json);

  /** What stands, within the body, for the value at this position. */
  public abstract String variable(Binding binding, int position);

  public abstract String let(Binding binding, String body);

  /**
   * An array after FROM, with the columns {@code element__} and, if it is used, {@code position__}.
   */
  protected abstract String unnest(String array, String alias, Input.Elements elements);

  /** The offset from 0, given {@code position__}. */
  protected abstract String offset(String position);

  /** Select items that spread arrays of one length side by side into rows. */
  protected abstract String spread(List<String> arrays, List<String> labels);

  /** What stands between the name of a WITH's query and its bracket. */
  protected String defines(Plan.Definition definition) {
    return "AS";
  }

  /** An ORDER BY item that sorts as GoogleSQL does: NULL, then NaN, then the rest. */
  public final String sortKey(String text, SortKey key) {
    // Engines sort NaN highest, so it comes lowest in the reverse order of the negation.
    boolean negated = key.value().type().is(Kind.FLOAT64);
    return (negated ? "(-" + text + ")" : text)
        + (key.descending() != negated ? " DESC" : " ASC")
        + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
  }
}
