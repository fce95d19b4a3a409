package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.assay.cli.Shell;
import dev.assay.destination.ExportFormat;
import dev.assay.report.Figures;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Query page, long work, and the Project page. */
class QueryInBrowserTest extends BrowserSuite {
  private void openQuery() {
    write("t.csv", Fixtures.csv("n,Unit Price", 450, i -> i + ",2.50"));
    open("t.csv");
    follow("Query");
    see("#estimate", "Valid");
  }

  private void run(String sql) {
    fill("Query", sql);
    page.keyboard().press("Control+Enter");
  }

  @Test
  void resultsArePagedToTheEndAndDownloadedInEveryFormat() throws IOException {
    openQuery();
    run("SELECT `Unit Price`, n FROM source ORDER BY n DESC");
    see(".extent", "Rows 1 to 200 of 450");
    shoot("query");
    button("Last").click();
    see(".extent", "Rows 401 to 450 of 450");
    assertThat(page.locator("#result td").last().innerText()).isEqualTo("0");
    for (ExportFormat format : ExportFormat.values()) {
      String name = "got." + format.ending();
      page.waitForDownload(() -> follow("Download as " + format.ending()))
          .saveAs(folder.resolve(name));
      assertThat(
              Shell.json(folder, "sql", "SELECT SUM(n) AS s FROM `" + name + "`")
                  .get(0)
                  .get("s")
                  .asLong())
          .as(name)
          .isEqualTo(449 * 450 / 2);
    }
  }

  @Test
  void theEditorCompletesMarksMistakesAndLetsTheKeyboardOut(@TempDir Path elsewhere) {
    openQuery();
    fill("Query", "SELECT ");
    page.keyboard().type("Unit");
    see(".CodeMirror-hint", "Unit Price");
    page.keyboard().press("Enter");
    page.keyboard().type(", SAFE_DIV");
    see(".CodeMirror-hint", "SAFE_DIVIDE");
    page.keyboard().press("Enter");
    page.keyboard().insertText("n, 2)\nFROM source WHERE nn > 1");
    see(".mistake", "nn");
    see(".cm-keyword", "FROM");
    see(".CodeMirror", "SELECT `Unit Price`, SAFE_DIVIDE(n, 2)");
    page.keyboard().press("Tab");
    see("button:focus", "Run");

    // 450 numbers of 8 bytes, read twice.
    fill("Query", "SELECT SUM(n) FROM source; SELECT MAX(n) FROM source");
    see("#estimate", "about " + Figures.bytes(2 * 450 * 8));
    run("SELECT * FROM `" + Fixtures.write(elsewhere.resolve("secret.csv"), "a\n1\n") + "`");
    see(".refusal", "is outside the folders");
  }

  @Test
  void longWorkShowsItsProgressIsCancelledAndLeavesOtherTabsAlone() {
    openQuery();
    run(
        "SELECT SUM(a.n * b.n * c.n + d.n) FROM source a, source b, source c, source d WHERE MOD(a.n + b.n + c.n + d.n, 7) = 0");
    see(".task", "Running the query");
    Page first = page;
    page = first.context().newPage();
    open("t.csv");
    see("h1", "450 rows");
    button("Read again").click();
    see("h1", "450 rows");
    page = first;
    assertThat(page.locator(".refusal").count()).isZero();
    button("Cancel").click();
    see(".refusal", "Cancelled.");
  }

  @Test
  void aProjectIsShownInOrderBuiltWithAParameterAndTraced() {
    write("t.csv", "city,amount\nYork,1\nHull,2\nHull,4\n");
    write(
        "clean.recipe.yaml",
        "assay: 1\nparams: {city: {type: STRING, default: York}}\nsource: t.csv\nsteps: [{filter: city = @city}]\ndestination: clean.csv\n");
    write(
        "total.recipe.yaml",
        "assay: 1\nsource: clean.csv\nsteps: [{aggregate: {set: {total: SUM(amount)}}}]\ndestination: total.csv\n");
    write("tried.recipe.yaml", "assay: 1\nsource: t.csv\nsteps: []\n");
    page.navigate(studio.address(Optional.empty()));
    follow("Project");
    see("#project", "tried.recipe.yaml has no destination");
    see(".stages > div:nth-child(2) .node", "never built");
    button("Parameters").click();
    fill("Parameter", "city");
    fill("Value of the parameter", "Hull");
    button("Use these values").click();
    page.waitForURL(Pattern.compile("param=city"));
    write("total.csv", "precious\n");
    button("Build").click();
    see(".refusal", "would replace total.csv");
    button("Build anyway").click();
    see(".stages > div:nth-child(2) .node", "Up to date");
    assertThat(read("total.csv")).isEqualTo("total\n6\n");
    button("Show the lineage").click();
    see("#lineage", "amount");
    shoot("project");
    fitsAPhone(button("Build"));
  }

