package dev.assay.suggest.fill;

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
  static final String PLAIN = "-?(?:\\d{1,20}(?:\\.\\d{1,9})?|\\.\\d{1,9})(?:[eE][-+]?\\d)?";

  /** The number that a piece of text spells. A row that was not seen may spell none. */
  static Amount of(Piece text) {
    return new Amount(
        () ->
            Sql.expr(
                "SAFE_CAST({0} AS NUMERIC)",
                text.sql().get() instanceof Expr.Cast asText ? asText.value() : text.sql().get()),
        row -> {
          String digits = text.of(row);
          return digits == null || !digits.matches(PLAIN) ? null : nine(new BigDecimal(digits));
        },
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
