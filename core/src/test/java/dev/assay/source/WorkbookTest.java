package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest extends InFolder {
  private void xlsx(Consumer<Workbook> fill) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("t.xlsx"));
        Workbook book = new Workbook(out, "test", null)) {
      fill.accept(book);
    }
  }

  /** Rows of cells between bars. What is written as a number is stored as one. */
  private static Worksheet sheet(Workbook book, String name, String... rows) {
    Worksheet sheet = book.newWorksheet(name);
    for (int row = 0; row < rows.length; row++) {
      String[] cells = rows[row].split("\\|");
      for (int column = 0; column < cells.length; column++) {
        if (cells[column].matches("[\\d.]+")) {
          sheet.value(row, column, new BigDecimal(cells[column]));
        } else if (!cells[column].isEmpty()) {
          sheet.value(row, column, cells[column]);
        }
      }
    }
    return sheet;
  }

  private void zip(String name, String... namesAndTexts) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        out.putNextEntry(new ZipEntry(namesAndTexts[i]));
        out.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
  }

  @Test
  void theFirstVisibleSheetWithATableIsRead() throws IOException {
    xlsx(
        book -> {
          sheet(book, "Old", "a|b", "1|1", "1|1").setVisibilityState(VisibilityState.HIDDEN);
          sheet(book, "Blank");
          sheet(book, "First", "Sales in 2026", "", "Prepared by: finance");
          sheet(book, "Contents", "Table|Title", "1|Sales", "2|Costs");
          sheet(book, "Sales", "a|b", "2|3");
        });
    assertThat(rowsOf("t.xlsx")).containsExactly("2|3");
    assertThat(assay.profile("t.xlsx").reading().sheets())
        .containsExactly("Old", "Blank", "First", "Contents", "Sales");
    assertThat(assay.profile("t.xlsx").reading().notices())
        .anyMatch(notice -> notice.contains("Old (hidden), Blank"));
  }

  @Test
  void aMergedLabelAppliesToItsRowsAndAMergedNumberCountsOnce() throws IOException {
    xlsx(
        book -> {
          Worksheet sheet =
              sheet(
                  book,
                  "S",
                  "region|Sold||freight",
                  "|shop|online|",
                  "North|1|2|50",
                  "|3|4|",
                  "South|5|6|7");
          sheet.range(0, 0, 1, 0).merge();
          sheet.range(0, 1, 0, 2).merge();
          sheet.range(0, 3, 1, 3).merge();
          sheet.range(2, 0, 3, 0).merge();
          sheet.range(2, 3, 3, 3).merge();
        });
    assertThat(assay.sql("SELECT * FROM `t.xlsx`").schema().names())
        .containsExactly("region", "Sold shop", "Sold online", "freight");
    assertThat(rowsOf("t.xlsx")).containsExactly("North|1|2|50", "North|3|4|NULL", "South|5|6|7");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          _ [$CHF-807] * #,##0.00_ | 46023
          #,##0.00 "days"          | 46023
          0.0 \\m                  | 46023
          [Red]0.00E+00            | 46023
          [h]:mm                   | 46023
          d "de" mmmm "de" yyyy    | 2026-01-01
          [$-407]dd.mm.yy;@        | 2026-01-01
          yyyy"年"m"月"d"日"         | 2026-01-01
          """)
  void onlyTheFormatOfADateMakesADate(String format, String expected) throws IOException {
    xlsx(book -> sheet(book, "S", "v", "46023").style(1, 0).format(format).set());
    assertThat(rowsOf("t.xlsx")).containsExactly(expected);
  }

  @Test
  void spareRowNumbersDoNotMakeASheetACover() throws IOException {
    xlsx(
        book -> {
          sheet(
              book,
              "Funds",
              "no|name",
              "1|General",
              "2|Parks",
              "3|Roads",
              "4|Ports",
              "5|Housing",
              "6",
              "7",
              "8",
              "9",
              "10",
              "11",
              "12");
          sheet(book, "Links", "a|b", "2|3");
        });
    assertThat(rowsOf("t.xlsx")).startsWith("1|General");
  }

  @Test
  void aMergedYearIsALabelOnlyAtTheStartOfItsRow() throws IOException {
    xlsx(
        book -> {
          Worksheet sheet =
              sheet(book, "S", "year|month|sold|fee", "2016|Jan|5|2000", "|Feb|6|", "2017|Jan|7|9");
          sheet.range(1, 0, 2, 0).merge();
          sheet.range(1, 3, 2, 3).merge();
        });
    assertThat(rowsOf("t.xlsx"))
        .containsExactly("2016|Jan|5|2000", "2016|Feb|6|NULL", "2017|Jan|7|9");
  }

  @Test
  void aRowOfDashesIsDataThoughALabelIsMergedOverIt() throws IOException {
    xlsx(
        book ->
            sheet(
                    book,
                    "S",
                    "Actual|Era|Jan|Feb|Mar",
                    "|a|-|-|-",
                    "|b|1|2|3",
                    "|c|4|5|7",
                    "|d|2|1|9")
                .range(0, 0, 4, 0)
                .merge());
    assertThat(lines("SELECT COUNT(*), MIN(Era) FROM `t.xlsx`")).containsExactly("4|a");
  }

  @Test
  void aNameThatIsMergedDownwardsHoldsTheHeaderTogether() throws IOException {
    xlsx(
        book -> {
          Worksheet sheet =
              sheet(
                  book,
                  "S",
                  "Sex|All|Age",
                  "||0|1-4|5-9",
                  "Men|60|10|20|30",
                  "Women|66|11|22|33",
                  "Other|3|1|1|1");
          sheet.range(0, 0, 1, 0).merge();
          sheet.range(0, 1, 1, 1).merge();
          sheet.range(0, 2, 0, 4).merge();
        });
    assertThat(assay.sql("SELECT * FROM `t.xlsx`").schema().names())
        .containsExactly("Sex", "All", "Age 0", "Age 1-4", "Age 5-9");
  }

  @Test
  void aReportsLaterPagesMaySpellANameOtherwise() throws IOException {
    xlsx(
        book ->
            sheet(
                book,
                "S",
                "kind|found|solved|alcohol|young|old",
                "a|1|2|3|4|5",
                "b|2|2|3|4|5",
                "J|Statistics of crime, page two",
                "kind|found|solved|alco-hol|young|old",
                "c|3|2|3|4|5",
                "d|4|2|3|4|5",
                "e|5|2|3|4|5",
                "f|6|2|3|4|5",
                "g|7|2|3|4|5",
                "h|8|2|3|4|5",
                "i|9|2|3|4|5"));
    assertThat(lines("SELECT COUNT(*), SUM(found) FROM `t.xlsx`")).containsExactly("9|45");
  }

  @Test
  void aCellFarBesideTheTableIsKeptAndNoRowIsDamaged() throws IOException {
    String[] rows =
        IntStream.range(0, 400)
            .mapToObj(i -> i == 0 ? "a|b" : i == 350 ? "1|2||see me" : "1|2")
            .toArray(String[]::new);
    xlsx(book -> sheet(book, "S", rows));
    assertThat(lines("SELECT COUNT(*), MAX(column_4) FROM `t.xlsx`")).containsExactly("399|see me");
  }

  @Test
  void numbersThatWereTypedAsTextAreJudgedAsText() throws IOException {
    xlsx(book -> sheet(book, "S", "item|price|sold", "tea|1,5", "rum|2,25").value(1, 2, "2.590"));
    assertThat(lines("SELECT SUM(price), SUM(sold) FROM `t.xlsx`")).containsExactly("3.75|2590");
  }

  @Test
  void tablesSideBySideAreTwo() throws IOException {
    xlsx(
        book ->
            sheet(
                book,
                "S",
                "item|sold||region|staff",
                "tea|1||North|4",
                "rum|2||South|5",
                "gin|3",
                "ale|4"));
    assertThat(rowsOf("t.xlsx")).containsExactly("tea|1", "rum|2", "gin|3", "ale|4");
    assay.readFilesWith(ReadOptions.of(Map.of("table-number", 2)));
    assertThat(rowsOf("t.xlsx")).containsExactly("North|4", "South|5");
  }

  @Test
  void isoDatesPrefixedNamesEmptyStylesAndMisplacedBlanksAreRead() throws IOException {
    zip(
        "t.xlsx",
        "[Content_Types].xml",
        "<Types/>",
        "xl/workbook.xml",
        "<workbook xmlns:r='r'><sheets><sheet name='S' r:id='1'/></sheets></workbook>",
        "xl/_rels/workbook.xml.rels",
        "<Relationships><Relationship Id='1' Type='x/worksheet' Target='/xl/s.xml'/></Relationships>",
        "xl/s.xml",
        "<x:worksheet xmlns:x='x'><x:sheetData><x:row><x:c t='inlineStr'><x:is><x:t>at</x:t></x:is></x:c>"
            + "<x:c r='FALSE1'/></x:row>"
            + "<x:row><x:c s='' t='d'><x:v>2026-03-01T10:00:00Z</x:v></x:c></x:row></x:sheetData></x:worksheet>");
    assertThat(lines("SELECT EXTRACT(HOUR FROM `at`) FROM `t.xlsx`")).containsExactly("10");
  }

  @Test
  void excel97IsRead() throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook();
        OutputStream out = Files.newOutputStream(folder.resolve("t.xls"))) {
      Sheet sheet = book.createSheet("S");
      CellStyle day = book.createCellStyle();
      day.setDataFormat((short) 14);
      sheet.createRow(0).createCell(0).setCellValue("item");
      sheet.getRow(0).createCell(1).setCellValue("day");
      sheet.getRow(0).createCell(2).setCellValue("paid");
      sheet.createRow(1).createCell(0).setCellValue("tea");
      sheet.getRow(1).createCell(1).setCellValue(46023);
      sheet.getRow(1).getCell(1).setCellStyle(day);
      sheet.getRow(1).createCell(2).setCellValue(0.1);
      sheet.createRow(2).createCell(2).setCellValue(12_000_000);
      sheet.addMergedRegion(new CellRangeAddress(1, 2, 0, 0));
      book.write(out);
    }
    assertThat(rowsOf("t.xls")).containsExactly("tea|2026-01-01|0.1", "tea|NULL|12000000");
  }

  @Test
  void openDocumentIsRead() throws IOException {
    zip(
        "t.ods",
        "mimetype",
        "application/vnd.oasis.opendocument.spreadsheet",
        "content.xml",
        """
        <document><style name='h'><table-properties display='false'/></style>
        <table name='Old' style-name='h'><table-row number-rows-repeated='3'><table-cell number-columns-repeated='2'><p>x</p></table-cell></table-row></table>
        <table name='S'>
        <table-row><table-cell><p>item</p></table-cell><table-cell><p>day</p></table-cell><table-cell><p>paid</p></table-cell></table-row>
        <table-row><table-cell number-rows-spanned='3'><annotation><p>no</p></annotation><p>green<s c='2'/><span>tea</span></p></table-cell>
          <table-cell value-type='date' date-value='2026-01-01'><p>1 Jan</p></table-cell><table-cell value-type='currency' value='1.25'><p>1,3 €</p></table-cell></table-row>
        <table-row number-rows-repeated='2'><covered-table-cell/><table-cell/><table-cell value-type='float' value='2'/><table-cell number-columns-repeated='1000'/></table-row>
        <table-row number-rows-repeated='1000000'><table-cell/></table-row>
        </table></document>
        """);
    assertThat(rowsOf("t.ods"))
        .containsExactly("green  tea|2026-01-01|1.25", "green  tea|NULL|2", "green  tea|NULL|2");
  }

  @Test
  void aWebPageGivesItsTablesOfDataAndNotItsFrame() {
    write(
        "t.xls",
        """
        <html><table><tr><td>menu</td><td>
          <table><tr><th>k<th>n<tr><td rowspan=2>a &amp; b<td>1<tr><td>2<span style="display:none">9</span></table>
          <table><tr><th>x<th>y<tr><td>3<td>4</table>
        </td></tr></table>
        """);
    assertThat(rowsOf("t.xls")).containsExactly("a & b|1", "a & b|2");
    assay.readFilesWith(ReadOptions.of(Map.of("table-number", 2)));
    assertThat(rowsOf("t.xls")).containsExactly("3|4");
  }

  @Test
  void aWorkbookThatWasCutIsRefused() throws IOException {
    xlsx(book -> sheet(book, "S", "a|b", "1|2"));
    Files.write(
        folder.resolve("t.xlsx"), Arrays.copyOf(Files.readAllBytes(folder.resolve("t.xlsx")), 900));
    assertThatThrownBy(() -> rowsOf("t.xlsx")).hasMessageContainingAll("t.xlsx", "cut short");
  }

  @Test
  void aCoverIsKnownByItsCellsWhateverItsName() throws IOException {
    xlsx(
        book -> {
          sheet(book, "Request", "Data of|The police", "Sent on:|3 May", "Sent to:|The press");
          sheet(book, "Start", "Sheet|What it has", "Sales|Sales by shop", "Costs|Costs by shop");
          sheet(book, "Field definitions", "Fields", "Field|Kind", "a|Count", "b|Sum");
          sheet(book, "Nota metodologica", "Nota|Link", "Dati|Portale", "Casi|Cruscotto");
          sheet(
              book,
              "Form",
              "Return 10.1",
              "",
              "From|To",
              "First:",
              "Courts|Ministry",
              "Districts",
              "Then:",
              "Offices|Ministry",
              "Ministry|Senate",
              "Senate|Press");
          sheet(book, "Sales", "a|b", "2|3");
          sheet(book, "Costs", "a|b", "4|5");
        });
    assertThat(rowsOf("t.xlsx")).containsExactly("2|3");
  }

  @Test
  void theXmlOfExcel2003IsAWorkbook() {
    write(
        "t.xls",
        """

        <?xml version="1.0"?>
        <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
        <Worksheet ss:Name="Old"><Table>
          <Row><Cell><Data ss:Type="String">a</Data></Cell></Row><Row><Cell><Data ss:Type="Number">1</Data></Cell></Row>
        </Table><WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
        <Worksheet ss:Name="Sales"><Table><Column ss:Width="9"/>
          <Row ss:Index="2"><Cell><Data ss:Type="String">shop</Data></Cell><Cell><Data ss:Type="String">day</Data></Cell>
            <Cell><Data ss:Type="String">at</Data></Cell><Cell><Data ss:Type="String">sum</Data></Cell></Row>
          <Row><Cell ss:MergeDown="1"><ss:Data ss:Type="String"><B>No</B>rth</ss:Data><Comment><Data>new</Data></Comment></Cell>
            <Cell><Data ss:Type="DateTime">2026-03-01T00:00:00.000</Data></Cell>
            <Cell><Data ss:Type="DateTime">1899-12-31T10:30:00.000</Data></Cell>
            <Cell><Data ss:Type="Number">1.1000000000000001</Data></Cell></Row>
          <Row><Cell ss:Index="2"><Data ss:Type="DateTime">2026-03-02T00:00:00.000</Data></Cell>
            <Cell ss:Index="4" ss:Formula="=1+1"><Data ss:Type="Number">2</Data></Cell></Row>
        </Table><WorksheetOptions><PageBreaks><Row>5</Row></PageBreaks></WorksheetOptions></Worksheet></Workbook>
        """);
    assertThat(rowsOf("t.xls"))
        .containsExactly("North|2026-03-01|10:30:00|1.1", "North|2026-03-02|NULL|2");
  }

  private void serials(String name, boolean from1904) throws IOException {
    try (HSSFWorkbook book = new HSSFWorkbook();
        OutputStream out = Files.newOutputStream(folder.resolve(name))) {
      ((DateWindow1904Record)
              book.getInternalWorkbook().findFirstRecordBySid(DateWindow1904Record.sid))
          .setWindowing((short) (from1904 ? 1 : 0));
      HSSFSheet sheet = book.createSheet();
      sheet.createRow(0).createCell(0).setCellValue("day");
      sheet.createRow(1).createCell(0).setCellValue(44_561);
      book.write(out);
    }
  }

  @Test
  void serialNumbersCountFromTheWorkbooksOwnDay() throws IOException {
    ReadOptions dates = ReadOptions.of(Map.of("types", Map.of("day", "DATE")));
    serials("mac.xls", true);
    serials("pc.xls", false);
    for (String name : List.of("mac", "pc", "*")) {
      assay.table(
          name.replace("*", "both"),
          SourceSpec.of(folder.resolve(name + ".xls")).withOptions(dates));
    }
    assertThat(lines("SELECT day FROM mac")).containsExactly("2026-01-01");
    assertThat(lines("SELECT day FROM pc")).containsExactly("2021-12-31");
    assertThatThrownBy(() -> lines("SELECT day FROM both")).hasMessageContaining("from 1904");
  }

  @Test
  void aReportOnAFineGridHasOneColumnForEachName() throws IOException {
    xlsx(
        book -> {
          Worksheet sheet =
              sheet(
                  book,
                  "Report",
                  "|||Cases||||Fines",
                  "",
                  "|Town||New||Old||Sum",
                  "Ayr|||1||2|||30",
                  "Ely|||4||5|||60",
                  "Rye|||7||9|||80");
          sheet.range(0, 3, 0, 6).merge();
          sheet.range(0, 7, 0, 9).merge();
          sheet.range(2, 7, 2, 9).merge();
          for (int row = 2; row < 6; row++) {
            sheet.range(row, row == 2 ? 1 : 0, row, 2).merge();
            sheet.range(row, 3, row, 4).merge();
            sheet.range(row, 5, row, 6).merge();
          }
        });
    assertThat(assay.sql("SELECT * FROM `t.xlsx`").schema().names())
        .containsExactly("Town", "Cases New", "Cases Old", "Fines Sum");
    assertThat(rowsOf("t.xlsx")).contains("Ayr|1|2|30");
  }
}
