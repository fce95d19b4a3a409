package dev.assay.suggest.fill;

import dev.assay.spelling.NumberText;
import dev.assay.sql.Sql;
import dev.assay.sql.function.Operand;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A number of each row, in GoogleSQL and in Java. */
record Amount(
    Supplier<Expr> sql, Function<Inputs, @Nullable BigDecimal> value, double cost, String note) {
  /** Fewer than NUMERIC holds, to leave room for arithmetic. */
  private static final int MOST_DIGITS = 20;

  /** What a cast to NUMERIC makes of a text; null where it makes nothing. */
  static @Nullable BigDecimal cast(@Nullable String text) {
    NumberText number = text == null ? null : NumberText.parse(text, '.');
    if (number == null || !number.isPlain()) {
      return null;
    }
    BigDecimal value = number.value();
    return value.precision() - value.scale() <= MOST_DIGITS ? nine(value) : null;
  }

  /** The number that a piece of text spells. A row that was not seen may spell none. */
  static Amount of(Piece text) {
    return new Amount(
        () ->
            Sql.expr(
                "SAFE_CAST({0} AS NUMERIC)",
                text.sql().get() instanceof Expr.Cast asText ? asText.value() : text.sql().get()),
        row -> cast(text.of(row)),
        text.cost() + 0.4,
        "");
  }

  Amount then(double more, UnaryOperator<BigDecimal> java, String template, Object... arguments) {
    return new Amount(
        () ->
            Sql.expr(
                template,
                Stream.concat(
                        Stream.of(sql.get()),
                        Stream.of(arguments)
                            .map(
                                each -> each instanceof BigDecimal number ? literal(number) : each))
                    .toArray()),
        row -> {
          BigDecimal number = value.apply(row);
          return number == null ? null : java.apply(number);
        },
        cost + more,
        note);
  }

  Amount with(
      Amount other,
      String template,
      BiFunction<BigDecimal, BigDecimal, @Nullable BigDecimal> java,
      double more) {
    return new Amount(
        () -> Sql.expr(template, sql.get(), other.sql.get()),
        row -> {
          BigDecimal first = value.apply(row);
          BigDecimal second = other.value.apply(row);
          return first == null || second == null ? null : java.apply(first, second);
        },
        cost + other.cost + more,
        "");
  }

  Amount plus(BigDecimal offset, double more) {
    return then(
        more,
        number -> number.add(offset),
        offset.signum() < 0 ? "{0} - {1}" : "{0} + {1}",
        offset.abs());
  }

  Amount named(String name) {
    return new Amount(sql, value, cost, name);
  }

  static BigDecimal divide(BigDecimal number, BigDecimal by) {
    return number.divide(by, Type.NUMERIC_SCALE, RoundingMode.HALF_UP);
  }

  static BigDecimal nine(BigDecimal number) {
    return number.setScale(Type.NUMERIC_SCALE, RoundingMode.HALF_UP);
  }

  private static Expr literal(BigDecimal number) {
    return number.stripTrailingZeros().scale() <= 0
            && number.abs().compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) < 0
        ? Sql.literal(number.longValue())
        : new Expr.Literal(Operand.fractional(number.stripTrailingZeros(), number.doubleValue()));
  }
}
