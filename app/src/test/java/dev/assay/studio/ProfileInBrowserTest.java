package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.assay.cli.Shell;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opening, reading and profiling, and what is kept of that. */
class ProfileInBrowserTest extends BrowserSuite {
  private void open(String name, String text) {
    write(name, text);
    open(name);
    see("h2", "What looks wrong");
  }

  @Test
  void everyPartOfAProfileLeadsToItsRows() {
    open("orders.csv", Fixtures.orders());
    see(".findings button", "PLUS").click();
    closeRows("1 row");
    see("article", "amount").locator(".missing").click();
    see("#dialog td", "A201");
    button("Close").click();
    var bar = see("article", "day").locator(".histogram button").first();
    String rows = bar.getAttribute("title").replaceFirst(" from.*", "");
    bar.click();
    closeRows(rows);
    see(".counted .pattern", "A999").click();
    closeRows("67 rows");
  }

  @Test
  void timeIsShownAsATimelineOrAHeatMap() {
    open("readings.csv", Fixtures.readings());
    see("#time", "2 gaps");
    shoot("gaps");
    page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
    open("sales.csv", Fixtures.sales());
    page.getByLabel("Group by").selectOption("shop");
    see("#time", "shop 02 has no rows on 2026-03-23");
    assertThat(page.locator(".heat .fault").count()).isEqualTo(2);
    shoot("heat-dark");
  }

  @Test
  void markupInCellsAndNamesStaysText() {
    String markup = "<img src=x onerror=alert(1)>";
    open("odd.csv", markup + ",b\n" + markup + ",1\n" + markup + ",2\n");
    see(".counted", markup).click();
    see("#dialog td", markup);
    button("Close").click();
    follow("Prepare");
    see(".tabulator-cell", markup);
    see(".head", markup);
    assertThat(page.locator("img[src=x]").count()).isZero();
  }

  @Test
  void rowsAreThoseOfTheFigureThatWasClicked() {
    open(
        "t.csv",
        Fixtures.csv(
            "id,note,n",
            110,
            i ->
                "A"
                    + i % 100
                    + ","
                    + (i % 100 < 7 ? "\"a\r\nb\"" : i % 100 < 40 ? "\"a\nb\"" : "c")
                    + ","
                    + (i == 99 ? 99999 : i % 100)));
    see(".findings button", "10 rows are exact copies").click();
    see("#dialog .extent", "20 rows");
    assertThat(page.locator("#dialog td:first-child").allInnerTexts())
        .startsWith("original", "copy of row 1", "original", "copy of row 2");
    button("Close").click();
    page.locator(".counted[hx-get*='value=a%0D%0Ab']").click();
    closeRows("14 rows");
    Locator numbers = page.locator("article:has(.histogram)");
    assertThat(numbers.locator(".ends").innerText()).contains("and up").doesNotContain("99999");

    write("t.csv", "id\n1\n");
    numbers.locator(".histogram button").first().click();
    see("#toast", "The file has changed");
    button("Show the change").click();
    see("h1", "1 row");
  }

  @Test
  void lookingAtAnotherReadingEditsNothingUntilItIsSaved() {
    String recipe = "assay: 1\nsource: {path: days.txt, delimiter: space}\nsteps: []\n";
    write("days.recipe.yaml", recipe);
    Shell.run(folder, "init");
    open("days.txt", "day n\n01/02/2026 1\n03/04/2026 2\n");
    button("Change how it is read").click();
    see(".field:has([name='item.encoding'])", "Detected: UTF-8");
    field("Date order").selectOption("dmy");
    see("#reading .rows .changed", "2026-04-03");
    see(".changes", "day is DATE instead of STRING.");
    shoot("reading");
    button("Look at it this way").click();
    see("article", "2026-04-03");
    assertThat(read("days.recipe.yaml")).isEqualTo(recipe);
    assertThat(Shell.json(folder, "history").get("runs").elements()).hasSize(1);
    button("Save this reading").click();
    page.waitForFunction("() => !document.querySelector('#looking')");
    assertThat(read("days.recipe.yaml")).contains("delimiter: space", "date-order: dmy");
  }

