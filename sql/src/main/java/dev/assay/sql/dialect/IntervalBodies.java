package dev.assay.sql.dialect;

import dev.assay.sql.function.CallException;
import dev.assay.sql.runtime.Intervals;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import java.util.Collections;
import java.util.List;

/** Makes INTERVAL values. */
final class IntervalBodies {
  private IntervalBodies() {}

  static String ofStep(Lowering call) {
    String part = String.valueOf(call.known(1));
    try {
      Intervals.of(0, part);
    } catch (ValueException e) {
      throw new CallException(e.getMessage());
    }
    return call.known(0) instanceof Long amount
        ? call.syntax().literal(Intervals.of(amount, part), Type.INTERVAL)
        : call.java("INTERVAL");
  }

  /** Java takes five arguments, so the seconds are added afterwards. */
  static String make(Lowering call) {
    String rest =
        call.with(
                "MAKE_INTERVAL",
                Type.INTERVAL,
                Collections.nCopies(5, Type.INT64),
                call.arguments().subList(0, 5))
            .java();
    if (Long.valueOf(0).equals(call.known(5))) {
      return rest;
    }
    String seconds =
        call.with(
                "INTERVAL",
                Type.INTERVAL,
                List.of(Type.INT64, Type.STRING),
                List.of(call.argument(5), "'SECOND'"))
            .java();
    return call.with(
            "INTERVAL_PLUS",
            Type.INTERVAL,
            List.of(Type.INTERVAL, Type.INTERVAL),
            List.of(rest, seconds))
        .java();
  }
}
