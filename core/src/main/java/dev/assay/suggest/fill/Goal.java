package dev.assay.suggest.fill;

import dev.assay.profile.finding.text.Shapes;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The examples that pieces must help to explain, and other rows on which they should make sense.
 */
record Goal(List<Example> examples, List<Inputs> others) {
  /** A piece's values on the examples; null if it has none on some. */
  @Nullable List<String> values(Piece piece) {
    List<String> values = new ArrayList<>(examples.size());
    for (Example example : examples) {
      String value = piece.of(example.inputs());
      if (value == null) {
        return null;
      }
      values.add(value);
    }
    return values;
  }

  /** Whether each example's output holds the piece's value, in this case or, if asked, in any. */
  boolean admits(Piece piece, boolean anyCase) {
    boolean filled = false;
    for (Example example : examples) {
      String value = piece.of(example.inputs());
      if (value == null
          || !(anyCase
              ? Schema.key(example.output()).contains(Schema.key(value))
              : example.output().contains(value))) {
        return false;
      }
      filled |= !value.isEmpty();
    }
    return filled;
  }

  /**
   * How badly a piece does on the other rows: by giving nothing, or values shaped unlike the
   * examples'.
   */
  double oddness(Piece piece, List<String> onExamples) {
    Set<String> shapes = onExamples.stream().map(Goal::shape).collect(Collectors.toSet());
    double odd = 0;
    for (Inputs row : others) {
      String value = piece.of(row);
      odd +=
          value == null || (value.isEmpty() && !shapes.contains(""))
              ? 1
              : shapes.contains(shape(value)) ? 0 : 0.12;
    }
    return others.isEmpty() ? 0 : odd / others.size();
  }

  private static String shape(String value) {
    return Shapes.loose(value);
  }
}