  @Test
  void savingAReadingKeepsWhatEachFileHasOfItsOwn() {
    write("days.recipe.yaml", "assay: 1\nsource: {path: days.csv, missing: [nil]}\nsteps: []\n");
    write(
        "days.checks.yaml",
        "assay: 1\nsource: {path: days.csv, missing: [nil, Unknown], types: {n: STRING}}\npurpose: p\nkey: [day]\n");
    open("days.csv", "day,n\n01/02/2026,1\n03/04/2026,2\n");
    button("Change how it is read").click();
    field("Date order").selectOption("dmy");
    see("#reading .rows .changed", "2026-04-03");
    button("Look at it this way").click();
    button("Save this reading").click();
    page.waitForFunction("() => !document.querySelector('#looking')");
    assertThat(read("days.checks.yaml")).contains("date-order: dmy", "Unknown", "STRING");
    assertThat(read("days.recipe.yaml"))
        .contains("date-order: dmy", "nil")
        .doesNotContain("Unknown");
  }

  private void lookDayFirst() {
    button("Change how it is read").click();
    field("Date order").selectOption("dmy");
    button("Look at it this way").click();
    see("#looking", "date-order: dmy");
  }

  @Test
  void aReadingIsNoLongerCalledUnsavedOnceANewFileHasIt() {
    open("days.csv", "day,n\n01/02/2026,1\n03/04/2026,2\n");
    lookDayFirst();
    assertThat(page.locator("#looking").innerText()).doesNotContain(".yaml");
    follow("Run");
    fill("File", "out.csv");
    button("Run now").click();
    see("#status", "Wrote out.csv");
    see("#read-as", "date-order: dmy}, as days.recipe.yaml says");
    assertThat(page.locator("#looking").count()).isZero();
    assertThat(read("out.csv")).contains("2026-04-03");
  }

  @Test
  void eachPageSaysWhoseReadingItUsesAndOneUndoTakesASavedOneFromBothFiles() {
    String recipe =
        "assay: 1\nsource:\n  path: days.csv\n  # Always UTF-8.\n  encoding: utf8\nsteps: []\n";
    String checks = "assay: 1\nsource: {path: days.csv, missing: [nil]}\npurpose: p\nkey: [day]\n";
    write("days.recipe.yaml", recipe);
    write("days.checks.yaml", checks);
    open("days.csv", "day,n\n01/02/2026,1\n03/04/2026,nil\n");
    see(
        "#read-as",
        "Verdict reads it with {missing: [nil]}, as days.checks.yaml says. The other pages read it with {encoding: UTF-8}");
    lookDayFirst();
    button("Save this reading").click();
    see("#read-as", "dmy");
    assertThat(read("days.recipe.yaml"))
        .isEqualTo(recipe.replace("utf8\n", "utf8\n  date-order: dmy\n"));
    follow("Prepare");
    button("Undo").click();
    see("#toast", "Undone: change how the source is read.");
    assertThat(read("days.recipe.yaml")).isEqualTo(recipe);
    assertThat(read("days.checks.yaml")).isEqualTo(checks);
  }

  @Test
  void theReadingFormShowsWhatWasDetectedForEachOption() {
    open(
        "t.csv",
        "Monthly report\n\nday;price\n25/01/2026;1,50\n26/01/2026;2,25\n27/01/2026;3,00\n");
    button("Change how it is read").click();
    Map.of(
            "delimiter",
            ";",
            "quote",
            "\"",
            "header",
            "true",
            "skip",
            "2",
            "header-rows",
            "1",
            "decimal",
            ",",
            "date-order",
            "dmy")
        .forEach(
            (option, value) ->
                see(".field:has([name='item." + option + "'])", "Detected: " + value));
    assertThat(field("Sheet").isVisible()).isFalse();
    fill("Lines above the header", "3");
    field("Has a header").selectOption("false");
    see(".changes", "New: column_1 and column_2. Gone: day and price.");
    assertThat(page.locator("#note-skip").innerText()).isBlank();

    open("t.json", "{\"meta\": 1, \"items\": [{\"n\": 1}, {\"n\": 2}]}");
    button("Change how it is read").click();
    see("#note-records", "items");
    assertThat(field("Delimiter").isVisible()).isFalse();
  }

