package dev.assay.profile.finding;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The inspected rows, grouped by the values of one or two columns. A row that lacks one is in no
 * group.
 */
final class Grouping {
  /** How the values of another column fall within the groups. */
  record Agreement(double pairs, double chance) {
    /** From 0, for no more agreement than chance gives, to 1. */
    double strength() {
      return chance >= 1 ? 0 : (pairs - chance) / (1 - chance);
    }
  }

  /** The two commonest codes among the filled cells of one group, with their rows. */
  record Vote(int best, int most, int runnerUp, int second, int filled) {}

  final List<InspectedColumn> key;
  final int[][] groups;

  Grouping(List<InspectedColumn> key) {
    this.key = key;
    int[] first = key.get(0).soundCodes();
    int[] last = key.get(key.size() - 1).soundCodes();
    Map<Long, Integer> numbers = new HashMap<>();
    int[] codes =
        key.size() == 1
            ? first
            : IntStream.range(0, first.length)
                .map(
                    row ->
                        first[row] == CodedCells.NONE || last[row] == CodedCells.NONE
                            ? CodedCells.NONE
                            : numbers.computeIfAbsent(
                                (long) first[row] * first.length + last[row],
                                pair -> numbers.size()))
                .toArray();
    int[] sizes = new int[key.size() == 1 ? key.get(0).cells().values() : numbers.size()];
    for (int code : codes) {
      if (code != CodedCells.NONE) {
        sizes[code]++;
      }
    }
    groups = new int[sizes.length][];
    Arrays.setAll(groups, code -> new int[sizes[code]]);
    for (int row = 0; row < codes.length; row++) {
      if (codes[row] != CodedCells.NONE) {
        groups[codes[row]][--sizes[codes[row]]] = row;
      }
    }
  }

  /** Counts a group's codes. The scratch has a zero for each code, and is left so. */
  static Vote vote(int[] rows, int[] codes, int[] scratch) {
    int filled = 0;
    for (int row : rows) {
      if (codes[row] != CodedCells.NONE) {
        filled++;
        scratch[codes[row]]++;
      }
    }
    Vote vote = new Vote(CodedCells.NONE, 0, CodedCells.NONE, 0, filled);
    for (int row : rows) {
      int code = codes[row];
      if (code != CodedCells.NONE) {
        if (scratch[code] > vote.most) {
          vote = new Vote(code, scratch[code], vote.best, vote.most, filled);
        } else if (scratch[code] > vote.second) {
          vote = new Vote(vote.best, vote.most, code, scratch[code], filled);
        }
        scratch[code] = 0;
      }
    }
    return vote;
  }

  /** The rows beyond the first of each group. */
  int repeats() {
    return Stream.of(groups).mapToInt(rows -> Math.max(0, rows.length - 1)).sum();
  }

  /** The share of pairs of rows that agree: within a group, and anywhere. */
  Agreement agreement(InspectedColumn column, int[] codes) {
    int[] inGroup = new int[column.cells().values()];
    int[] inAll = new int[column.cells().values()];
    double agreeing = 0;
    double pairs = 0;
    double agreeingAnywhere = 0;
    long filled = 0;
    for (int[] rows : groups) {
      int seen = 0;
      for (int row : rows) {
        if (codes[row] != CodedCells.NONE) {
          agreeing += inGroup[codes[row]]++;
          agreeingAnywhere += inAll[codes[row]]++;
          pairs += seen++;
        }
      }
      filled += seen;
      for (int row : rows) {
        if (codes[row] != CodedCells.NONE) {
          inGroup[codes[row]] = 0;
        }
      }
    }
    return pairs < 20
        ? new Agreement(0, 1)
        : new Agreement(agreeing / pairs, agreeingAnywhere / (filled * (filled - 1) / 2.0));
  }
}
