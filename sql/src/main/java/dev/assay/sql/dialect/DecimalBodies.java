package dev.assay.sql.dialect;

import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/** NUMERIC arithmetic, in the engine where its types hold the result, and in Java where not. */
public final class DecimalBodies {
  /** The digits of an exact sum or product. */
  public record Exact(String symbol, int whole, int scale, boolean fits) {
    public static Exact of(Lowering call) {
      String symbol = DecimalTypes.symbol(call.name());
      Type a = call.typeOf(0);
      Type b = call.typeOf(1);
      boolean product = symbol.equals("*");
      int scale = product ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
      int whole =
          product
              ? DecimalTypes.whole(a) + DecimalTypes.whole(b)
              : Math.max(DecimalTypes.whole(a), DecimalTypes.whole(b)) + 1;
      boolean fits =
          whole <= DecimalTypes.whole(call.type()) && whole + scale < DecimalTypes.WIDEST;
      if (!fits && call.type().is(Kind.BIGNUMERIC)) {
        throw call.refusal("BIGNUMERIC arithmetic of more than 38 digits");
      }
      return new Exact(symbol, whole, scale, fits);
    }
  }

  private DecimalBodies() {}

  public static String arithmetic(Lowering call) {
    if (DecimalTypes.symbol(call.name()).equals("/")) {
      return divide(call);
    }
    Exact exact = Exact.of(call);
    return exact.fits()
        ? call.fill("CAST({0} " + exact.symbol() + " {1} AS {type})")
        : call.java("$" + exact.symbol());
  }

  private static String divide(Lowering call) {
    if (call.type().is(Kind.BIGNUMERIC)) {
      throw call.refusal("BIGNUMERIC division");
    }
    return call.run("divide");
  }

  /** Roots, powers and logarithms. */
  public static String transcendental(Lowering call) {
    if (call.type().is(Kind.BIGNUMERIC)) {
      throw call.refusal(call.name() + " of BIGNUMERIC");
    }
    return call.java();
  }

  static String average(Lowering call) {
    Type total = DecimalTypes.result("SUM", call.typeOf(0), call.typeOf(0), null);
    return divide(
        call.with(
            "$/",
            call.type(),
            List.of(total, Type.numeric(19, 0)),
            List.of(
                call.syntax().cast(call.fill("sum({distinct}{0}){over}"), total),
                call.fill("count({distinct}{0}){over}"))));
  }

  public static String round(Lowering call) {
    if (!(call.known(1) instanceof Long digits) || digits < 0 || call.arguments().size() > 2) {
      return call.java();
    }
    if (digits >= call.typeOf(0).scale()) {
      return call.fill("CAST({0} AS {type})");
    }
    if (!call.name().equals("ROUND")) {
      return call.java();
    }
    String rounded = "CAST(round({0}, " + digits + ") AS {type})";
    boolean hasRoom = DecimalTypes.whole(call.typeOf(0)) < DecimalTypes.whole(call.type());
    return call.fill(
        hasRoom
            ? rounded
            : "CASE WHEN abs(CAST({0} AS DOUBLE)) < 9e28 THEN " + rounded + " ELSE {java} END");
  }
}
