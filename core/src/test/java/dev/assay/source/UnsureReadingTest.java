package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.profile.finding.Finding;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row that may be no data is set aside or warned of, in a file of any size. */
class UnsureReadingTest extends InFolder {
  /** The number of rows that a query counts, and the doubts that a profile has. */
  private String read(String text) throws IOException {
    write("t.csv", text);
    List<String> doubts =
        assay.profile("t.csv").reading().doubts().stream()
            .map(doubt -> doubt.kind().id() + " " + doubt.lines())
            .toList();
    return lines("SELECT COUNT(*) FROM `t.csv`").get(0) + " " + doubts;
  }

  private String read(int rows, IntFunction<String> row) throws IOException {
    return read(Fixtures.csv("shop,remark,n,m", rows, row));
  }

  private static String sale(int i) {
    return "shop " + i + "," + "x".repeat(40) + ",2,3";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
      Subtotal,,30,3/c,x,5,1/d,x,6,1/Subtotal,,11,2 ! 8 []
      Total North,,30,3                             ! 6 []
      ,Zwischensumme:,30,3                          ! 6 []
      Subtotal,,31,4                                ! 7 [unbalanced_total 1]
      Total,x,30,9                                  ! 7 [unbalanced_total 1]
      Subtotal,,30,3/c,x,5,1/d,x,6,1/Subtotal,,12,3 ! 10 [unbalanced_total 2]
      Total North,,30,3/c,x,5,1/d,x,6,1/Total South,,12,3 ! 10 [unbalanced_total 2]
      Total North,x,30,3/Total Retail,x,11,2/c,x,5,1/d,x,6,1 ! 9 [unbalanced_total 1]
      Total,fuel,44,9                               ! 7 []
      Total Recall,,44,9                            ! 7 []
      """)
  void subtotalsNeedNoTotalAtTheEnd(String middle, String expected) throws IOException {
    String text = "shop,what,n,m/a,x,10,1/b,x,20,2/" + middle + "/e,x,1,1/f,x,2,2/g,x,3,3/h,x,4,4/";
    assertThat(read(text.replace('/', '\n'))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"40,Subtotal", "24000,North TOTAL:", "24000,Итого"})
  void aSubtotalIsFoundAtAnySize(int rows, String label) throws IOException {
    int at = rows / 2 + rows / 31;
    assertThat(read(rows, i -> i == at ? label + ",," + at * 2 + "," + at * 3 : sale(i)))
        .isEqualTo(rows - 1 + " []");
    assertThat(read(rows, i -> i == at ? label + ",,7,7" : sale(i)))
        .isEqualTo(rows + " [unbalanced_total 1]");
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 24_000})
  void aRowOfWordsAtEitherEndIsInDoubt(int rows) throws IOException {
    for (int at : List.of(0, rows - 1)) {
      assertThat(read(rows, i -> i == at ? "Month,of sale,May 2020,May 2020" : sale(i)))
          .isEqualTo(rows + " [odd_row 1]");
    }
    assertThat(assay.profile("t.csv").findings()).map(Finding::id).contains("odd_row");
  }

  @Test
  void wordsThatComeAgainOrStandBesideAValueAreNoDoubt() throws IOException {
    assertThat(read(40, i -> i % 13 == 0 ? "a,b,absent,absent" : sale(i))).isEqualTo("40 []");
    assertThat(read(40, i -> i == 39 ? "a,b,5,absent" : sale(i))).isEqualTo("40 []");
  }

  @Test
  void aSecondLineOfNamesAboveABlankOneIsPartOfTheHeader() throws IOException {
    write("t.csv", "Measure,firms,staff\nMonth,May 2020,May 2020\n\na,1,2\nb,3,4\nc,5,6\nd,7,9\n");
    assertThat(lines("SELECT COUNT(*), SUM(`staff May 2020`) FROM `t.csv`"))
        .containsExactly("4|21");
  }

  @Test
  void anExportOfNothingButDetailsKeepsThemAsRows() throws IOException {
    write("t.csv", "Account:;Giro;\n\nFrom:;May;\nTo:;June;\nAmount from:;;to:;\n");
    assertThat(lines("SELECT column_1, column_2, column_3 FROM `t.csv`"))
        .containsExactly(
            "Account:|Giro|NULL", "From:|May|NULL", "To:|June|NULL", "Amount from:|NULL|to:");
  }

  @Test
  void rowsMayEndInListsOfAnyLength() throws IOException {
    IntFunction<String> row = i -> "tea " + i + ",2" + ",tag".repeat(i == 499 ? 9 : i % 5);
    write("t.csv", Fixtures.csv("item,n", 500, row));
    assertThat(lines("SELECT COUNT(*), SUM(n), COUNT(column_11) FROM `t.csv`"))
        .containsExactly("500|1000|1");

    write("t.csv", Fixtures.csv("item,n", 500, i -> i == 400 ? "tea,green,2" : row.apply(i)));
    assertThat(assay.profile("t.csv").reading().damaged())
        .map(SetAside::line)
        .containsExactly(402L);
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 24_000})
  void aFewLoneNumbersAtTheEndAreInDoubt(int rows) throws IOException {
    String entry = "shop," + "x".repeat(40) + ",sale,2,3,\n";
    assertThat(
            read("a,b,c,n,m,balance\nown,,,,,\n" + entry.repeat(rows) + ",,,,,7\n,,,,,9\n,,,,,4\n"))
        .isEqualTo(rows + 4 + " [odd_row 3]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Likutis pabaigai", "Lõppsaldo", "Konečný zůstatek", "Closing balance"})
  void aBalanceThatIsWrittenAsAnEntryIsInDoubt(String words) throws IOException {
    assertThat(read(12, i -> i == 11 ? "shop 1," + words + ",90,3" : sale(i)))
        .isEqualTo("12 [unbalanced_total 1]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Schnitt/Abstand/%", "Median 18-21/2022 less median/Share"})
  void wordsBelowYearsAreInDoubt(String labels) throws IOException {
    List<String> last = List.of(labels.split("/"));
    assertThat(
            read(
                Fixtures.csv(
                    "year,n,m", 8, i -> (i < 5 ? 2018 + i : last.get(i - 5)) + ",17,5" + i)))
        .startsWith("8 [unbalanced_total");
  }

  @Test
  void aYearToDateIsInDoubt() throws IOException {
    assertThat(read(12, i -> i == 11 ? "Year to date,x,9,9" : sale(i)))
        .isEqualTo("12 [unbalanced_total 1]");
  }
}
