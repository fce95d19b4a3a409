package dev.assay.source;

import java.util.List;
import java.util.Map;

/**
 * What a table's own definition promises.
 *
 * @param key the columns of its primary key, if it has one
 * @param unique its other sets of columns whose values do not repeat
 * @param allowed the values of each column that is an enumeration
 */
public record Constraints(
    List<String> key,
    List<String> required,
    List<List<String>> unique,
    List<ForeignKey> references,
    Map<String, List<String>> allowed) {
  public static final Constraints NONE =
      new Constraints(List.of(), List.of(), List.of(), List.of(), Map.of());

  /** Columns whose values occur in those of another table. */
  public record ForeignKey(List<String> columns, SourceSpec table, List<String> theirs) {}
}
