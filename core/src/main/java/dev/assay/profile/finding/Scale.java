package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A column's values on a scale: numbers as they are, and dates as days since 1970. */
final class Scale {
  private static final double MICROS_A_DAY = 86_400e6;

  private final ColumnFacts column;
  private final Type type;
  private final boolean amount;
  private final Map<String, Double> places = new HashMap<>();
  private final List<String> landmarks = new ArrayList<>();
  private @Nullable Expr expr;

  Scale(ColumnFacts column) {
    this.column = column;
    type = column.reader().type();
    amount = type.isNumber() && !ColumnNames.isIdentifier(column.name());
    for (Object value : column.landmarks()) {
      landmarks.add(Values.shown(value));
      places.put(Values.shown(value), place(value));
    }
  }

  /** The type of most values, which in a text column may be a number or a date. */
  Type type() {
    return type;
  }

  boolean isNumber() {
    return type.isNumber();
  }

  /** Whether it holds numbers whose size means something, as an identifier's does not. */
  boolean isAmount() {
    return amount;
  }

  boolean isDate() {
    return type.isTemporal() && !type.is(Kind.TIME);
  }

  /** The table's least, greatest and commonest values, where not every value is known. */
  List<String> landmarks() {
    return landmarks;
  }

  /** A value's place on the scale, or NaN. */
  double of(String written) {
    return places.computeIfAbsent(written, value -> place(column.reader().read(value)));
  }

  /** The column as a number or a date; NULL for cells of another kind. */
  Expr expr() {
    if (expr == null) {
      Expr cell = Sql.column(column.name());
      Type plain = type.isNumber() && !type.is(Kind.FLOAT64) ? Type.NUMERIC : type;
      expr =
          column
              .reader()
              .spelling()
              .filter(spelling -> column.type().is(Kind.STRING))
              .map(
                  spelling ->
                      castsAlike(plain)
                          ? Sql.expr("SAFE_CAST({0} AS {1})", cell, plain)
                          : spelling.convert(cell))
              .orElse(cell);
    }
    return expr;
  }

  /** Whether a plain cast, which is easier to read, gives every known cell the same value. */
  private boolean castsAlike(Type plain) {
    return column.values().values().stream()
        .allMatch(value -> Double.compare(of(value), cast(value, plain)) == 0);
  }

  private static double cast(String text, Type type) {
    try {
      return place(Conversions.cast(text, type.kind()));
    } catch (ValueException otherKind) {
      return Double.NaN;
    }
  }

  /** The day of a column of dates or moments. */
  Expr day() {
    return type.is(Kind.DATE) ? expr() : Sql.expr("DATE({0})", expr());
  }

  Expr literal(String written) {
    Object value =
        landmarks.contains(written)
            ? column.reader().parse(written)
            : column.reader().read(written);
    if (value instanceof BigDecimal decimal) {
      return literal(decimal);
    }
    return value == null
        ? Sql.expr("SAFE_CAST({0} AS {1})", written, column.type())
        : Sql.literal(value);
  }

  /** A number as it reads best: 5 rather than NUMERIC '5.00'. */
  static Expr literal(BigDecimal value) {
    BigDecimal bare = value.stripTrailingZeros();
    if (bare.scale() <= 0 && bare.precision() - bare.scale() <= 18) {
      return Sql.literal(bare.longValueExact());
    }
    return bare.precision() <= 15 || bare.scale() <= 0
        ? Sql.literal(bare.doubleValue())
        : Sql.literal(value);
  }

  static Expr literal(double value) {
    return literal(BigDecimal.valueOf(value));
  }

  static LocalDate date(double days) {
    return LocalDate.ofEpochDay((long) Math.floor(days));
  }

  static double place(@Nullable Object value) {
    if (value instanceof Number number) {
      return Double.isFinite(number.doubleValue()) ? number.doubleValue() + 0.0 : Double.NaN;
    }
    return value instanceof LocalDate || value instanceof LocalDateTime || value instanceof Instant
        ? Moments.micros(value) / MICROS_A_DAY
        : Double.NaN;
  }
}
