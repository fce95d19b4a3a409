package dev.assay.sql.function;

import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One parameter of a function, which the table writes as {@code name=>TYPE=default...}.
 *
 * @param name empty unless the argument can be named
 * @param type a type, or one of the table's words for a family of types
 */
record Formal(String name, String type, @Nullable Operand byDefault, boolean repeats) {
  static Formal parse(String written) {
    int arrow = written.indexOf("=>");
    boolean repeats = written.endsWith("...");
    String rest =
        written.substring(arrow < 0 ? 0 : arrow + 2, written.length() - (repeats ? 3 : 0));
    int equals = rest.indexOf('=');
    String type = equals < 0 ? rest : rest.substring(0, equals);
    return new Formal(
        written.substring(0, Math.max(0, arrow)),
        type,
        equals < 0 ? null : value(type, rest.substring(equals + 1)),
        repeats);
  }

  private static Operand value(String type, String text) {
    if (type.equals("WORD")) {
      return Operand.keyword(text);
    }
    if (type.equals("BYTES")) {
      return Operand.literal(Conversions.cast(text.substring(1, text.length() - 1), Kind.BYTES));
    }
    if (text.equals("NULL")) {
      return Operand.literal(null);
    }
    return Operand.literal(
        text.startsWith("'")
            ? text.substring(1, text.length() - 1)
            : Conversions.cast(text, Kind.valueOf(type)));
  }

  /** Whether all parameters of this sort share one type. */
  boolean isVariable() {
    return type.equals("T") || type.equals("ORDERED") || type.equals("EQUAL");
  }

  /** The type that an operand is converted to, if this parameter can take such a one. */
  @Nullable Type target(Operand operand, @Nullable Type variable) {
    Type own = operand.type();
    if ((operand.form() == Operand.Form.KEYWORD) != type.equals("WORD")) {
      return null;
    }
    return switch (type) {
      case "T" -> variable;
      case "ORDERED" -> variable != null && variable.isOrderable() ? variable : null;
      case "EQUAL" -> variable != null && variable.isComparable() ? variable : null;
      case "ARRAY<T>" -> variable == null ? null : Type.array(variable);
      case "ANY", "WORD" -> own;
      case "TEXT" -> own.isOrderable() && !own.is(Kind.BYTES) ? Type.STRING : null;
      case "DEC" ->
          Coercions.canCoerce(operand, Type.BIGNUMERIC) ? Coercions.narrowest(operand) : null;
      default -> ResultTypes.named(type);
    };
  }

  @Override
  public String toString() {
    String shown =
        switch (type) {
          case "DEC" -> "NUMERIC";
          case "WORD" -> "part";
          case "T", "ORDERED", "EQUAL", "TEXT" -> "ANY";
          case "ARRAY<T>" -> "ARRAY<ANY>";
          default -> type;
        };
    String named = name.isEmpty() ? shown : name + " => " + shown;
    return byDefault != null ? "[" + named + "]" : repeats ? named + "..." : named;
  }
}
