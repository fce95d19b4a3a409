package dev.assay.profile.measure;

import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads the cells of a column's main kind as values. A cell of another kind has none, and nor has
 * NaN or an infinity.
 *
 * @param stored the type in which the source holds the cells
 * @param spelling for stored text, how most of it writes a number, a time or a truth
 */
public record CellReader(Type stored, Optional<Spelling> spelling) {
  public Type type() {
    return spelling.map(Spelling::type).orElse(stored);
  }

  /** Whether the values are numbers or times, which have a summary. */
  public boolean isOrdered() {
    return type().isNumber() || type().isTemporal();
  }

  /** The value of a cell's text, which for a stored type is the text that the engine gives. */
  public @Nullable Object read(String cell) {
    Object value =
        spelling.isPresent()
            ? spelling.get().read(cell).orElse(null)
            : isOrdered() ? parse(cell) : null;
    return value == null || (value instanceof Double real && !Double.isFinite(real))
        ? null
        : canonical(value);
  }

  /** The value of plain or ISO text. */
  public Object parse(String text) {
    return canonical(
        type().isDecimal() ? new BigDecimal(text) : Conversions.cast(text, type().kind()));
  }

  /** NULL in place of a value that is not finite. */
  public Expr finite(Expr value) {
    return type().is(Kind.FLOAT64)
        ? Sql.expr("IF(IS_NAN({0}) OR IS_INF({0}), NULL, {0})", value)
        : value;
  }

  /** One form for equal values: a decimal has its column's scale, and zero has no sign. */
  Object canonical(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.setScale(type().scale(), RoundingMode.HALF_UP);
    }
    return value instanceof Double real ? (Object) (real + 0.0) : value;
  }

  /** A number or a time as a double, for arithmetic that need not be exact. */
  static double place(Object value) {
    return value instanceof Number number ? number.doubleValue() : (double) Moments.micros(value);
  }
}
