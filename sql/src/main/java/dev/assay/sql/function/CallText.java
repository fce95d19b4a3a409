package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import java.util.List;

/**
 * The parts of a call, already in the dialect's text.
 *
 * @param arguments one for each operand, not yet coerced, each safe to put beside any operator
 * @param orderBy an aggregate's own sort keys
 * @param over what follows OVER, with its brackets; empty when there is none
 */
public record CallText(List<String> arguments, List<SortKey> orderBy, String over) {
  /** A sort key, with GoogleSQL's default place for NULL already worked out. */
  public record SortKey(Type type, String text, boolean descending, boolean nullsFirst) {}

  public static CallText of(List<String> arguments) {
    return new CallText(arguments, List.of(), "");
  }
}
