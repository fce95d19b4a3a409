package dev.assay.suggest.fill;

import dev.assay.profile.finding.text.Shapes;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The examples that pieces must help to explain, and other rows on which they should make sense.
 */
record Goal(List<Example> examples, List<Inputs> others) {
  private static final Pattern WORD = Pattern.compile("\\pL+|\\d+");
  private static final Pattern JOINED =
      Pattern.compile("(?<=\\pL)['-]?\\pL|(?<=\\pL['-])\\pL|(?<=\\d)[\\d\\pL]");
  private static final String INSIDE = " inside";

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
    Set<String> edges = new HashSet<>();
    for (int i = 0; i < examples.size(); i++) {
      edges.addAll(edges(examples.get(i).inputs(), onExamples.get(i)));
    }
    boolean cut =
        piece.moment().isEmpty()
            && IntStream.range(0, examples.size())
                .noneMatch(i -> edges(examples.get(i).inputs(), onExamples.get(i)).isEmpty());
    double odd = 0;
    for (Inputs row : others) {
      String value = piece.of(row);
      odd +=
          value == null || (value.isEmpty() && !shapes.contains(""))
              ? 1
              : shapes.contains(shape(value)) ? 0 : 0.12;
      if (value != null && cut) {
        odd +=
            0.15
                * edges(row, value).stream()
                    .filter(edge -> edge.endsWith(INSIDE) && !edges.contains(edge))
                    .count();
      }
    }
    return others.isEmpty() ? 0 : odd / others.size();
  }

  /**
   * The words of a constant that every example's row holds and some other row lacks, and which
   * therefore were probably copied.
   */
  long echoes(String constant) {
    return WORD.matcher(constant)
        .results()
        .map(java.util.regex.MatchResult::group)
        .filter(
            word ->
                examples.stream().allMatch(example -> holds(example.inputs(), word))
                    && others.stream().anyMatch(row -> !holds(row, word)))
        .count();
  }

  /** A lone capital may be an initial. */
  private static boolean holds(Inputs row, String word) {
    boolean initial = word.length() == 1 && Character.isUpperCase(word.charAt(0));
    return row.cells().stream()
        .filter(Objects::nonNull)
        .flatMap(cell -> WORD.matcher(cell).results())
        .anyMatch(
            own ->
                initial
                    ? own.group().regionMatches(true, 0, word, 0, 1)
                    : own.group().equalsIgnoreCase(word));
  }

  /**
   * Whether each end of a value lies inside a word of the row, at the best place where the row
   * holds it.
   */
  private static List<String> edges(Inputs row, String value) {
    List<String> best = List.of();
    for (String cell : row.cells()) {
      for (int at = cell == null || value.isEmpty() ? -1 : cell.indexOf(value);
          cell != null && at >= 0;
          at = cell.indexOf(value, at + 1)) {
        List<String> own =
            List.of("start" + side(cell, at), "end" + side(cell, at + value.length()));
        if (own.stream().noneMatch(edge -> edge.endsWith(INSIDE))) {
          return own;
        }
        best = best.isEmpty() ? own : best;
      }
    }
    return best;
  }

  private static String side(String cell, int at) {
    return JOINED.matcher(cell).useTransparentBounds(true).region(at, cell.length()).lookingAt()
        ? INSIDE
        : "";
  }

  private static String shape(String value) {
    return Shapes.loose(value);
  }
}
