package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text in which two marks could each be the delimiter, or the quote. */
class RivalMarksTest extends InFolder {
  @ParameterizedTest
  @ValueSource(strings = {"\t", ";", "|"})
  void commasThatJoinCodesDoNotPartTheColumns(String mark) {
    Random random = new Random(15);
    for (int round = 0; round < 8; round++) {
      int codes = 1 + random.nextInt(4);
      int years = codes + 1 + random.nextInt(20);
      StringBuilder header = new StringBuilder("unit" + ",dim".repeat(codes));
      for (int year = 2020; year > 2020 - years; year--) {
        header.append(mark).append(year);
      }
      write(
          "t.csv",
          Fixtures.csv(
              header.toString(),
              9,
              i -> "Y" + i + ",AL".repeat(codes) + (mark + "79.5").repeat(years)));
      assertThat(rowsOf("t.csv"))
          .hasSize(9)
          .startsWith("Y0" + ",AL".repeat(codes) + "|79.5".repeat(years));
    }
  }

  @Test
  void singleQuotesCountWhereSomeRowsLackTheCell() {
    write("t.csv", Fixtures.csv("n,text,m", 12, i -> i + (i % 3 == 0 ? ",,7" : ",'rent, May',7")));
    assertThat(rowsOf("t.csv")).hasSize(12).startsWith("0|NULL|7", "1|rent, May|7");
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 50_000})
  void singleQuotesMayStandBesideDoubleOnes(int rows) {
    write("t.csv", Fixtures.csv("'n','town','payee'", rows, i -> i + ",'Paarl',\"O'Neill, Ann\""));
    assertThat(lines("SELECT DISTINCT town, payee FROM `t.csv`"))
        .containsExactly("Paarl|O'Neill, Ann");
  }

  @Test
  void apostrophesStayText() {
    write("t.csv", Fixtures.csv("n,tags", 6, i -> i + ",\"['a','b','c','d','e']\""));
    assertThat(rowsOf("t.csv")).startsWith("0|['a','b','c','d','e']");
    write("t.csv", "n,town\n1,'s-Gravenhage\n2,'Old'\n3,'New'\n4,'Big'\n5,Gouda\n6,'Low'\n");
    assertThat(rowsOf("t.csv")).hasSize(6).startsWith("1|'s-Gravenhage", "2|'Old'");
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 60_000})
  void aStrayQuoteThatSwallowsADelimiterDamagesItsLine(int rows) {
    write(
        "t.csv",
        Fixtures.csv(
            "n,payee,status,amount",
            rows,
            i -> i + (i == rows / 2 ? ",\"\"Ann" : ",\"Ann\"") + ",\"done\",\"7\""));
    assertThat(assay.profile("t.csv").reading().damaged())
        .map(SetAside::line)
        .containsExactly(rows / 2 + 2L);
  }

  @ParameterizedTest
  @ValueSource(strings = {",\t", ";\t"})
  void aTabAfterEachDelimiterIsPadding(String mark) {
    write(
        "t.csv",
        Fixtures.csv("skill|firms|share", 6, i -> "s" + i + "|10|85.21").replace("|", mark));
    assertThat(lines("SELECT MIN(skill), SUM(firms) FROM `t.csv`")).containsExactly("s0|60");
  }
}
