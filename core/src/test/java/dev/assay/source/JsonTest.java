package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.check.Reason;
import dev.assay.check.Verdict;
import dev.assay.profile.Profile;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest extends InFolder {
  private static final List<String> RECORDS =
      List.of(
          "{\"id\": 1, \"who\": {\"name\": \"Zoë\"}, \"items\": [\"a\", \"a\"], \"why\": \"late\"}",
          "{\"id\": 2, \"who\": {\"name\": null}, \"items\": [\"b\"], \"why\": null}",
          "{\"id\": 3, \"who\": {}, \"items\": []}");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|'\n'|''",
        "[|,|]",
        "'\ufeff[\r\n'|',\r\n'|']\r\n'",
        "'{\"meta\": 1, \"data\": {\"rows\": ['|,|]}}"
      })
  void recordsReadTheSameHoweverTheyAreWrapped(String before, String between, String after) {
    Profile profile = profileOf("t.json", before + String.join(between, RECORDS) + after);
    assertThat(profile.fields())
        .map(
            field ->
                field.path() + " " + field.present() + " " + field.nulls() + " " + field.absent())
        .contains("why 1 1 1", "who.name 1 1 1");
    assertThat(profile.fields())
        .filteredOn(field -> field.path().equals("items"))
        .map(field -> field.array().orElseThrow().rowsWithRepeats())
        .containsExactly(1L);
    assertThat(lines("SELECT SUM(id), MAX(who.name), SUM(ARRAY_LENGTH(items)) FROM `t.json`"))
        .containsExactly("6|Zoë|3");
  }

  @Test
  void mixedTypesKeepEveryValue() {
    write("t.jsonl", "{\"v\": 1.10}\n{\"v\": \"two\"}\n{\"v\": true}\n");
    assertThat(rowsOf("t.jsonl")).containsExactly("1.10", "two", "true");
  }

  @Test
  void aDamagedLineIsSetAsideAndFailsACheck() {
    write("t.jsonl", "{\"v\": 1}\n{\"v\": \n{\"v\": 3}\n");
    Verdict verdict =
        assay.check(write("c.yaml", "{assay: 1, source: t.jsonl, purpose: p, key: [v]}"));
    assertThat(verdict.rows()).isEqualTo(2);
    assertThat(verdict.reasons()).map(Reason::id).containsExactly("damaged_lines");
  }

  @Test
  void aLongFileKeepsEveryLineAndItsNumber() {
    Profile profile =
        profileOf(
            "t.jsonl",
            Fixtures.csv(
                "",
                150_000,
                i -> i == 140_000 ? "{\"n\": " : "{\"n\": " + i + ", \"who\": \"Zoë\"}"));

    assertThat(profile.column("n").distinct()).isEqualTo(149_999);
    assertThat(profile.reading().damaged()).map(SetAside::line).containsExactly(140_002L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      {"a": {"0": "x", "1": null}, "n": {"0": 12345678901234567890.1, "1": 2}} ! x|12345678901234567890.1/NULL|2
      {"a": {"0": "x", "7": "y"}, "n": {"7": 2, "0": 1}}                       ! 0|x|1/7|y|2
      {"a": ["x", "y"], "n": [1, null]}                                        ! x|1/y|NULL
      {"columns": ["a", "n"], "index": [0, 1], "data": [["x", 1], ["y", 2.5]]} ! x|1/y|2.5
      {"data": [["x", 1], ["y", 2]], "index": ["p", "q"], "columns": ["key", 7]} ! p|x|1/q|y|2
      """)
  void anObjectOfColumnsIsATable(String text, String rows) {
    write("t.json", text);
    assertThat(rowsOf("t.json")).containsExactly(rows.split("/"));
  }

  @Test
  void aRecordWithArraysOfOtherLengthsIsOneRow() {
    write("t.json", "{\"a\": [1, 2], \"b\": [1, 2, 3]}");
    assertThat(rowsOf("t.json")).hasSize(1);
  }
}