  @Test
  void anotherSheetIsAnotherTable() throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("book.xlsx"));
        ZipOutputStream zip = new ZipOutputStream(out)) {
      for (Map.Entry<String, String> part : workbook("North", "South").entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
    String recipe = "assay: 1\nsource: book.xlsx\nsteps: []\ndestination: out.csv\n";
    write("book.recipe.yaml", recipe);
    Shell.run(folder, "init");
    open("book.xlsx");
    see("article", "North shop");
    button("Change how it is read").click();
    see("#note-sheet", "Detected: North");
    button("South").click();
    see("#reading .rows", "South shop");
    button("Look at it this way").click();
    see("article", "South shop");
    follow("Prepare");
    see(".tabulator-cell", "South shop");
    see("#steps", "book-2.recipe.yaml");
    follow("History");
    see("h2", "book.xlsx (sheet South)");
    assertThat(page.locator(".runs tbody tr").count()).isEqualTo(1);
    assertThat(read("book.recipe.yaml")).isEqualTo(recipe);

    follow("Profile");
    button("Change how it is read").click();
    button("North").click();
    button("Look at it this way").click();
    see("article", "North shop");
    follow("Prepare");
    see("#steps", "Saved in book.recipe.yaml");
  }

  private static Map<String, String> workbook(String... sheets) {
    String main = "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
    String links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    String list =
        "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>%s</Relationships>";
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put(
        "[Content_Types].xml",
        "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'/>");
    parts.put(
        "_rels/.rels",
        list.formatted(
            "<Relationship Id='w' Type='" + links + "/officeDocument' Target='xl/workbook.xml'/>"));
    StringBuilder tabs = new StringBuilder();
    StringBuilder targets = new StringBuilder();
    for (String name : sheets) {
      tabs.append("<sheet name='%s' sheetId='%d' r:id='%1$s'/>".formatted(name, parts.size()));
      targets.append(
          "<Relationship Id='%s' Type='%s/worksheet' Target='%1$s.xml'/>".formatted(name, links));
      String row = "<row r='%d'><c r='A%1$d' t='inlineStr'><is><t>%s</t></is></c></row>";
      parts.put(
          "xl/" + name + ".xml",
          "<worksheet "
              + main
              + "><sheetData>"
              + row.formatted(1, "name")
              + row.formatted(2, name + " shop")
              + "</sheetData></worksheet>");
    }
    parts.put(
        "xl/workbook.xml",
        "<workbook " + main + " xmlns:r='" + links + "'><sheets>" + tabs + "</sheets></workbook>");
    parts.put("xl/_rels/workbook.xml.rels", list.formatted(targets));
    return parts;
  }

  @Test
  void eachDaysDroppedFileIsOneFeedInTheHistory(@TempDir Path desktop) {
    page.navigate(studio.address(Optional.empty()));
    follow("History");
    button("Keep history here").click();
    see("p", "Nothing is saved yet");
    for (int day = 1; day <= 8; day++) {
      int blanks = day == 8 ? 60 : 1 + day % 2;
      Path file =
          Fixtures.write(
              desktop.resolve("feed.csv"),
              Fixtures.csv("n,note", 100 + day, i -> i + "," + (i < blanks ? "" : "a")));
      follow("Open");
      page.waitForLoadState();
      page.locator("[type=file]").setInputFiles(file);
      see("h2", "What looks wrong");
    }
    follow("History");
    Locator chart = see("article", "The missing rate of note");
    assertThat(chart.innerText())
        .contains("jumped", "usual: ", LocalDate.now(ZoneId.systemDefault()).toString());
    assertThat(chart.locator("circle").count()).isEqualTo(8);
    assertThat(chart.locator(".band").getAttribute("points")).isNotEmpty();
    shoot("history");
    fitsAPhone(button("Show"));
  }

  @Test
  void aDamagedLineIsShownAndCountedAsARunCountsIt() {
    open("t.jsonl", "{\"id\":1}\n{\"id\":2}\n{\"id\":3}\n{\"id\":4,broken\n");
    see(".findings button", "1 line is damaged").click();
    see("#dialog td", "4,broken");
    closeRows("1 row");
    follow("Prepare");
    see("#counts", "4 in, 3 out");
  }

  @Test
  void totalsOfASampleSayThatTheyArePartial() {
    write("t.csv", Fixtures.csv("kind,n", 3000, i -> i % 2 + ",1"));
    write(
        "t.recipe.yaml",
        "assay: 1\nsource: t.csv\nsteps: [{aggregate: {by: [kind], set: {total: SUM(n)}}}]\n");
    open("t.recipe.yaml");
    see("#size", "2 rows from a sample of 2,000");
    see("#caveat", "has seen only the first 2,000");
    button("Delete step 1").click();
    see("#size", "A sample of 2,000 rows");
    assertThat(page.locator("#caveat").isVisible()).isFalse();
  }

  @Test
  void eachFindingOpensAsManyRowsAsItCountsUnderTheReadingOfADraftToo() throws IOException {
    open("t.csv", Files.readString(Path.of("../examples/payments.csv")));
    see(".findings", "writes a missing value as");
    write("t.checks.yaml", "assay: 1\nsource: {path: t.csv, missing: [N/A, 'NULL']}\npurpose: p\n");
    page.reload();
    assertThat(see(".findings", "exact cop").innerText())
        .doesNotContain("writes a missing value as");
    List<Locator> counted =
        page.locator(".findings .bare")
            .filter(new Locator.FilterOptions().setHasText(Pattern.compile("^In \\d+ row")))
            .all();
    assertThat(counted).isNotEmpty();
    for (Locator finding : counted) {
      finding.click();
      closeRows(finding.innerText().split(" ")[1] + " row");
    }
  }

  @Test
  void mixedUnitsOfferNoRuleAndTheGridGivesTheProfilesShareOfNulls() {
    open(
        "t.csv",
        Fixtures.csv(
            "length,note",
            90,
            i -> 10 + i + (i % 2 == 0 ? " min," : " Seasons,") + (i % 3 == 0 ? "" : "a")));
    assertThat(see(".findings li", "different units").innerText()).doesNotContain("Add a rule");
    see("article", "30 (33.3%) missing");
    follow("Prepare");
    see(".head", "33.3% NULL");
  }

  @Test
  void gapsAreListedAndTheirRuleFindsThem() {
    // B is silent for five days on which A is not. A row without a day is not of the gap.
    String rows =
        Fixtures.csv(
            "day,shop,n",
            115,
            i ->
                LocalDate.of(2026, 1, 1).plusDays(i < 60 ? i : i < 90 ? i - 60 : i - 55)
                    + (i < 60 ? ",A," : ",B,")
                    + i * 7 % 23);
    open("t.csv", rows + ",B,5\n");
    Locator finding = see(".findings li", "1 gap");
    assertThat(finding.locator("button").allInnerTexts()).containsExactly("Add a rule");
    see("#time li", "6 d from 2026-01-30");
    click(finding, "Add a rule");
    see(".reasons", "1 gap");
    follow("Profile");
    click(see(".findings li", "1 gap"), "Add a rule");
    see("#toast", "has the rule no_gaps_day already");
  }

  @Test
  void aValueOfManyThousandLettersOpensItsRows() {
    open("t.csv", Fixtures.csv("id,text", 3, i -> i + "," + "é".repeat(9000)));
    see("button.counted", "ééé").click();
    closeRows("3 rows");
  }
}
