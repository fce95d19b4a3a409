package dev.assay.sql.compile;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.function.CallText;
import java.util.List;

/**
 * A translated query.
 *
 * @param keys the further columns of the text that give its order
 * @param ofStructs whether its one column is a struct that stands for the row
 */
record Relation(String text, List<Output> outputs, List<CallText.SortKey> keys, boolean ofStructs) {
  /** A column, and the quoted name that the text gives it. */
  record Output(String name, String label, Typed value) {}

  Relation withText(String other) {
    return new Relation(other, outputs, keys, ofStructs);
  }

  String labels() {
    return outputs.stream().map(Output::label).collect(joining(", "));
  }
}
