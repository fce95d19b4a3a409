package dev.assay.source.type;

import static dev.assay.testing.Fixtures.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.profile.ColumnProfile;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.sql.tree.Query;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rule of docs/types.md for decimal marks, date order and serial numbers. */
class NoGuessTest extends InFolder {
  /** Files are separated by {@code |} and lines by {@code ~}. */
  private void files(String texts) {
    String[] files = texts.split("\\|");
    for (int i = 0; i < files.length; i++) {
      write("d/" + i + ".csv", files[i].replace('~', '\n') + "\n");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
      the column = k;v~a;1.234~b;2,5 = 1236.5
      the file = k;v~0,5;1.234~1,5;2.001 = 3235
      the file, against the default = k,v~"0,5",1.234~"1,5",2.001 = 3235
      percentages in the file = k,v~"2,91%","23,170"~"-0,67%","22,514" = 45.684
      prices in the file = k;v~1.234,50 €;1.234~9,99 €;2.001 = 3235
      the same column of a like file = k;v~a;1.234|k;v~b;0,5 = 1234.5
      another column of a like file = k;v~a;1.234|k;v~0,5;1 = 1235
      the file before its peers = k;v~0.5;1.234|k;v~b;0,5 = 1.734
      the default = k,v~a,1.250~b,613 = 614.25
      the default, beside a file of another kind = k;v~a;1,5~b;2,25|k,v~c,"1,234"~d,"2,500" = 3737.75
      hundreds beside a last zero = k;v~a;2.590~b;613~c;12.045 = 15248
      thousands that look like cents = k,v~a,49.00|k;v~0,5;1.000 = 1049
      one column = v~1.234~2.001 = 3.235
      """)
  void evidenceDecidesTheMark(String evidence, String texts, String sum) {
    files(texts);
    assertThat(assay.sql("SELECT CAST(SUM(v) AS NUMERIC) AS s FROM `d`").single().getDecimal("s"))
        .as(evidence)
        .isEqualByComparingTo(sum);
    assertThat(
            new BigDecimal(
                column().summary().orElseThrow().totals().orElseThrow().sum().toString()))
        .isEqualByComparingTo(sum);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
      decimal = NUMERIC = k;v~a;1,234~b;2,500
      decimal = NUMERIC = k;v~a;1,250~b;2
      decimal = NUMERIC = k;v~01.02;1.234~03.04;2.500
      decimal = NUMERIC = k;v~1.;1.234~2.;2.500
      decimal = NUMERIC = k;v~a;1.234|k,v~b,0.5
      decimal = NUMERIC = k;v~a;1.234|k;v~b;0.5|k;v~c;0,5
      date-order = DATE = k,v~a,03/04/2026
      date-order = DATE = k,v~16.12.2026,03/04/2026
      date-order = DATE = k,v~a,03/04/2026|k;v~b;16/12/2026
      date-order = DATE = k,v~a,03/04/2026|k,v~b,16/12/2026|k,v~c,12/16/2026
      """)
  void withoutEvidenceEveryCommandNamesTheOption(String option, String type, String texts) {
    files(texts);
    assertThat(column().type().toString()).isEqualTo("STRING");
    assertThat(column().summary()).isEmpty();
    String use = type.equals("DATE") ? "EXTRACT(MONTH FROM v)" : "SUM(v)";
    assertThatThrownBy(() -> lines("SELECT " + use + " FROM `d`"))
        .hasMessageContaining("Set " + option);
    Path checks =
        write("a.checks.yaml", "{assay: 1, source: d, columns: {v: {type: " + type + "}}}");
    assertThatThrownBy(() -> assay.check(checks)).hasMessageContaining("Set " + option);
    Path recipe =
        write(
            "a.recipe.yaml",
            "{assay: 1, source: d, steps: [{cast: {v: "
                + type
                + "}}], destination: {path: out.csv}}");
    assertThatThrownBy(() -> assay.run(recipe)).hasMessageContaining("Set " + option);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      quoteCharacter = '`',
      textBlock =
          """
      k,v~16/12/2026,03/04/2026 = 2026-04-03
      k,v~a,03/04/2026|k,v~b,12/16/2026 = 2026-03-04 2026-12-16
      k;v~a;03.04.2026~b;16.12.2026|k,v~c,03/04/2026~d,12/17/2026 = 2026-03-04 2026-04-03 2026-12-16 2026-12-17
      k,v~a,2026-01-02|k,v~b,16/12/99~c,03/04/00 = 1999-12-16 2000-04-03 2026-01-02
      """)
  void dateOrderIsJudgedFileByFile(String texts, String days) {
    files(texts);
    assertThat(lines("SELECT v FROM `d` ORDER BY v")).containsExactly(days.split(" "));
    assertThat(column().min()).contains(days.substring(0, 10));
  }

  @Test
  void filesThatDifferKeepTheirCellsAsWritten() {
    files("k;v~a;1,5~b;-999,0~c;1,2,3|k,v~d,2.25");
    write(
        "a.recipe.yaml",
        """
        {assay: 1, source: {path: d, types: {v: NUMERIC}, missing: ['-999,0']}, steps: [],
         rejects: {path: rejects.csv}, destination: {path: out.csv}}""");
    assay.run(folder.resolve("a.recipe.yaml"));
    assertThat(rowsOf("out.csv")).containsExactly("a|1.5", "b|NULL", "d|2.25");
    assertThat(folder.resolve("rejects.csv")).content().contains("1,2,3").doesNotContain("1.2.3");
    assertThat(lines("SELECT v FROM `d` ORDER BY k"))
        .containsExactly("1,5", "-999,0", "1,2,3", "2.25");
  }

  @Test
  void evidenceInTheLastRowOfALargeFileCounts() {
    int rows = 30_002;
    write(
        "d/0.csv",
        csv(
            "k;v;day",
            rows,
            i ->
                i == rows - 1
                    ? "0,5;1.001;04/13/2026"
                    : "1;" + (1 + i % 900) + "." + (100 + i % 899) + ";03/04/2026"));
    assertThat(lines("SELECT MIN(v), MIN(day) FROM `d`")).containsExactly("1001|2026-03-04");
    assertThat(column().min()).contains("1001");
  }

  @Test
  void aSmallFileAmongLargeOnesKeepsItsOwnMark() {
    write("d/0.csv", csv("k,v", 30_000, i -> "a," + i + ".25"));
    write("d/1.csv", "k;v\n0,5;1\n0,5;90.000\n0,5;2\n");
    write("d/2.csv", csv("k,v", 30_000, i -> "a," + i + ".25"));
    assertThat(lines("SELECT CAST(MAX(v) AS INT64) FROM `d`")).containsExactly("90000");
    assertThat(column().max().orElseThrow()).startsWith("90000");
    Path checks =
        write(
            "a.checks.yaml",
            "{assay: 1, source: d, columns: {v: {type: NUMERIC, between: [0, 50000]}}}");
    assertThat(assay.check(checks).reasons())
        .singleElement()
        .satisfies(reason -> assertThat(reason.id()).isEqualTo("out_of_range:v"));
  }

  @Test
  void aDeclaredDateReadsSerialNumbers() {
    // 1 January 2026 is day 46023 in Excel and LibreOffice.
    files("day,at~46023,46023.75~46024,46024.333333~2026-01-05,46025");
    assay.readFilesWith(ReadOptions.of(Map.of("types", "day=DATE,at=DATETIME")));
    assertThat(lines("SELECT day, FORMAT_DATETIME('%d %H:%M:%S', `at`) FROM `d`"))
        .containsExactly(
            "2026-01-01|01 18:00:00", "2026-01-02|02 08:00:00", "2026-01-05|03 00:00:00");
  }

  @ParameterizedTest
  @CsvSource({"day~2024~2025", "day~2026-01-01~2026-01-02~46023", "day~46023~46023.5"})
  void otherNumbersAreNoDates(String text) {
    files(text);
    assay.readFilesWith(ReadOptions.of(Map.of("types", "day=DATE")));
    assertThatThrownBy(() -> rowsOf("d")).hasMessageContaining("not the declared DATE");
  }

  private ColumnProfile column() {
    return assay.profile("d").columns().stream()
        .filter(column -> column.name().equals("v"))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aColumnWithBothMarksIsTextWithoutAScanToChooseOne() {
    write(
        "large.csv",
        Fixtures.csv(
            "n,height",
            400_000,
            i -> i + "," + (i % 200 == 50 ? "2.5" : i % 200 == 150 ? "\"2,70\"" : "")));
    List<Query> queries = new ArrayList<>();
    try (Assay watched = Assay.open(new Settings().directory(folder).watcher(queries::add))) {
      assertThat(watched.sql("SELECT height FROM `large.csv` WHERE n = 150").single().get("height"))
          .isEqualTo("2,70");
    }
    assertThat(queries).hasSize(1);
  }
}
