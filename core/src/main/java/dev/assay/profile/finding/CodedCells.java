package dev.assay.profile.finding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A column's cells in the inspected rows, with a number for each value, which is cheap to compare.
 */
final class CodedCells {
  /** The code of a cell that is missing. */
  static final int NONE = -1;

  private final int[] codes;
  private final int[] rowsWith;
  private final List<String> dictionary = new ArrayList<>();

  CodedCells(List<@Nullable String> cells, Predicate<String> isMissing) {
    codes = new int[cells.size()];
    rowsWith = new int[cells.size()];
    Map<String, Integer> known = new HashMap<>();
    for (int row = 0; row < codes.length; row++) {
      String cell = cells.get(row);
      codes[row] =
          cell == null
              ? NONE
              : known.computeIfAbsent(cell, value -> isMissing.test(value) ? NONE : add(value));
      if (codes[row] != NONE) {
        rowsWith[codes[row]]++;
      }
    }
  }

  private int add(String value) {
    dictionary.add(value);
    return dictionary.size() - 1;
  }

  /** The number of different values, and so of codes. */
  int values() {
    return dictionary.size();
  }

  int code(int row) {
    return codes[row];
  }

  /** A row's value, or null if it is missing. */
  @Nullable String value(int row) {
    return codes[row] == NONE ? null : dictionary.get(codes[row]);
  }

  String valueOf(int code) {
    return dictionary.get(code);
  }

  int rowsWith(int code) {
    return rowsWith[code];
  }

  /** The code of each cell, with these values as missing. */
  int[] codesWithout(Set<String> values) {
    int[] result = codes.clone();
    for (int row = 0; !values.isEmpty() && row < result.length; row++) {
      result[row] = values.contains(value(row)) ? NONE : result[row];
    }
    return result;
  }
}
