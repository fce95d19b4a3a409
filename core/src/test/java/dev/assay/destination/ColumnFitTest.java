package dev.assay.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch takes the destination's types, or stops the run. */
class ColumnFitTest extends Loads {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          9007199254740993    | 1.5e-30
          5                   | 2.5
          5                   | 007
          1.5e-30             | 9007199254740993
          2.50                | 0.0000000001
          true                | 1
          2026-01-01          | 2026-01-02 10:00:00
          2026-01-01 10:00:00 | 2026-01-01T10:00:00+05:00
          """)
  void aValueThatWouldChangeStopsTheRun(String old, String offered) {
    for (String target : List.of("path: out.parquet", "table: out")) {
      load("id,v\n1," + old + "\n", target);
      assertThatThrownBy(() -> load("id,v\n2," + offered + "\n", target + ", mode: append"))
          .hasMessageContaining("no longer fits")
          .hasMessageContaining(": v is ");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2.5                 | 12345678901234567890.125 | NUMERIC  | 12345678901234567890.125
          2.5                 | 9007199254740993         | NUMERIC  | 9007199254740993
          5                   | 6.00                     | INT64    | 6
          1.5e-30             | 0.1                      | FLOAT64  | 0.1
          2026-01-01 10:00:00 | 2026-01-02               | DATETIME | 2026-01-02T00:00:00
                              | 2.5                      | NUMERIC  | 2.5
          true                |                          | BOOL     | NULL
          A7                  | 12                       | STRING   | 12
          """)
  void aValueThatFitsIsTaken(String old, String offered, String type, String stored) {
    String destination = "path: out.parquet, mode: append";
    load("id,v\n1," + Objects.toString(old, "") + "\n", destination);
    String first = rowsOf("out.parquet").get(0);
    load("id,v\n2," + Objects.toString(offered, "") + "\n", destination);
    assertThat(rowsOf("out.parquet")).containsExactly(first, "2|" + stored);
    assertThat(assay.sql("SELECT v FROM `out.parquet`").schema()).hasToString("v " + type);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl"})
  void nestedValuesAreMatchedByTheirFields(String ending) {
    String destination = "path: out." + ending + ", mode: merge, key: [id]";
    write(
        "c.yaml",
        "{assay: 1, purpose: p, rules: [{name: r, table: 'SUM(spot.x) = 3.75 AND SUM(ARRAY_LENGTH(tags)) = 3'}]}");
    load(
        "{\"id\":1,\"spot\":{\"x\":1.5,\"y\":\"a\"},\"tags\":[1,2]}\n{\"id\":2,\"spot\":{\"x\":2,\"y\":null},\"tags\":[]}\n",
        destination);
    String more =
        "{\"id\":2,\"tags\":[],\"spot\":{\"x\":2}}\n{\"id\":3,\"tags\":[7],\"spot\":{\"x\":0.25}}\n";
    Publisher.Outcome outcome = load(more, "", destination, "checks: c.yaml").destination();
    assertThat(List.of(outcome.inserted(), outcome.updated())).containsExactly(1L, 0L);
    assertThat(lines("SELECT id, t.spot.x, t.spot.y, tags FROM `out." + ending + "` AS t"))
        .containsExactly("1|1.5|a|[1,2]", "2|2|NULL|[]", "3|0.25|NULL|[7]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet", "xlsx"})
  void aColumnOfTextGetsItsCellsAsWritten(String ending) {
    String destination = "path: out." + ending + ", mode: merge, key: [code]";
    load("code,day,n\n1.10,01/02/2026,1\nV58,03/04/2026,1\n12E3,03/04/2026,1\n", destination);
    load(
        "code,day,n\n1.10,25/02/2026,2\n1.5,26/02/2026,2\n", "{filter: code > 1}", destination, "");
    assertThat(
            lines("SELECT code, LENGTH(day), STARTS_WITH(day, '25/'), n FROM `out." + ending + "`"))
        .containsExactly("1.10|10|true|2", "V58|10|false|1", "12E3|10|false|1", "1.5|10|false|2");
  }

  @Test
  void jsonKeepsNumbersAndTextApart() {
    String destination = "path: out.jsonl, mode: append";
    load("n,code\n1,A7\n", destination);
    load("n,code\n2,12\n", "{cast: {n: STRING}}", destination, "");
    assertThatThrownBy(() -> load("n,code\nsoon,B\n", destination))
        .hasMessageContaining("n is INT64 there");
    assertThat(textOf("out.jsonl"))
        .isEqualTo("{\"n\":1,\"code\":\"A7\"}\n{\"n\":2,\"code\":\"12\"}\n");
  }

  @Test
  void datesInAnotherSpellingAreNotAddedBesideTheirOwn() {
    load("day\n25/01/2026\n", "path: out.csv, mode: merge, key: [day]");
    assertThatThrownBy(
            () -> load("day\n25/01/2026\nsoon\n", "path: out.csv, mode: merge, key: [day]"))
        .hasMessageContaining("another spelling");
  }

  @Test
  void theChecksSeeTheOldRowsOfATextFileExactly() {
    write("c.yaml", "{assay: 1, purpose: p, rules: [{name: r, table: SUM(v) = 4.25}]}");
    load("id,v\n1,1.25\n2,9\n", "path: out.csv");
    assertThat(
            load("id,v\n2,3\n", "", "path: out.csv, mode: merge, key: [id]", "checks: c.yaml")
                .checks())
        .isPresent();
  }
}
