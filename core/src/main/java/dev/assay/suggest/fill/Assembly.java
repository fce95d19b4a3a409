package dev.assay.suggest.fill;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest run of pieces and constants that spells every example's output at once. */
final class Assembly {
  private record Option(Piece piece, List<String> values, double cost) {}

  /** How far each output is spelled, and the date that the last piece was a part of. */
  private record State(List<Integer> positions, @Nullable Object moment) {}

  private record Path(State state, @Nullable Path before, @Nullable Piece last, double cost) {}

  private static final int KEPT_ALIKE = 3;
  private static final int MOST_PATHS = 30_000;
  private static final double PIECE = 1;
  private static final double ODDNESS = 8;
  private static final double ECHO = 2.5;
  private static final double DOUBTED_NUMBER = 2.5;
  private final Goal goal;
  private final List<Option> options = new ArrayList<>();

  Assembly(Goal goal, List<Piece> pieces) {
    this.goal = goal;
    Map<List<Object>, List<Piece>> alike = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      alike
          .computeIfAbsent(
              List.of(
                  requireNonNull(goal.values(piece)),
                  piece.moment().<Object>map(Piece.MomentPart::of).orElse("")),
              key -> new ArrayList<>())
          .add(piece);
    }
    alike
        .values()
        .forEach(
            same -> {
              List<String> values = requireNonNull(goal.values(same.get(0)));
              // A lone letter or digit is found almost anywhere.
              double chance =
                  values.stream().allMatch(value -> value.length() <= 1)
                          && same.get(0).moment().isEmpty()
                      ? 0.5
                      : 0;
              Set<List<@Nullable String>> behaviours = new HashSet<>();
              same.stream()
                  .sorted(Comparator.comparingDouble(Piece::cost))
                  .limit(60)
                  .map(Piece::remembered)
                  .map(
                      piece ->
                          new Option(
                              piece,
                              values,
                              piece.cost() + chance + ODDNESS * goal.oddness(piece, values)))
                  .sorted(Comparator.comparingDouble(Option::cost))
                  .filter(
                      option ->
                          behaviours.add(
                              goal.others().stream()
                                  .map(option.piece()::of)
                                  .collect(Collectors.toList())))
                  .limit(KEPT_ALIKE)
                  .forEach(options::add);
            });
  }

  /** The best program, then those that do without one of its pieces. */
  List<Program> programs() {
    Path best = cheapest(piece -> false);
    if (best == null) {
      return List.of();
    }
    List<Path> paths = new ArrayList<>(List.of(best));
    for (Piece piece : pieces(best)) {
      Path other = piece.isConstant() ? null : cheapest(piece::equals);
      if (other != null) {
        paths.add(other);
      }
    }
    // The 1 of "1h 36m" and "1h 28m" may be fixed or come from the row, which is worth asking.
    Path unfixed =
        pieces(best).stream().anyMatch(this::isFixedNumber) ? cheapest(this::isFixedNumber) : null;
    if (unfixed != null && unfixed.cost() < best.cost() + DOUBTED_NUMBER) {
      paths.add(new Path(unfixed.state(), unfixed.before(), unfixed.last(), best.cost() + 0.3));
    }
    return paths.stream()
        .sorted(Comparator.comparingDouble(Path::cost))
        .map(
            path ->
                Program.of(
                    pieces(path), path.cost(), new ExampleEvidence(goal, pieces(path)).surplus()))
        .filter(program -> program.proof() >= 0)
        .toList();
  }

  private boolean isFixedNumber(Piece piece) {
    return piece.isConstant()
        && String.valueOf(piece.of(goal.examples().get(0).inputs()))
            .chars()
            .anyMatch(Character::isDigit);
  }

  private static List<Piece> pieces(Path path) {
    List<Piece> pieces = new ArrayList<>();
    for (Path at = path; at != null && at.last() != null; at = at.before()) {
      pieces.add(0, at.last());
    }
    return pieces;
  }

  private @Nullable Path cheapest(Predicate<Piece> banned) {
    PriorityQueue<Path> open = new PriorityQueue<>(Comparator.comparingDouble(Path::cost));
    Set<State> settled = new HashSet<>();
    open.add(
        new Path(new State(Collections.nCopies(goal.examples().size(), 0), null), null, null, 0));
    while (!open.isEmpty() && settled.size() < MOST_PATHS) {
      Path path = open.poll();
      if (!settled.add(path.state())) {
        continue;
      }
      List<Integer> at = path.state().positions();
      if (IntStream.range(0, at.size()).allMatch(i -> at.get(i) == output(i).length())) {
        return path;
      }
      for (Option option : options) {
        if (!banned.test(option.piece())) {
          extend(path, option, open);
        }
      }
      if (path.last() == null || !path.last().isConstant()) {
        extendByConstants(path, banned, open);
      }
    }
    return null;
  }

  private void extendByConstants(Path path, Predicate<Piece> banned, Queue<Path> open) {
    int examples = goal.examples().size();
    int start = path.state().positions().get(0);
    for (int end = start + 1; end <= output(0).length(); end++) {
      String text = output(0).substring(start, end);
      double cost =
          0.1 + text.codePoints().mapToDouble(this::fixedCost).sum() + ECHO * goal.echoes(text);
      Piece constant = Piece.constant(text, cost);
      if (banned.test(constant)
          || !extend(path, new Option(constant, Collections.nCopies(examples, text), cost), open)) {
        return;
      }
    }
  }

  /** With one example, letters and digits are more likely to come from the row than to be fixed. */
  private double fixedCost(int point) {
    if (!Character.isLetterOrDigit(point)) {
      return 0.02;
    }
    return goal.examples().size() == 1 ? 1.2 : Character.isDigit(point) ? 0.45 : 0.25;
  }

  private boolean extend(Path path, Option option, Queue<Path> open) {
    List<Integer> at = path.state().positions();
    for (int i = 0; i < at.size(); i++) {
      if (!output(i).startsWith(option.values().get(i), at.get(i))) {
        return false;
      }
    }
    Piece piece = option.piece();
    if (path.last() != null && cutsIntoDate(path.last(), piece, at)) {
      return true;
    }
    Object moment =
        piece.isConstant()
            ? path.state().moment()
            : piece.moment().map(Piece.MomentPart::family).orElse(null);
    // Further parts of the same date cost little, since it has been paid for.
    double cost =
        piece.isConstant()
            ? option.cost()
            : moment != null && moment.equals(path.state().moment())
                ? 0.15 + option.cost() / 8
                : PIECE + option.cost();
    long splitNumbers =
        IntStream.range(0, at.size())
            .filter(
                i ->
                    moment == null
                        && at.get(i) > 0
                        && at.get(i) < output(i).length()
                        && isSameRun(output(i).charAt(at.get(i) - 1), output(i).charAt(at.get(i))))
            .count();
    open.add(
        new Path(
            new State(
                IntStream.range(0, at.size())
                    .mapToObj(i -> at.get(i) + option.values().get(i).length())
                    .toList(),
                moment),
            path,
            piece,
            path.cost() + cost + 0.6 * splitNumbers / at.size()));
    return true;
  }

  /**
   * Whether a word or number would be glued together from a part of a date and something else, as
   * 01 could be from 0 and the quarter, or Sudan from Sunday.
   */
  private boolean cutsIntoDate(Piece last, Piece next, List<Integer> at) {
    if (last.moment().isEmpty() && next.moment().isEmpty()) {
      return false;
    }
    for (int i = 0; i < at.size(); i++) {
      String output = output(i);
      int here = at.get(i);
      if (here == 0
          || here == output.length()
          || !isSameRun(output.charAt(here - 1), output.charAt(here))) {
        continue;
      }
      int before = String.valueOf(last.of(goal.examples().get(i).inputs())).length();
      int after = String.valueOf(next.of(goal.examples().get(i).inputs())).length();
      // Digits do run together in 20260301, 20261 and 2020s.
      boolean isCompact = !last.isConstant() && (before > 2 || (before == 2 && after >= 2));
      if (!Character.isDigit(output.charAt(here)) || !isCompact) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSameRun(char before, char after) {
    return (Character.isDigit(before) && Character.isDigit(after))
        || (Character.isLetter(before) && Character.isLowerCase(after));
  }

  private String output(int example) {
    return goal.examples().get(example).output();
  }
}
