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
import java.util.Map;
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
  void theBytesThatACodePageLacksMeanWhatTheyDoOnTheWeb() throws IOException {
    Files.write(folder.resolve("t.csv"), new byte[] {'n', '\n', (byte) 0xb3, (byte) 0x81, '\n'});
    assay.readFilesWith(ReadOptions.of(Map.of("encoding", "windows-1250")));
    assertThat(rowsOf("t.csv")).containsExactly("ł\u0081");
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Note that sales, gifts, or loans made before May 3, 2026 are left out.  | 3
      Prices are before tax, and may change                                   | 3
      1) Without the shops that closed                                        | 3
      F = forecast                                                            | 3
      a  Shops that were open                                                 | 3
      All amounts are shown without the tax                                   | 3
      ,,,Page 1 of 1                                                          | 3
      // checked                                                              | 3
      All shops,12,19,11                                                      | 3
      All Saints,12,19,40                                                     | 4
      ,Table 2,Table 5,                                                       | 3
      "Source: Hall, B. (1997) "Trade                                         | 3
      ,,900,                                                                  | 4
      The Old Tea and Coffee House, unknown,4,5                               | 4
      The Old Tea House                                                       | 4
      """)
  void aClosingNoteIsNoRow(String last, long rows) {
    assertThat(profileOf("t.csv", "shop,a,b,c\nx,1,2,3\ny,4,9,6\nz,7,8,2\n" + last + "\n").rows())
        .isEqualTo(rows);
  }

  @Test
  void aTitleAndAHeaderStartAnotherTableWithoutABlankLine() {
    write(
        "t.csv",
        "shop,sold,lost\nx,1,2\ny,4,9\nz,7,8\nTable 2: staff of each shop,,\nshop,men,women\nx,100,200\n");
    assertThat(lines("SELECT SUM(sold) FROM `t.csv`")).containsExactly("12");
    assertThat(assay.profile("t.csv").reading().doubts())
        .map(ReadingDoubt::kind)
        .containsExactly(ReadingDoubt.Kind.OTHER_TABLES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ,Left,,Right,/,,,,/shop,F,M,F,M                                  | shop/Left F/Left M/Right F/Right M
      ,Age: young,,Age: old,/shop,F,M,F,M                              | shop/Age: young F/Age: young M/Age: old F/Age: old M
      Register of shops,,Brought up to date on the third of May,,/shop,a,b,c,d | shop/a/b/c/d
      '#NAME?,#NAME?,#NAME?,#NAME?,#NAME?/shop,a,b,c,d'                | shop/a/b/c/d
      """)
  void aRowAboveTheNamesJoinsThemIfItNamesGroups(String header, String names) {
    write("t.csv", header.replace('/', '\n') + "\nx,1,2,3,9\ny,4,9,6,1\nz,7,8,2,5\n");
    assertThat(assay.sql("SELECT * FROM `t.csv`").schema().names())
        .containsExactly(names.split("/"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Alder,Tall     | 9 | has no header
      Rowan,Tall     | 8 | line 1 was taken for the header
      Name,Height    | 8 | ''
      tree,height    | 8 | ''
      """)
  void aFirstRowOfWordsIsJudgedOrSaidToBeInDoubt(String first, long rows, String notice) {
    String text =
        first
            + "\nAlmond,Low\nAsh,Wide\nBeech,Great\nBirch,Slim\nElm,High\nFir,Dark\nOak,Broad\nYew,Old\n";
    assertThat(profileOf("t.csv", text).rows()).isEqualTo(rows);
    String notices = String.join(" ", assay.profile("t.csv").reading().notices());
    assertThat(notices).contains(notice).matches(notice.isEmpty() ? "" : ".+");
  }

  @Test
  void aRuleBelowTheNamesIsNoRow() {
    write("t.csv", "id,amount\n--,------\n1,5\n2,7\n\n(2 rows affected)\n");
    assertThat(rowsOf("t.csv")).containsExactly("1|5", "2|7");
  }

  @Test
  void aCommaInANumberDoesNotShiftItsRowIntoAnEmptyLastColumn() {
    assertThat(
            profileOf(
                    "t.csv", "id,amount,kind,note\n1,5,a,\n2,7,b,\n3,1,499.87,c,\n4,2,d,\n5,2,d,\n")
                .reading()
                .damaged())
        .map(SetAside::line)
        .containsExactly(4L);
  }

  @Test
  void whatRWritesBetweenSpacesIsATable() {
    write("t.csv", "\"shop\" \"n\"\n\"1\" \"Old Town\" 5\n\"2\" \"Quay\" 7\n");
    assertThat(lines("SELECT shop, n FROM `t.csv`")).containsExactly("Old Town|5", "Quay|7");
  }

  @Test
  void aTerminalsColoursAreNoPartOfLinedUpText() {
    write("t.txt", "\u001b[1mshop      n\u001b[0m\nOld Town  \u001b[32m5\u001b[0m\nQuay      7\n");
    assertThat(lines("SELECT shop, n FROM `t.txt`")).containsExactly("Old Town|5", "Quay|7");
  }

  @Test
  void aLongNameWithoutItsAmountIsARow() {
    String rows = "payee,amount\nAcme,1\nBolt,2\nCrane,4\n";
    assertThat(profileOf("a.csv", rows + "The Society for the Care of Old Horses Ltd.,\n").rows())
        .isEqualTo(4);
    assertThat(profileOf("b.csv", rows + "All amounts are shown without the sales tax.,\n").rows())
        .isEqualTo(3);
  }

  @Test
  void aNameThatStandsInTwoRowsIsNoRow() {
    write("t.csv", "Line,item,2025,2026\nLine,,,\n1,tea,5.5,6.5\n2,rum,7.5,8.5\n3,gin,1.5,2.5\n");
    assertThat(lines("SELECT SUM(Line), COUNT(*) FROM `t.csv`")).containsExactly("6|3");
  }

  @Test
  void aStatementsSectionsAndClosingDetailsAreNoRows() {
    String header = "day,what,branch,amount\n";
    write(
        "t.csv",
        header
            + "2026-01-01,tea,A,5\n2026-01-02,rum,A,6\nPayments with the second card,,,\n"
            + header
            + "2026-01-03,gin,B,7\n2026-01-04,ale,B,1\nCredits,0,,\nDebits,19,,\n");
    assertThat(lines("SELECT COUNT(*), MAX(day) FROM `t.csv`")).containsExactly("4|2026-01-04");
  }

  @Test
  void wordsInThePlaceOfADateHeadASection() {
    write(
        "t.csv",
        "day,what,n\nPosted payments\n2026-01-01,tea,5\n2026-01-02,rum,6\nunknown,gin,1\n2026-01-03,a,1\n2026-01-04,b,1\n");
    assertThat(lines("SELECT COUNT(*), SUM(n) FROM `t.csv`")).containsExactly("5|14");
  }

  @Test
  void aLoneQuoteBetweenTabsIsText() {
    write("t.tsv", "id\tsaid\n1\thello\n2\t\"well then\n3\tbye\n");
    assertThat(rowsOf("t.tsv")).containsExactly("1|hello", "2|\"well then", "3|bye");
  }

  @Test
  void quotesAtTheEndOfAQuotedCellDoNotSwallowTheNext() {
    write("t.csv", "\"to\",\"why\",\"n\"\n\"a\",\"tea\",\"1\"\n\"The \"Inn\"\",\"rum\",\"2\"\n");
    assertThat(rowsOf("t.csv")).containsExactly("a|tea|1", "The \"Inn\"|rum|2");
  }

  @Test
  void aRowThatALineBreakHasSplitIsDamaged() {
    String text = "id,to,kind,n\n1,a,x,5\n2,b,x,6\n3,The Old\nInn,y,7\n4,c,x,8\n5,d,x,9\n";
    assertThat(profileOf("t.csv", text).reading().damaged())
        .map(SetAside::line)
        .containsExactly(4L, 5L);
  }

  @Test
  void linesThatSayTheirKindAreNotAllRows() {
    write(
        "t.csv",
        """
        2,123456,Ann Lee
        3,75,March
        5,line,what,kind,amount,balance
        5,1,tea,a,-5,95
        5,2,rum,a,-6,89
        5,3,gin,b,-9,80
        5,4,ale,b,-1,79
        6,END
        """);
    assertThat(lines("SELECT COUNT(*), SUM(line), SUM(amount) FROM `t.csv`"))
        .containsExactly("4|10|-21");
  }

  @Test
  void aWiderHeaderStartsAnotherTable() {
    write("t.csv", "year,n\n2020,1\n2021,2\n2022,4\nyear,north,south\n2020,10,20\n2021,30,40\n");
    assertThat(lines("SELECT SUM(n) FROM `t.csv`")).containsExactly("7");
    assertThat(assay.profile("t.csv").reading().doubts())
        .map(ReadingDoubt::kind)
        .containsExactly(ReadingDoubt.Kind.OTHER_TABLES);
  }

  @Test
  void remarksOnTheColumnsAboveABlankLineAreNoRows() {
    write(
        "t.csv",
        "Variables,a,b,c\nComments,,,\nClass,Series,Series,Series\n\nq1,1,2,9\nq2,4,7,6\nq3,8,8,1\n");
    assertThat(lines("SELECT COUNT(*), SUM(a) FROM `t.csv`")).containsExactly("3|13");
  }
}