  @Test
  void whatStandsBesideAQueryIsAboutThatQuery() {
    openQuery();
    fill("Query", "SELECT SUM(n) FROM source");
    see("#estimate", Figures.bytes(450 * 8));
    page.reload();
    assertThat(see("#estimate", "Valid").innerText()).contains(Figures.bytes(450 * 8));

    Shell.run(folder, "init");
    List<Route> held = new ArrayList<>();
    page.route("**/query/estimate*", held::add);
    run("CREATE TABLE t1 AS SELECT * FROM source");
    see("#result", "Created the table t1");
    page.waitForCondition(() -> !held.isEmpty());
    page.waitForResponse("**/query/estimate*", () -> held.forEach(Route::resume));
    page.waitForFunction("() => !document.querySelector('#estimate').textContent");
  }

  @Test
  void aQueryHasTheDefaultsThatThePageShows() {
    write("t.csv", "n\n1\n5\n");
    write(
        "t.recipe.yaml",
        "assay: 1\nparams: {least: {type: INT64, default: 3}}\nsource: t.csv\nsteps: []\n");
    open("t.csv");
    follow("Query");
    run("SELECT SUM(n) * 100 + @least AS s FROM source WHERE n > @least");
    see("#result td", "503");
  }

  @Test
  void aScriptThatStopsSaysWhatItHasChanged() {
    openQuery();
    run("CREATE TABLE w.t AS SELECT 1 n; INSERT INTO w.t VALUES (3); SELECT ERROR('boom')");
    see(".refusal", "boom");
    see("#result", "Changed 1 row of w.t");
    run("CREATE TABLE `shop.db#t` AS SELECT 1 n");
    see(".refusal", "is not a file's or a database's");
  }

  @Test
  void aQueryOutlivesNewParametersAndItsFunctionReachesAVerdictThatIsLoaded() {
    write("t.csv", "n\n1\n5\n");
    write(
        "t.checks.yaml",
        "assay: 1\nsource: t.csv\npurpose: p\nrules: [{name: r, expect: w.ok(n)}]\n");
    open("t.csv");
    for (String verdict : List.of("Fit for p", "Not fit for p")) {
      follow("Query");
      run(
          "CREATE OR REPLACE FUNCTION w.ok(n INT64) AS (n > "
              + (verdict.startsWith("Not") ? 1 : 0)
              + ")");
      see("#result", "Done.");
      follow("Verdict");
      see("h1:text-is('" + verdict + "')", verdict);
    }
    follow("Query");
    button("Parameters").click();
    field("Run date").fill("2026-03-04");
    button("Use these values").click();
    page.waitForURL(Pattern.compile("today"));
    see(".CodeMirror", "n > 1");
  }

  @Test
  void downloadsKeepEveryLetter() throws IOException {
    write("t.csv", "Łódź\n1\n");
    write("t.recipe.yaml", "assay: 1 # Łódź\nsource: t.csv\nsteps: []\n");
    write("t.checks.yaml", "assay: 1\nsource: t.csv\npurpose: Łódź\nkey: [Łódź]\n");
    open("t.csv");
    for (String name : List.of("Profile", "Verdict", "Run")) {
      follow(name);
      see("nav [aria-current]", name);
      Path saved =
          page.waitForDownload(
                  () -> follow(name.equals("Run") ? "Download the YAML" : "Download the report"))
              .path();
      assertThat(Files.readString(saved)).as(name).contains("Łódź");
    }
  }

  @Test
  void aWorkbookMarksSpacesAtTheEndsAsMeant() throws IOException {
    openQuery();
    run("SELECT '  a ' AS text");
    Path saved = page.waitForDownload(() -> follow("Download as xlsx")).path();
    try (FileSystem book = FileSystems.newFileSystem(saved)) {
      assertThat(book.getPath("xl/sharedStrings.xml"))
          .content()
          .contains("<t xml:space=\"preserve\">  a </t>");
    }
  }
}
