package dev.assay.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys that never repeat, that seldom do and that mostly do are each sought in their own way. */
class RepeatedKeysTest extends InFolder {
  private static final int ROWS = 3000;

  static Stream<IntUnaryOperator> keys() {
    return Stream.of(
        row -> row,
        row -> row == 2048 ? 2047 : row,
        row -> row * 7 % ROWS,
        row -> row % 2900,
        row -> row / 2);
  }

  @ParameterizedTest
  @MethodSource("keys")
  void theLaterRowsOfAKeyFail(IntUnaryOperator key) {
    write("t.csv", Fixtures.csv("id,amount", ROWS, row -> key.applyAsInt(row) + "," + row));
    Set<Integer> seen = new HashSet<>();
    int[] later = IntStream.range(0, ROWS).filter(row -> !seen.add(key.applyAsInt(row))).toArray();
    write("t.checks.yaml", "{assay: 1, source: t.csv, key: [id], measure: {sum: amount}}");
    assertThat(assay.check(folder.resolve("t.checks.yaml")).reasons())
        .map(reason -> reason.rows() + " " + reason.money().orElseThrow().amount().intValueExact())
        .isEqualTo(
            later.length == 0
                ? List.of()
                : List.of(later.length + " " + IntStream.of(later).sum()));
  }
}
