package dev.assay.sql.tree;

import dev.assay.error.AssayException;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import org.jspecify.annotations.Nullable;

/**
 * What {@code @name} stands for. Names are found in any case.
 *
 * @param open whether compiled SQL keeps it as a parameter of the engine, and ignores the value
 */
public record Parameter(String name, Type type, @Nullable Object value, boolean open) {
  public static Parameter of(String name, Type type, @Nullable Object value) {
    return new Parameter(name, type, value, false);
  }

  /** The name of a text's {@code ?}, counted from 0. */
  public static String nameAt(int position) {
    return "?" + (position + 1);
  }

  /** A parameter whose value is written as CAST would read it. */
  public static Parameter ofText(String name, Type type, String text) {
    try {
      Operand value = Functions.typedLiteral(type, text);
      return of(name, value.type(), value.value());
    } catch (CallException e) {
      throw new AssayException("The parameter " + name + " is " + type + ". " + e.problem());
    }
  }

  /** Text coerces to a date or time, as a literal does. */
  public Operand operand() {
    return type.is(Kind.STRING) && value != null
        ? Operand.literal(value)
        : Operand.constant(type, value);
  }

  /**
   * The same, printed as {@code @name} for BigQuery, {@code $name} for DuckDB, {@code :name} for
   * Spark.
   */
  public Parameter leftOpen() {
    return new Parameter(
        name, type.isDecimal() ? Type.named(type.toString()).orElseThrow() : type, value, true);
  }
}
