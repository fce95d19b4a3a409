package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Weighs a run of pieces against what the examples can prove. With enough pieces, any few short
 * outputs can be spelt from a row by chance.
 */
record ExampleEvidence(Goal goal, List<Piece> pieces) {
  /** The cost that one simple piece has, which needs no more proof than that it fits. */
  private static final double FREE = 2.5;

  /** About how many halvings of chance one unit of cost stands for. */
  private static final double BITS_A_COST = 4;

  /**
   * The surplus that a choice between two programs needs, since each is fitted to fewer examples.
   */
  static final double FOR_A_CHOICE = BITS_A_COST * (FREE + 3);

  private static final double BITS_A_DIGIT = 3.3;
  private static final double BITS_A_LETTER = 4.5;

  /** The bits of proof beyond those that the pieces need; negative where there are too few. */
  double surplus() {
    List<Piece> taken = pieces.stream().filter(piece -> !piece.isConstant()).toList();
    return taken.isEmpty() || isMostlyByHeart(taken)
        ? -1
        : taken.stream().mapToDouble(this::bits).sum() - BITS_A_COST * (cost(taken) - FREE);
  }

  /** Whether a letter or two of one example is all that comes from the row. */
  private boolean isMostlyByHeart(List<Piece> taken) {
    Example first = goal.examples().get(0);
    long said = first.output().codePoints().filter(Character::isLetterOrDigit).count();
    int explained =
        taken.stream().mapToInt(piece -> String.valueOf(piece.of(first.inputs())).length()).sum();
    return goal.examples().size() == 1
        && explained < 3
        && explained * 2L < said
        && !first.output().matches(".*\\d.*");
  }

  /** A value that recurs among the examples proves little more the second time. */
  private double bits(Piece piece) {
    List<String> values = requireNonNull(goal.values(piece));
    Set<String> different = Set.copyOf(values);
    return values.size()
        - different.size()
        + different.stream()
            .flatMapToInt(String::codePoints)
            .mapToDouble(
                point ->
                    Character.isLetter(point)
                        ? BITS_A_LETTER
                        : Character.isDigit(point) ? BITS_A_DIGIT : 1)
            .sum();
  }

  /** A date is paid for once, however many of its parts are used. */
  private static double cost(List<Piece> taken) {
    Set<Object> dates = new HashSet<>();
    return taken.stream()
        .mapToDouble(
            piece ->
                piece.moment().filter(part -> !dates.add(part.family())).isPresent()
                    ? 0.4
                    : 1 + piece.cost())
        .sum();
  }
}
