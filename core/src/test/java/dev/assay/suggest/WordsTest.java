package dev.assay.suggest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.AssayException;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Json;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.suggest.words.ColumnValues;
import dev.assay.suggest.words.RequestReader;
import dev.assay.testing.InFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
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
        "keep rows where temp > 5 and name is 'a' or name is 'b'",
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

  private static final String SHOP =
      """
      name,city,price,status,paid_at
      ann lee,York,12.50,paid,2026-02-28 10:00:00
      bob-ray,York,7.25,unpaid,2026-03-01 23:00:00
      cy,New York,10.00,Paid,2026-03-02 00:00:00
      di,,,,2026-03-03 08:00:00
      """;

  /** Each request, a query over its result, and that query's rows. The column name is selected. */
  private static final String REQUESTS =
      """
      add 20% to price | price | 15,8.7,12,NULL
      add 20 to price | price | 32.5,27.25,30,NULL
      reduce price by 10 percent | price | 11.25,6.525,9,NULL
      round price up to the nearest 5 | price | 15,10,10,NULL
      round the price column to 1 decimal place | price | 12.5,7.3,10,NULL
      fill missing price with 0 | price | 12.5,7.25,10,0
      drop the city column | * EXCEPT (paid_at, price, status) | ann lee,bob-ray,cy,di
      upper case name and city | name || city | ANN LEEYORK,BOB-RAYYORK,CYNEW YORK,NULL
      make city lower case | name || city | ann leeyork,bob-rayyork,cynew york,NULL
      remove duplicates by city, keep the last | name | bob-ray,cy,di
      remove duplicates by city | name | ann lee,cy,di
      Keep only rows where status is paid. | name | ann lee,cy
      keep rows where status is not paid | name | bob-ray,di
      remove rows where city is New York | name | ann lee,bob-ray,di
      keep rows where price is over 8 and city is York | name | ann lee
      keep only rows after 2026-03-01 | name | cy,di
      after 2026-03-01 | name | cy,di
      keep rows where paid at is on or before 1 March 2026 | name | ann lee,bob-ray
      remove rows with a missing city | name | ann lee,bob-ray,cy
      replace paid with settled in status | status | settled,unpaid,settled,NULL
      replace dashes with spaces | name | ann lee,bob ray,cy,di
      keep the last 2 characters | name | ee,ay,cy,di
      remove everything after the space in city | city | York,York,New,NULL
      extract the month from paid_at into a new column called m | m | 2,3,3,3
      remove unpaid rows | name | ann lee,cy,di
      keep rows from March 2026 | name | bob-ray,cy,di
      keep the part of name before the dash | name | ann lee,bob,cy,di
      rename city to town | town | York,York,New York,NULL
      """;

  static Stream<Arguments> requests() {
    return REQUESTS.lines().map(line -> Arguments.of((Object[]) line.split(" \\| ")));
  }

  @ParameterizedTest
  @MethodSource("requests")
  void aNamedColumnBeatsTheSelectedOne(String words, String selected, String rows) {
    write("shop.csv", SHOP);
    Json step =
        assay
            .ask(
                assay.source("shop.csv"),
                new Asker.Request(words, Optional.of("name"), Optional.empty(), false))
            .json()
            .get("suggestions")
            .get(0)
            .get("step");
    assay.run(
        write(
            "r.yaml",
            "{assay: 1, source: shop.csv, steps: ["
                + step
                + "], destination: {path: out.parquet}}"));
    assertThat(lines("SELECT " + selected + " FROM `out.parquet`"))
        .containsExactly(rows.split(","));
  }

  @ParameterizedTest
  @MethodSource("requests")
  void anExtraWordIsNeverTakenAsAbsent(String words) {
    RequestReader reader = shopReader();
    Object plain = reader.read(words).step().written();
    List<String> parts = List.of(words.replaceFirst("\\.$", "").split(" "));
    for (String extra :
        "not except twice last first % 7 status average yesterday unless half 'x' down"
            .split(" ")) {
      for (int at = 0; at <= parts.size(); at++) {
        List<String> longer = new ArrayList<>(parts);
        longer.add(at, extra);
        String request = String.join(" ", longer);
        Object step;
        try {
          step = reader.read(request).step().written();
        } catch (AssayException refused) {
          continue;
        }
        // The title says that the first is meant where the words leave it open.
        if (!request.matches(".*the first (space|dash).*")) {
          assertThat(step).as(request).isNotEqualTo(plain);
        }
      }
    }
  }

  @Test
  void theTitleSaysWhatTheStepDoesAndARefusalNamesTheWordsLeftOver() {
    assertThat(shopReader().read("please add 20% to price").title())
        .isEqualTo("Increase price by 20%");
    assertThatThrownBy(() -> shopReader().read("upper case city except in York"))
        .hasMessageContaining("\"except in York\"");
  }

  private static RequestReader shopReader() {
    Column name = new Column("name", Type.STRING);
    Schema schema =
        Schema.of(
            name,
            new Column("city", Type.STRING),
            new Column("price", Type.NUMERIC),
            new Column("status", Type.STRING),
            new Column("paid_at", Type.DATETIME));
    return new RequestReader(
        schema,
        Optional.of(name),
        new ColumnValues() {
          @Override
          public ValueCounts sample(String column) {
            return ValueCounts.ofCells(
                SHOP.lines()
                    .skip(1)
                    .map(line -> line.split(",")[schema.names().indexOf(column)])
                    .toList());
          }

          @Override
          public List<String> spellings(String column, String text) {
            return sample(column).values().stream().filter(text::equalsIgnoreCase).toList();
          }
        });
  }
}
