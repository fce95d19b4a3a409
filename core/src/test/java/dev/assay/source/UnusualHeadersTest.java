package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Headers that are more, or less, than a row of names. */
class UnusualHeadersTest extends InFolder {
  private List<String> names(String text) {
    write("t.csv", text);
    return assay.sql("SELECT * FROM `t.csv`").schema().names();
  }

  @Test
  void decimalCommasDoNotSplitRowsThatHaveNoHeader() {
    Random random = new Random(15);
    for (int round = 0; round < 20; round++) {
      int width = 2 + random.nextInt(4);
      String mark = random.nextBoolean() ? ";" : "\t";
      List<List<String>> rows =
          IntStream.range(0, 3 + random.nextInt(30))
              .mapToObj(
                  row ->
                      random
                          .ints(width, 1, 9999)
                          .mapToObj(n -> n + "," + (n % 9 + 1) + "5")
                          .toList())
              .toList();
      write(
          "t.csv",
          rows.stream().map(row -> String.join(mark, row) + "\n").collect(Collectors.joining()));
      assertThat(rowsOf("t.csv"))
          .isEqualTo(rows.stream().map(row -> String.join("|", row).replace(',', '.')).toList());
    }
  }

  @Test
  void oneWordAboveTheFiguresNamesTheirGroup() {
    assertThat(names(",Month,,\nRegion,Jan,Feb,Mar\nA,1,5,3\nB,4,5,9\nC,7,2,2\nD,3,3,8\n"))
        .containsExactly("Region", "Month Jan", "Month Feb", "Month Mar");
  }

  @Test
  void columnNumbersAloneAreTheHeader() {
    assertThat(
            names(
                Fixtures.csv(
                    "1,2,3,4,5", 6, i -> "ab" + i + ",x,10.5,2020-01-0" + (i + 1) + ",cc")))
        .containsExactly("1", "2", "3", "4", "5");
  }

  @Test
  void allWordsAboveTheColumnNumbersAreNames() {
    String header = "Name,Site,Share,Cost,Staff,Rent\n,,of,,,\n,,sales,,,\n1,2,3,4,5,6";
    assertThat(
            names(
                Fixtures.csv(
                    header, 6, i -> "shop " + i + ",north,10.25,31000.5,120" + i + "0,45000")))
        .containsExactly("Name", "Site", "Share of sales", "Cost", "Staff", "Rent");
    assertThat(rowsOf("t.csv")).hasSize(6);
  }

  @Test
  void factsAboutASeriesMayStandAboveYearsAndQuarters() {
    String facts = "Title,Jobs\nCDID,MGSX\nSource,LMS\nUnit,%\nRelease date,12-05-2025";
    List<String> periods =
        List.of("1971", "1972", "1971 Q1", "1971 Q2", "1971 Q3", "1971 FEB", "1971 MAR");
    assertThat(names(Fixtures.csv(facts, periods.size(), i -> periods.get(i) + ",4." + (i + 1))))
        .containsExactly("Title", "Jobs");
    assertThat(rowsOf("t.csv")).hasSize(7).startsWith("1971|4.1");
  }

  @Test
  void aHeaderThatIsRetypedAtTheEndIsNoRow() {
    String header = "Date,Payee,Type,Ref,Unit,Amount";
    write(
        "t.csv",
        Fixtures.csv(header, 4, i -> "2020-01-0" + (i + 1) + ",a,x,r,u,1.5") + header + " £\n");
    assertThat(lines("SELECT COUNT(*), SUM(Amount) FROM `t.csv`")).containsExactly("4|6");
  }

  @Test
  void aLegendDoesNotTakeThePlaceOfATableOfOneRow() {
    String legend = "\nField,Meaning\nSite,its name\nVisits,their number\nShare,part of all\n";
    assertThat(names("Site,Visits,Share\nLeeds,120,0.5\n" + legend))
        .containsExactly("Site", "Visits", "Share");
  }

  @Test
  void aSeriesCodeIsNoRowButAnOpeningBalanceIs() {
    IntFunction<String> month = i -> "2018-0" + (i + 1) + ";5.5;A";
    write("t.csv", Fixtures.csv("Label;Flights;Codes\nid;010001981;\nPeriod;;", 8, month));
    assertThat(rowsOf("t.csv")).hasSize(8).startsWith("2018-01|5.5|A");
    write("t.csv", Fixtures.csv("Label;Flights;Codes\nBrought over;1981;\nPeriod;;", 8, month));
    assertThat(lines("SELECT SUM(Flights) = 2025 FROM `t.csv`")).containsExactly("true");
  }

  @Test
  void theOuterBandsOfAHeaderMayBeWider() {
    String header = "From age,0,15,30,35,40,45,50,55,60,65";
    assertThat(names(Fixtures.csv(header, 6, i -> "shire " + i + (",71" + i + ",38").repeat(5))))
        .containsExactly(header.split(","));
  }

  @Test
  void aYearMayNameTheOneColumnOfFigures() {
    IntFunction<String> row = i -> "Annual,Euro,land " + i + "," + (1500 + i * 37) + ".0";
    assertThat(names(Fixtures.csv("Frequency,Unit,Land,2014.0", 30, row))).endsWith("2014.0");
    assertThat(names(Fixtures.csv("Annual,Euro,Malta,2014.0", 30, row))).endsWith("column_4");
  }

  @Test
  void aHeadingOverEachBlockOfColumnsOpensNoTable() {
    String header =
        ",FY 18,FY 17,FY 16,,,,FY 15\nFund,plan,budget,actual,,Fund,,actual\n\nOPERATING,,,,,OPERATING,,";
    String row = ",5,6,7,x,tea,y,8";
    assertThat(names(Fixtures.csv(header, 8, i -> "fund " + i + row))).contains("FY 18 plan");
    assertThat(lines("SELECT SUM(`FY 18 plan`) FROM `t.csv`")).containsExactly("40");
  }
}
