package dev.assay.sql.dialect;

import dev.assay.sql.function.CallException;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.stream.LongStream;

/** Aggregates whose text depends on their clauses. */
public final class AggregateBodies {
  private static final int MOST_QUANTILES = 100_000;

  private AggregateBodies() {}

  /** Whether ARRAY_AGG, STRING_AGG or ARRAY_CONCAT_AGG leaves NULLs out. */
  public static boolean skipsNulls(Lowering call) {
    return call.modifiers().nulls() == Expr.Nulls.IGNORE || !call.name().equals("ARRAY_AGG");
  }

  /** Those three, from the engine's own {@code @list} of the values. */
  static String collect(Lowering call) {
    String list = call.run("list");
    String whole =
        switch (call.name()) {
          case "STRING_AGG" -> call.syntax().joined(list, call.argument(1));
          case "ARRAY_CONCAT_AGG" -> "flatten(" + list + ")";
          default -> list;
        };
    String none = Long.valueOf(0).equals(call.modifiers().limit()) ? " AND FALSE" : "";
    return call.fill(
            "CASE WHEN count(" + (skipsNulls(call) ? "{0}" : "*") + "){over} > 0" + none + " THEN ")
        + whole
        + " END";
  }

  /** The array of the fractions at which APPROX_QUANTILES cuts. */
  public static String quantileFractions(Lowering call) {
    if (!(call.known(1) instanceof Long parts) || parts < 1 || parts > MOST_QUANTILES) {
      throw new CallException(
          "APPROX_QUANTILES takes a literal number of parts, from 1 to 100,000.");
    }
    return call.syntax()
        .literal(
            LongStream.rangeClosed(0, parts).mapToObj(i -> (double) i / parts).toList(),
            Type.array(Type.FLOAT64));
  }

  public static boolean respectsNulls(Lowering call) {
    return call.modifiers().nulls() == Expr.Nulls.RESPECT;
  }

  public static void requireFraction(Lowering call) {
    if (!(call.known(1) instanceof Number fraction)
        || !(fraction.doubleValue() >= 0 && fraction.doubleValue() <= 1)) {
      throw new CallException(call.name() + " takes a literal fraction from 0 to 1.");
    }
  }

  /**
   * From the engine's own {@code @interpolate}. NULLs that are respected come first, and between a
   * NULL and a value lies that value.
   */
  static String continuousPercentile(Lowering call) {
    requireFraction(call);
    if (!respectsNulls(call)) {
      return call.run("interpolate");
    }
    String place = "{1} * (count(*){over} - 1)";
    String nulls = "(count(*){over} - count({0}){over})";
    String lowest =
        call.type().is(Kind.FLOAT64)
            ? "-Infinity"
            : "-"
                + "9".repeat(DecimalTypes.whole(call.typeOf(0)))
                + "."
                + "9".repeat(call.typeOf(0).scale());
    return call.fill("CASE WHEN " + place + " >= " + nulls + " THEN ")
        + call.withArguments(
                List.of(
                    "COALESCE("
                        + call.argument(0)
                        + ", "
                        + call.syntax().cast(call.string(lowest), call.typeOf(0))
                        + ")",
                    call.argument(1)))
            .run("interpolate")
        + call.fill(" WHEN " + place + " > " + nulls + " - 1 THEN min({0}){over} END");
  }
}
