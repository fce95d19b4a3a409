package dev.assay.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.InFolder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column may have another type in each of two tables. */
class CompareTest extends InFolder {
  @ParameterizedTest
  @CsvSource({
    "2026-01-02T03:04:05Z, 2026-01-02 03:04:05, 2026-01-02 04:04:05",
    "2026-01-02T01:00:00+01:00, 2026-01-02, 2026-01-03",
    "1.000000000001, 1.0000000000010, n/a",
    "16/01/2026, 16/01/2026, soon",
    "'\"1.200,50\"', '\"1.200,5\"', n/a",
    "2, 2.0, two",
    "26, 26, 0x1A"
  })
  void comparesValuesOfDifferentTypes(String value, String equal, String other) {
    write("a.csv", "id,v\n1,%1$s\n2,%1$s\n".formatted(value));
    write("b.csv", "id,v\n1,%s\n2,%s\n".formatted(equal, other));
    for (List<String> pair : List.of(List.of("a.csv", "b.csv"), List.of("b.csv", "a.csv"))) {
      RowChanges changes = changes(pair.get(0), pair.get(1));
      assertThat(List.of(changes.changed(), changes.unchanged())).containsExactly(1L, 1L);
    }
  }

  @Test
  void aWholeNumberThatAFloatHasRoundedHasChanged() {
    write("a.csv", "id,v\n1,9007199254740993\n2,5\n3,1\n");
    write("b.csv", "id,v\n1,9007199254740992\n2,5\n3,1.5e-30\n");
    RowChanges changes = changes("a.csv", "b.csv");
    assertThat(List.of(changes.changed(), changes.unchanged())).containsExactly(2L, 1L);
  }

  private RowChanges changes(String before, String after) {
    return assay
        .compare(assay.source(before), assay.source(after), List.of("id"))
        .rows()
        .orElseThrow();
  }
}
