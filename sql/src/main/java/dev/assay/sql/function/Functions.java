package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import java.util.List;
import java.util.Optional;

/** Resolves operators, casts and functions. Names are in any case. */
@SuppressWarnings("DoNotCallSuggester")
public final class Functions {
  /** Where a function may stand. An aggregate may also have OVER. */
  public enum Role {
    SCALAR,
    AGGREGATE,
    WINDOW
  }

  private Functions() {}

  public static Resolved resolve(String name, List<Operand> operands, Modifiers modifiers) {
    throw new CallException("Unknown function " + name + ".");
  }

  public static Resolved cast(Operand operand, Type target, boolean safe) {
    throw new CallException("Unknown cast.");
  }

  /** The value of a literal such as {@code DATE '2024-01-05'}. */
  public static Operand typedLiteral(Type type, String text) {
    return cast(Operand.literal(text), type, false).result();
  }

  public static Optional<Role> role(String name) {
    return Optional.empty();
  }

  /** Whether the argument at this position, as written, is a bare word such as a date part. */
  public static boolean keywordAt(String name, int index) {
    return false;
  }

  /** Whether {@code INTERVAL n PART} at this position is passed as two operands. */
  public static boolean intervalAt(String name, int index) {
    return false;
  }

  /** Whether two calls with the same arguments may differ. */
  public static boolean isVolatile(String name) {
    return name.equalsIgnoreCase("RAND") || name.equalsIgnoreCase("GENERATE_UUID");
  }

  /** The items of an ORDER BY that sort by one value as GoogleSQL does: NULL, NaN, the rest. */
  public static String sortKeys(
      Type type, String text, boolean descending, boolean nullsFirst, Dialect dialect) {
    if (dialect == Dialect.BIGQUERY) {
      String nulls = nullsFirst != descending ? "" : nullsFirst ? " NULLS FIRST" : " NULLS LAST";
      return text + (descending ? " DESC" : "") + nulls;
    }
    // Both engines sort NaN highest, so it comes lowest in the reverse order of the negation.
    boolean negated = type.is(Type.Kind.FLOAT64);
    return (negated ? "(-" + text + ")" : text)
        + (descending != negated ? " DESC" : " ASC")
        + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
  }
}
