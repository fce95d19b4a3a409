package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What banks and brokers put around and between their entries. */
class StatementsTest extends InFolder {
  private static String entries(int rows) {
    return Fixtures.csv(
        "day,payee,kind,place,card,amount",
        rows,
        i -> "2024-03-1" + i % 9 + ",shop " + i + ",sale,Graz,visa,2.50");
  }

  private String sum(String text) {
    write("t.csv", text);
    return lines("SELECT COUNT(*), CAST(SUM(amount) AS INT64) FROM `t.csv`").get(0);
  }

  @Test
  void anAccountsOneRowAndItsDetailsAreNotTheTable() {
    assertThat(sum("from,to,balance\n2024-03-01,2024-03-31,90.00\nFilter:,none\n\n" + entries(8)))
        .isEqualTo("8|20");
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 30_000})
  void notesMayFollowARuleOrBeAPagesNumber(int rows) {
    String expected = rows + "|" + rows * 5 / 2;
    assertThat(sum(entries(rows) + "-".repeat(40) + "\n共8笔记录\n已收入:1笔,0.01元\n")).isEqualTo(expected);
    assertThat(sum(entries(rows) + "2024-04-01,,- 1 -,,,\n")).isEqualTo(expected);
  }

  @Test
  void entriesGoOnBelowARule() {
    write("t.csv", entries(8) + "-".repeat(40) + "\n2024-03-20,kiosk,sale,Linz,visa,5.00\n");
    assertThat(lines("SELECT CAST(SUM(amount) AS INT64) FROM `t.csv`")).containsExactly("25");
  }

  @Test
  void aNarrowerTableMayEndBeforeTheFirstOnesFigures() {
    String trades =
        Fixtures.csv("side,venue,ticker,desk,amount", 6, i -> "buy,XETRA,T" + i + ",north,10");
    assertThat(sum(trades + "paid,gross,payer\n2024-02-15,2.40,Tea plc\n2024-05-15,2.50,Rum plc\n"))
        .isEqualTo("6|60");
    assertThat(assay.profile("t.csv").reading().doubts())
        .map(ReadingDoubt::kind)
        .containsExactly(ReadingDoubt.Kind.OTHER_TABLES);
  }

  @Test
  void eachSectionThatMarksItsHeaderIsATable() {
    Random random = new Random(15);
    for (int round = 0; round < 6; round++) {
      List<Integer> sizes = new ArrayList<>();
      StringBuilder text = new StringBuilder();
      for (String section : List.of("Trades", "Dividends", "Withholding Tax")) {
        int more = random.nextInt(3);
        sizes.add(1 + random.nextInt(9));
        text.append(
            Fixtures.csv(
                section + ",Header,Date,Amount" + List.of("", ",Code", ",Code,Desk").get(more),
                sizes.get(sizes.size() - 1),
                i -> section + ",Data,2024-02-1" + i + ",3.25" + ",ab".repeat(more)));
      }
      write("t.csv", text.toString());
      for (int table = 0; table < sizes.size(); table++) {
        assay.readFilesWith(ReadOptions.of(Map.of("table-number", table + 1)));
        assertThat(rowsOf("t.csv")).as(text.toString()).hasSize(sizes.get(table));
      }
    }
  }

  @Test
  void quotedWordsMayGoOnPastTheHeader() {
    assertThat(
            sum(
                Fixtures.csv(
                    "day;amount;text",
                    8,
                    i -> "2024-03-1" + i + ";5;\"rent\"" + ";\"more\"".repeat(1 + i % 2))))
        .isEqualTo("8|40");
    write(
        "t.csv",
        Fixtures.csv(
            "day;amount;text", 8, i -> "2024-03-1" + i + ";5;rent" + ";more".repeat(1 + i % 2)));
    assertThat(assay.profile("t.csv").reading().damaged()).isNotEmpty();
  }
}
