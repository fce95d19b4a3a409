package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.ColorScheme;
import dev.assay.cli.Shell;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a dropped file to a verdict, by clicking. */
class VerdictInBrowserTest extends BrowserSuite {
  private void open(String name, String text) {
    Fixtures.write(folder.resolve(name), text);
    page.navigate(studio.address(Optional.of(name)));
    see("h2", "What looks wrong");
  }

  private void closeRows(String count) {
    see("#dialog p", count);
    button("Close").click();
  }

  @Test
  void paymentsAreProfiledJudgedAndDecidedOn() throws IOException {
    page.navigate(studio.address(Optional.empty()));
    page.locator("[type=file]").setInputFiles(Path.of("../examples/payments.csv"));
    see(".findings", "exact cop");
    shoot("profile");
    List<String> lines = Files.readAllLines(Path.of("../examples/payments.csv"));
    see(".counted", "Studio").click();
    closeRows(lines.stream().filter(line -> line.contains(",Studio,")).count() + " rows");

    follow("Verdict");
    page.getByLabel("Purpose").fill("first-quarter revenue");
    page.getByLabel("Name of the figure").fill("revenue");
    page.getByLabel("It is the sum of").fill("amount");
    page.getByLabel("Over the rows where").fill("status = 'paid'");
    button("Draft the checks").click();
    see("h1", "Not fit for first-quarter revenue");
    shoot("verdict");
    click(see("tr", "duplicate_key:payment_id"), "Rows");
    long repeats = lines.size() - lines.stream().map(line -> line.split(",")[0]).distinct().count();
    see("#dialog p", repeats + " rows");
    shoot("rows");
    assertThat(Files.readAllLines(page.waitForDownload(() -> follow("Download as csv")).path()))
        .hasSize((int) repeats + 1);
    button("Close").click();

    click(see("tr", "not_in_set:plan"), "Decide");
    page.getByLabel("What the owner said").fill("Case does not matter to billing.");
    button("Accept these rows").click();
    see("h2", "Accepted");
    button("Copy the note").click();
    see("button", "Copied");
    assertThat((String) page.evaluate("navigator.clipboard.readText()"))
        .contains("not fit for first-quarter revenue", "Case does not matter to billing.");

    follow("Profile");
    click(see(".findings li", "exact cop"), "Add a rule");
    see("tr", "no_duplicate_rows");
    assertThat(Shell.run(folder, "check", "uploads/payments.checks.yaml").status()).isEqualTo(1);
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
  void theReadingCanBeChangedAndAChangedFileIsReadAgain() {
    open("days.csv", "day\n01/02/2026\n03/04/2026\n");
    button("Change how it is read").click();
    page.getByLabel("date-order").fill("dmy");
    button("Read it this way").click();
    see("article", "2026-04-03");
    Fixtures.write(folder.resolve("days.csv"), "day\n01/02/2026\n05/06/2026\n07/08/2026\n");
    page.reload();
    see("article", "2026-08-07");
  }

  @Test
  void queriesAreEstimatedAndStayInsideTheFolder(@TempDir Path elsewhere) {
    open("orders.csv", Fixtures.orders());
    follow("Query");
    page.locator("textarea")
        .fill("SELECT country, COUNT(*) AS n FROM source GROUP BY 1 ORDER BY 1");
    see("#estimate", "would process about 268");
    page.keyboard().press("Control+Enter");
    see("#result tr", "NA");
    shoot("query");
    page.locator("textarea")
        .fill("SELECT * FROM `" + Fixtures.write(elsewhere.resolve("secret.csv"), "a\n1\n") + "`");
    button("Run").click();
    see("#result", "is outside the folders");
  }

  @Test
  void historyChartsAColumn() {
    Fixtures.write(folder.resolve("feed.csv"), "n,note\n1,a\n");
    page.navigate(studio.address(Optional.empty()));
    follow("History");
    button("Keep history here").click();
    see("p", "Nothing is saved yet");
    for (int day = 1; day <= 5; day++) {
      int blanks = day * day;
      open("feed.csv", Fixtures.csv("n,note", 100, i -> i + "," + (i < blanks ? "" : "a")));
    }
    follow("History");
    assertThat(see("article", "25%").locator("circle").count()).isEqualTo(5);
    shoot("history");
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
}
