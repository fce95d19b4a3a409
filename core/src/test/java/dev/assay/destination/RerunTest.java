package dev.assay.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.recipe.RunResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A second load meets the first, though their files were typed differently. */
class RerunTest extends Loads {
  private RunResult load(String rows, String steps, String destination) {
    return load(rows, steps, destination, "");
  }

  @Test
  void textThatDoesNotSortIsNoHighMark() {
    load("id\n9\n10\n", "", "path: out.csv, mode: incremental, column: id");
    assertThatThrownBy(
            () -> load("id\n11\n100\n12x\n", "", "path: out.csv, mode: incremental, column: id"))
        .hasMessageContaining("does not sort in order");
  }

  @Test
  void aKeyThatHasTurnedTextIsNotMergedBesideItself() {
    load("at,n\n2026-01-05 10:00:00,1\n", "", "path: out.csv, mode: merge, key: [at]");
    assertThatThrownBy(
            () ->
                load(
                    "at,n\n2026-01-05 10:00:00,1\nsoon,2\n",
                    "",
                    "path: out.csv, mode: merge, key: [at]"))
        .hasMessageContaining("no longer fits");
  }

  @Test
  void aSheetKeepsEmptyAndEscapedText() {
    for (int run = 0; run < 3; run++) {
      load(
          "id,note\n1,a_x0041_b\n",
          "{set: {blank: \"''\"}}",
          "path: out.xlsx, mode: incremental, column: id");
    }
    assertThat(rowsOf("out.xlsx")).containsExactly("1|a_x0041_b|NULL");
  }

  @Test
  void aDayWithNoRowsChangesNothing() {
    load("id,amount\n1,2.50\n", "{filter: amount > 0}", "path: out.parquet, mode: append");
    assertThat(
            load("id,amount\n", "{filter: amount > 0}", "path: out.parquet, mode: append")
                .destination()
                .rows())
        .isEqualTo(1);
  }

  @Test
  void aCastToTextKeepsTheText() {
    load("version\n1.2\n1.10\n1.1\n", "{dedupe: {}}, {cast: {version: STRING}}", "path: out.csv");
    assertThat(folder.resolve("out.csv")).hasContent("version\n1.2\n1.10\n1.1\n");
  }

  @Test
  void anErrorWhileRunningNamesItsStep() {
    assertThatThrownBy(
            () ->
                load(
                    "n\n1\n0\n",
                    "{set: {a: n + 1}}, {set: {b: 1 / n}}, {set: {c: n}}",
                    "path: out.csv"))
        .hasMessageContaining("r.yaml:1:")
        .hasMessageContaining("Step 2: Division by zero");
  }

  @Test
  void aColumnCalledLikeTheFilesNameIsKept() {
    load("id,_FILE_NAME\n1,a.csv\n", "{set: {_FILE_NAME: UPPER(_FILE_NAME)}}", "path: out.csv");
    assertThat(folder.resolve("out.csv")).hasContent("id,_FILE_NAME\n1,A.CSV\n");
  }

  @Test
  void aColumnThatUsesTheClockStillCountsForItsData() {
    String fill = "{set: {ref: 'COALESCE(ref, GENERATE_UUID())'}}";
    load("ref,day\na,2026-01-05\n", fill, "path: out.csv, mode: incremental, column: day");
    load(
        "ref,day\na,2026-01-05\nb,2026-01-05\n",
        fill,
        "path: out.csv, mode: incremental, column: day");

    assertThat(rowsOf("out.csv")).containsExactly("a|2026-01-05", "b|2026-01-05");
  }

  @ParameterizedTest
  @CsvSource({"250.1,401.91", "TRUE,FALSE"})
  void aRewrittenKeyIsNotMergedBesideItself(String key, String other) {
    load("code,n\n" + key + ",1\n" + other + ",2\n", "", "path: out.csv, mode: merge, key: [code]");

    assertThatThrownBy(
            () ->
                load(
                    "code,n\n" + key + ",5\nV58.6,3\n",
                    "",
                    "path: out.csv, mode: merge, key: [code]"))
        .hasMessageContaining("no longer fits");
  }
}
