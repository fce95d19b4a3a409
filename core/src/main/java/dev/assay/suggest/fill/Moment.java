package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.time.LocalDate;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A date or time of each row, in GoogleSQL and, as microseconds, in Java. */
record Moment(Supplier<Expr> sql, Function<Inputs, @Nullable Long> value, double cost) {
  static final long SECOND = 1_000_000;
  static final long DAY = 86_400 * SECOND;

  Moment then(double more, LongUnaryOperator change, String template, Object... arguments) {
    return new Moment(
        () ->
            Sql.expr(template, Stream.concat(Stream.of(sql.get()), Stream.of(arguments)).toArray()),
        row -> {
          Long micros = value.apply(row);
          return micros == null ? null : change.applyAsLong(micros);
        },
        cost + more);
  }

  Moment plusMinutes(long minutes, double more) {
    return then(
        more,
        micros -> micros + minutes * 60 * SECOND,
        "DATETIME_ADD({0}, INTERVAL {1} MINUTE)",
        minutes);
  }

  Moment plusDays(long days, double more) {
    return then(more, micros -> micros + days * DAY, "DATETIME_ADD({0}, INTERVAL {1} DAY)", days);
  }

  Moment plusMonths(long months, double more) {
    return then(
        more,
        micros ->
            Moments.micros(LocalDate.ofEpochDay(Math.floorDiv(micros, DAY)).plusMonths(months))
                + Math.floorMod(micros, DAY),
        "DATETIME_ADD({0}, INTERVAL {1} MONTH)",
        months);
  }

  Moment startOf(String period, double more) {
    return then(more, called("TRUNC_MOMENT", period), "DATETIME_TRUNC({0}, " + period + ")");
  }

  Moment endOf(String period, double more) {
    return then(more, called("LAST_DAY", period), "DATETIME(LAST_DAY({0}, " + period + "))");
  }

  private static LongUnaryOperator called(String function, String period) {
    JavaCall call = JavaCall.safe(function, Type.DATETIME, Type.STRING);
    return micros ->
        Long.parseLong(
            requireNonNullElse(call.apply(new String[] {String.valueOf(micros), period}), "0"));
  }
}
