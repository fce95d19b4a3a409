package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an expression before it runs: its type, and perhaps its value.
 *
 * @param written the digits of a literal with a point
 * @param fields those of a struct that is put together on the spot, which coerce one by one
 */
public record Operand(
    Type type,
    Form form,
    @Nullable Object value,
    @Nullable BigDecimal written,
    List<Operand> fields) {
  public Operand(Type type, Form form, @Nullable Object value) {
    this(type, form, value, null, List.of());
  }

  public static Operand struct(Type type, List<Operand> fields) {
    return new Operand(type, Form.COMPUTED, null, null, fields);
  }

  Operand field(int position) {
    return fields.isEmpty() ? of(type.fields().get(position).type()) : fields.get(position);
  }

  /** A literal with a point. It is a FLOAT64, but keeps every written digit beside a NUMERIC. */
  public static Operand fractional(BigDecimal written, double value) {
    return new Operand(Type.FLOAT64, Form.LITERAL, value, written, List.of());
  }

  /** How much is known. */
  public enum Form {
    /** Only the type. */
    COMPUTED,
    /** Only the type, of a parameter that is left open. Its text coerces to a date or time. */
    PARAMETER,
    /** The value too, as of a cast of a literal. */
    CONSTANT,
    /** Written as a literal, which coerces more freely. */
    LITERAL,
    /** A bare NULL or {@code []}, which takes any type. */
    UNTYPED,
    /** ERROR(), which has no value and so takes any type. */
    FAILURE,
    /** A bare word, such as a date part. */
    KEYWORD
  }

  public static Operand of(Type type) {
    return new Operand(type, Form.COMPUTED, null);
  }

  /** A literal of the value's own type; a bare NULL for null. */
  public static Operand literal(@Nullable Object value) {
    if (value instanceof Integer number) {
      return literal(number.longValue());
    }
    return new Operand(Values.typeOf(value), value == null ? Form.UNTYPED : Form.LITERAL, value);
  }

  public static Operand constant(Type type, @Nullable Object value) {
    return new Operand(type, Form.CONSTANT, value);
  }

  /** A word such as {@code DAY}, {@code WEEK(MONDAY)} or {@code NFKC}. */
  public static Operand keyword(String word) {
    return new Operand(Type.STRING, Form.KEYWORD, word.toUpperCase(Locale.ROOT));
  }

  /** The digits of a known number. */
  BigDecimal exact() {
    return written != null ? written : new BigDecimal(String.valueOf(value));
  }

  public boolean isKnown() {
    return form != Form.COMPUTED && form != Form.PARAMETER && form != Form.FAILURE;
  }

  public boolean isNull() {
    return isKnown() && value == null;
  }
}
