package dev.assay.sql.function;

import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import java.util.List;

/** A call whose function and types are settled. */
public interface Resolved {
  /** What to pass on when this call is an argument of another. */
  Operand result();

  default Type type() {
    return result().type();
  }

  /**
   * The call's text, safe to put beside any operator.
   *
   * @throws CallException when the engine cannot give GoogleSQL's answer
   */
  String lower(Dialect dialect, CallText text);

  default String lower(Dialect dialect, List<String> arguments) {
    return lower(dialect, CallText.of(arguments));
  }
}
