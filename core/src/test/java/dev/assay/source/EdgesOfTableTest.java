package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.sql.type.Type;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a table starts and ends, and what its cells then say. */
class EdgesOfTableTest extends InFolder {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Total,65,kg              | 3
      Total,40,kg              | 4
      Total cholesterol,180,   | 4
      Total weight,65,         | 3
      Total,70,                | 4
      ,65,                     | 3
      ,64,                     | 4
      """)
  void aLastRowIsATotalOnlyIfItMustBe(String last, long rows) {
    assertThat(
            profileOf("t.csv", "name,n,unit\nShell,10,kg\nBP,20,kg\nEni,35,kg\n" + last + "\n")
                .rows())
        .isEqualTo(rows);
  }

  @Test
  void aTotalIsFoundInALargeFile() {
    assertThat(
            profileOf("t.csv", Fixtures.csv("name,n", 200_000, i -> "n" + i + ",2") + ",400000\n")
                .rows())
        .isEqualTo(200_000);
  }

  @Test
  void labelledLinesAboveTheHeaderAreTitles() {
    write(
        "t.csv",
        "Account:,12345678\nCurrency:,EUR\n\nDate,Amount\n2024-01-01,0.50\n2024-01-02,1.50\n2024-01-03,1.00\n");
    assertThat(lines("SELECT SUM(Amount) FROM `t.csv`")).containsExactly("3");
  }

  @Test
  void rowNumbersWithoutANameDoNotShiftTheOthers() {
    write("t.csv", "height,weight\n1,171,61\n2,172,62\n3,173,63\n");
    assertThat(lines("SELECT MAX(height), MAX(weight) FROM `t.csv`")).containsExactly("173|63");
  }

  @ParameterizedTest
  @CsvSource({
    "windows-1252, £5",
    "windows-1252, Hélène",
    "windows-1252, Muñoz",
    "windows-1252, Søren",
    "windows-1251, Москва Казань Самара Иванов"
  })
  void oneOddCellAmongPlainOnesIsDecoded(String encoding, String cell) throws IOException {
    Files.writeString(
        folder.resolve("t.csv"),
        Fixtures.csv("id,name", 600, i -> i + "," + (i == 500 ? cell : "name " + i)),
        Charset.forName(encoding));
    assertThat(lines("SELECT name FROM `t.csv` WHERE id = 500")).containsExactly(cell);
  }

  @Test
  void floatsPrintedWithNineteenDigitsAreFloats() {
    write(
        "t.csv",
        Fixtures.csv(
            "x",
            60_000,
            i ->
                new BigDecimal((i + 1) / 70_000.0, new MathContext(19, RoundingMode.HALF_EVEN))
                    .toPlainString()));
    assertThat(assay.profile("t.csv").column("x").type()).isEqualTo(Type.FLOAT64);
  }

  @Test
  void anEmptyJsonStringIsNotNull() {
    write("t.jsonl", "{\"s\": \"\"}\n{\"s\": null}\n{\"s\": \"x\"}\n");
    assertThat(lines("SELECT COUNTIF(s = ''), COUNTIF(s IS NULL) FROM `t.jsonl`"))
        .containsExactly("1|1");
    assertThat(assay.profile("t.jsonl").column("s").missing()).isEqualTo(2);
  }

  @Test
  void anEmptyColumnFitsAnyType() {
    write("t.csv", "id,amount,day\n1,,\n");
    assertThat(lines("SELECT COUNTIF(amount > 0), MAX(EXTRACT(YEAR FROM day)) FROM `t.csv`"))
        .containsExactly("0|NULL");
  }

  @Test
  void aDeclaredSchemaMakesEveryLineARow() {
    write("t.csv", "a,x\nb,y\na,x\n");
    assertThat(
            lines(
                "CREATE EXTERNAL TABLE e (k STRING, v STRING) OPTIONS (uris = ['t.csv']); SELECT COUNT(*) FROM e"))
        .containsExactly("3");
  }
}
