package dev.assay.sql.runtime;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/**
 * The PATTERN of MATCH_RECOGNIZE, as an automaton. One pass from the last row to the first finds
 * the preferred way on from each state and row, so no pattern makes it backtrack.
 */
final class MatchFinder {
  private static final int MOST_STATES = 50_000;
  private static final int MOST_CHOICES = 1 << 30;
  private static final int MOST_MATCHED_ROWS = 5_000_000;
  private static final int NO_MATCH = -1;

  private enum Step {
    ACCEPT,
    ROW,
    START,
    END,
    CHOICE
  }

  /** {@code other} is a ROW's symbol, or the state that a CHOICE likes less. */
  private record State(Step step, int next, int other) {}

  private final List<State> states = new ArrayList<>(List.of(new State(Step.ACCEPT, 0, 0)));
  private final List<String> words;
  private final int symbols;
  private final int start;

  /** The code is the number of symbols, and then that of {@code RowPattern.code}. */
  MatchFinder(String code) {
    words = List.of(code.split(" ", -1));
    symbols = number(0);
    start = build(1, 0);
  }

  /** The state that matches the part at this word, and goes on to {@code next}. */
  private int build(int at, int next) {
    return switch (words.get(at)) {
      case "^" -> add(Step.START, next, 0);
      case "$" -> add(Step.END, next, 0);
      case "then" -> {
        int state = next;
        List<Integer> parts = operands(at);
        for (int i = parts.size() - 1; i >= 0; i--) {
          state = build(parts.get(i), state);
        }
        yield state;
      }
      case "or" ->
          operands(at).stream()
              .map(part -> build(part, next))
              .reduce((first, second) -> add(Step.CHOICE, first, second))
              .orElseThrow();
      case "more", "fewer" -> repeat(at, next);
      default -> add(Step.ROW, next, number(at));
    };
  }

  private int repeat(int at, int next) {
    boolean greedy = words.get(at).equals("more");
    int least = number(at + 1);
    int most = number(at + 2);
    int state = next;
    if (most < 0) {
      state = add(Step.CHOICE, 0, 0);
      states.set(state, choice(greedy, build(at + 3, state), next));
    }
    for (int i = least; i < most; i++) {
      State optional = choice(greedy, build(at + 3, state), next);
      state = add(Step.CHOICE, optional.next(), optional.other());
    }
    for (int i = 0; i < least; i++) {
      int before = state;
      state = build(at + 3, state);
      if (state == before) {
        break;
      }
    }
    return state;
  }

  private static State choice(boolean greedy, int again, int onward) {
    return greedy ? new State(Step.CHOICE, again, onward) : new State(Step.CHOICE, onward, again);
  }

  private List<Integer> operands(int at) {
    List<Integer> found = new ArrayList<>();
    for (int part = at + 2; found.size() < number(at + 1); part = after(part)) {
      found.add(part);
    }
    return found;
  }

  private int after(int at) {
    int word = at;
    for (int open = 1; open > 0; open--) {
      switch (words.get(word)) {
        case "then", "or" -> {
          open += number(word + 1);
          word += 2;
        }
        case "more", "fewer" -> {
          open++;
          word += 3;
        }
        default -> word++;
      }
    }
    return word;
  }

  private int number(int at) {
    return Integer.parseInt(words.get(at));
  }

  private int add(Step step, int next, int other) {
    if (states.size() == MOST_STATES) {
      throw new ValueException("The PATTERN is too large. Give its quantifiers smaller bounds.");
    }
    states.add(new State(step, next, other));
    return states.size() - 1;
  }

  /**
   * Each row of each match, as "match,row,place in the match,symbol", with semicolons between.
   *
   * @param truths for each row and each symbol, 1 or 0
   * @param firstRow the number of the partition's first row
   */
  String matches(String truths, long firstRow, boolean overlapping, boolean longest) {
    int rows = truths.length() / symbols;
    if ((rows + 1L) * states.size() > MOST_CHOICES) {
      throw new ValueException("This partition has too many rows for its PATTERN. Divide it.");
    }
    BitSet second = new BitSet();
    int[] ends = ends(truths, longest, second);
    StringJoiner found = new StringJoiner(";");
    int count = 0;
    long matched = 0;
    for (int first = 0; first < rows; ) {
      if (ends[first] > first) {
        matched += ends[first] - first;
        if (matched > MOST_MATCHED_ROWS) {
          throw new ValueException(
              "The matches of one partition have more than 5,000,000 rows. Divide it.");
        }
        follow(first, firstRow, ++count, second, found);
      }
      first = overlapping ? first + 1 : Math.max(first + 1, ends[first]);
    }
    return found.toString();
  }

  /** Where the match from each row ends. It notes the choices that go their second way. */
  private int[] ends(String truths, boolean longest, BitSet second) {
    int rows = truths.length() / symbols;
    int[] order = order();
    int[] ends = new int[rows + 1];
    int[] later = new int[states.size()];
    int[] here = new int[states.size()];
    for (int row = rows; row >= 0; row--) {
      for (int id : order) {
        State state = states.get(id);
        int next = state.next();
        here[id] =
            switch (state.step()) {
              case ACCEPT -> row;
              case START -> row == 0 ? here[next] : NO_MATCH;
              case END -> row == rows ? here[next] : NO_MATCH;
              case ROW ->
                  row < rows && truths.charAt(row * symbols + state.other()) == '1'
                      ? later[next]
                      : NO_MATCH;
              case CHOICE -> {
                boolean other = longest ? here[state.other()] > here[next] : here[next] == NO_MATCH;
                second.set(row * states.size() + id, other);
                yield here[other ? state.other() : next];
              }
            };
      }
      ends[row] = here[start];
      System.arraycopy(here, 0, later, 0, here.length);
    }
    return ends;
  }

  /** Each state after those that it reaches without a row. Every loop takes a row. */
  private int[] order() {
    Set<Integer> done = new LinkedHashSet<>();
    for (int id = 0; id < states.size(); id++) {
      visit(id, done);
    }
    return done.stream().mapToInt(Integer::intValue).toArray();
  }

  private void visit(int id, Set<Integer> done) {
    State state = states.get(id);
    if (!done.contains(id) && state.step() != Step.ROW && state.step() != Step.ACCEPT) {
      visit(state.next(), done);
      if (state.step() == Step.CHOICE) {
        visit(state.other(), done);
      }
    }
    done.add(id);
  }

  private void follow(int first, long firstRow, int match, BitSet second, StringJoiner found) {
    int row = first;
    for (int id = start; id != 0; ) {
      State state = states.get(id);
      if (state.step() == Step.ROW) {
        row++;
        found.add(match + "," + (firstRow + row - 1) + "," + (row - first) + "," + state.other());
      }
      id = second.get(row * states.size() + id) ? state.other() : state.next();
    }
  }
}
