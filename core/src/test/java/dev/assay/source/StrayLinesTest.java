package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lines near a table's edges that pass for its header, or for its rows. */
class StrayLinesTest extends InFolder {
  @ParameterizedTest
  @ValueSource(ints = {30, 70_000})
  void anInstrumentsSettingsMayHaveAHeaderOfTheirOwn(int rows) {
    write(
        "t.csv",
        "scan,mode,input,from,to,dwell\nScan 1,bar,cup,10.0,50.0,100\nEnvironment,\n"
            + "cage,3.0,V\nfocus,-90,V\nemission,1000,uA\nData,1\n"
            + Fixtures.csv("cycle,time,mass,counts", rows, i -> i + ",00:00:01,18.5,2"));
    assertThat(lines("SELECT COUNT(*), SUM(counts) FROM `t.csv`"))
        .containsExactly(rows + "|" + rows * 2);
  }

  @Test
  void aTitleThatDelimitersHaveSplitIsNoHeader() {
    write(
        "t.csv",
        "Births: Austria; months; sex;\nVital statistics;;;\nBirths (number);;;\n"
            + Fixtures.csv(";;boys;girls", 24, i -> (2000 + i) + ";May;" + (310 + i) + ";290"));
    assertThat(lines("SELECT COUNT(*), SUM(girls) FROM `t.csv`")).containsExactly("24|6960");
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 40_000})
  void aFirstRowWithNoLabelAndOneCellIsInDoubt(int rows) {
    String header = "kind,asset,wallet,day,amount,note\n,,,,,Example 4";
    assertThat(
            doubtsOf(Fixtures.csv(header, rows, i -> "buy,GBP,w" + i + ",2024-03-01,12.50,paid")))
        .singleElement()
        .asString()
        .contains("line 2 lacks");
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 70_000})
  void weightsAboveASeriesAreInDoubt(int rows) {
    String head = "item,food,fuel\nWeight,2626,693";
    assertThat(doubtsOf(Fixtures.csv(head, rows, i -> (197_001 + i % 12) + ",30.3,28.2")))
        .singleElement()
        .asString()
        .contains("line 2 lacks");
  }

  @ParameterizedTest
  @ValueSource(ints = {12, 70_000})
  void aFirstRowThatAloneStartsAsATotalIsInDoubt(int rows) {
    String head = "region,owners,tenants\nTotal Nacional,73.3,26.7";
    assertThat(doubtsOf(Fixtures.csv(head, rows, i -> "r" + i + ",70.5,29.5")))
        .singleElement()
        .asString()
        .contains("line 2 may be a total");
  }

  @Test
  void aHeaderMayHaveARowOfCodesAboveItsNames() {
    String codes = "01,011,0111,0112,02,021,03,031";
    String head = ",,,EUR,,,,EUR,\n," + codes + "\n," + "a b c d e f g h".replace(' ', ',');
    write("t.csv", Fixtures.csv(head, 12, i -> "Town " + i + ",2.50".repeat(8)));
    assertThat(rowsOf("t.csv")).hasSize(12).first().asString().startsWith("Town 0|");
  }

  @Test
  void aTitleOfOneWordOpensATableThatHasManyNames() {
    String text =
        Fixtures.csv("day,symbol,lots,open,close,profit", 5, i -> "2025-04-15,X,0.1,1.5,1.6," + i)
            + "Orders,,,,,\n"
            + Fixtures.csv("set,pair,size,limit,stop,fee", 3, i -> "2025-04-16,X,0.2,1.5,1.4,9");
    assertThat(doubtsOf(text)).singleElement().asString().contains("holds 2 tables");
    assertThat(lines("SELECT COUNT(*), SUM(profit) FROM `t.csv`")).containsExactly("5|10");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Nation,111330000", "Total Nacional,5"})
  void aLaterFileOfAFolderHasItsOwnFirstRowJudged(String first) {
    String towns = "Town,1237\n".repeat(90_000);
    write("d/1.csv", "place,people\n" + towns);
    write("d/2.csv", "place,people\n" + first + "\n" + towns);
    assertThat(assay.profile("d").reading().doubts())
        .map(ReadingDoubt::sentence)
        .singleElement()
        .asString()
        .contains("2.csv, line 2");
  }

  @Test
  void anEllipsisIsAMarkForNoValue() {
    String years = Fixtures.csv("region,a,b,c", 12, i -> "r" + i + ",10.5,11.5,12.5");
    assertThat(doubtsOf(years + "Newland,…,…,12.5\n")).isEmpty();
  }

  @Test
  void derivedRowsMayStandAmongTheLastYears() {
    String years = Fixtures.csv("year,young,old", 6, i -> (2016 + i) + ",37,2313");
    assertThat(doubtsOf(years + "Median,37,2313\n2022,40,2400\nDelta,3,87\nChange,0.081,0.038\n"))
        .singleElement()
        .asString()
        .contains("line 11 may be a total");
  }
}
