package dev.assay.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.AssayException;
import dev.assay.testing.InFolder;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With no model, a request is either understood whole or refused. */
class WordsTest extends InFolder {
  private Suggestions ask(String words) {
    write("t.csv", "temp,name\n-1,a\n5,b\n6,a\n10,c\n25,d\n");
    return assay.ask(
        assay.source("t.csv"),
        new Asker.Request(words, Optional.of("temp"), Optional.empty(), false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      keep rows where temp is no more than 5      | -1 5
      keep rows where temp is 6 or more           | 6 10 25
      keep rows where temp is between 5 and 10    | 5 6 10
      keep rows where temp > 5 and temp < 10      | 6
      keep rows where temp is below 0 or above 10 | -1 25
      remove rows where temp is 5 or 6            | -1 10 25
      keep rows where temp is not 5 or 6          | -1 10 25
      keep rows where temp is over 0.01k          | 25
      round to the nearest ten                    | 0 10 10 10 30
      remove negative rows                        | 5 6 10 25
      multiply by 1,000                           | -1000 5000 6000 10000 25000
      replace -1 with null                        | NULL 5 6 10 25
      replace 5 with 7                            | -1 7 6 10 25
      remove duplicates by name                   | -1 5 10 25
      """)
  void theStepDoesWhatTheWordsSay(String words, String temps) {
    String step = ask(words).json().get("suggestions").get(0).get("step").toString();
    assay.run(
        write(
            "r.yaml",
            "{assay: 1, source: t.csv, steps: [" + step + "], destination: {path: out.parquet}}"));
    assertThat(lines("SELECT temp FROM `out.parquet`")).containsExactly(temps.split(" "));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "multiply by 2 and add 7",
        "keep rows where temp > 5 and name is 'a'",
        "extract the year",
        "do not multiply by 2",
        "remove rows where temp is over 5m"
      })
  void whatWouldBeHalfDoneIsRefused(String words) {
    assertThatThrownBy(() -> ask(words))
        .isInstanceOf(AssayException.class)
        .message()
        .doesNotContain("step:");
  }
}
