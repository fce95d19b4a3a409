package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import java.util.List;

/**
 * How a call fits a signature.
 *
 * @param cost lower for a closer fit
 */
public record Overload(Signature signature, List<Passed> arguments, Type result, int cost) {
  /**
   * One argument, in the signature's order.
   *
   * @param given its position in the call, or -1 for a default
   * @param type what it is converted to
   */
  public record Passed(int given, Operand operand, Type type) {}
}
