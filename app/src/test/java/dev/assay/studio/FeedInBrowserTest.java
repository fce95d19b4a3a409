package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Locator;
import dev.assay.cli.Shell;
import dev.assay.report.Json;
import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that come each day: dropped in, or named by a parameter. */
class FeedInBrowserTest extends BrowserSuite {
  @TempDir Path desktop;

  private void drop(String name, String text) {
    page.navigate(studio.address(Optional.empty()));
    page.locator("[type=file]").setInputFiles(Fixtures.write(desktop.resolve(name), text));
  }

  private void dropAndProfile(String name, String text) {
    drop(name, text);
    see("h2", "What looks wrong");
  }

  @Test
  void theNextDaysFileTakesOverTheFeedsChecksAndRecipeWhenAsked() {
    Shell.run(folder, "init");
    dropAndProfile("sales-2026-03-01.csv", "id,amount\n1,5\n2,6\n");
    follow("Verdict");
    fill("Purpose", "takings");
    fill("It is the sum of", "amount");
    button("Draft the checks").click();
    see(".figures", "11.00");
    follow("Run");
    fill("File", "all.csv");
    field("Write mode").selectOption("append");
    button("Run now").click();
    see("#status", "2 new");
    String recipe = read("sales.recipe.yaml");

    dropAndProfile("sales-2026-03-02.csv", "id,amount\n3,7\n");
    see("#feed", "sales.checks.yaml and sales.recipe.yaml");
    assertThat(read("sales.recipe.yaml")).isEqualTo(recipe);
    shoot("feed");
    button("Use them for this file").click();
    page.waitForFunction("() => !document.querySelector('#feed')");
    follow("Prepare");
    button("Undo").click();
    see("#toast", "Undone: point sales.checks.yaml and sales.recipe.yaml at");
    assertThat(read("sales.checks.yaml") + read("sales.recipe.yaml")).doesNotContain("03-02");
    button("Use them for this file").click();
    page.waitForFunction("() => !document.querySelector('#feed')");
    follow("Verdict");
    see(".verdict:has-text('takings') .figures", "7.00");
    assertThat(Shell.run(folder, "check", "sales.checks.yaml").out()).contains("7.00");
    follow("Run");
    button("Run now").click();
    see("#status", "1 new");
    assertThat(read("all.csv")).isEqualTo("id,amount\n1,5\n2,6\n3,7\n");
    follow("Project");
    see(".node:has-text('sales.recipe.yaml')", "Up to date");
    button("Build").click();
    see("#status", "2 files: 2 unchanged");
    follow("History");
    assertThat(see("h2:has-text('sales.checks.yaml') + .columns", "2026-03-01").innerText())
        .contains("2026-03-02");

    follow("Open");
    page.locator("[type=file]")
        .setInputFiles(
            new Path[] {
              Fixtures.write(desktop.resolve("sales-2026-03-03.csv"), "id,amount\n4,1\n"),
              Fixtures.write(desktop.resolve("sales-2026-03-04.csv"), "id,amount\n5,1\n")
            });
    see("#toast", "These are days of a feed");
    follow("sales-2026-03-04.csv");
    see("#feed", "sales.recipe.yaml");

    dropAndProfile("stock-2026-03-02.csv", "id,amount\n3,7\n");
    assertThat(page.locator("#feed").count()).isZero();
  }

  @Test
  void anUploadShowsItsProgressAndACancelledOneLeavesNothing() {
    JsonObject slow = new JsonObject();
    slow.addProperty("offline", false);
    slow.addProperty("latency", 0);
    slow.addProperty("downloadThroughput", -1);
    slow.addProperty("uploadThroughput", 100_000);
    CDPSession network = page.context().newCDPSession(page);
    network.send("Network.enable");
    network.send("Network.emulateNetworkConditions", slow);
    drop("large.csv", Fixtures.csv("n", 900_000, String::valueOf));
    Locator task = see(".task", "Uploading");
    assertThat(Double.parseDouble(task.locator("progress").getAttribute("value")))
        .isStrictlyBetween(0.0, 1.0);
    click(task, "Cancel");
    see("#toast", "Cancelled.");
    assertThat(folder.resolve("uploads")).doesNotExist();

    page.locator("[type=file]")
        .setInputFiles(Fixtures.write(desktop.resolve("large.csv"), "n\n1\n"));
    see("h1", "1 row");
  }

  private void give(String value) {
    fill("Value of the parameter", value);
    button("Use these values").click();
    page.waitForURL(Pattern.compile(value));
  }

  @Test
  void aTabsParametersHoldOnEveryPageAndChangeNoFile() {
    write("York.csv", "n\n1\n");
    write("Hull.csv", "n\n2\n4\n");
    String head = "assay: 1\nparams: {city: {type: STRING}}\nsource: ${city}.csv\n";
    String recipe =
        head + "steps: [{set: {city: '@city', day: '@run_date'}}]\ndestination: out.csv\n";
    write("t.recipe.yaml", recipe);
    open("t.recipe.yaml");
    assertThat(see(".problem", "city has no value").innerText()).doesNotContain("--");
    fill("Parameter", "city");
    give("York");
    see("#size", "All 1 row");
    field("Run date").fill("2026-03-04");
    give("Hull");
    see("#counts", "2 in, 2 out");
    see(".tabulator-cell", "2026-03-04");
    shoot("parameters");
    follow("Query");
    fill("Query", "SELECT CONCAT(@city, CAST(SUM(n) AS STRING)) AS s FROM source");
    button("Run").click();
    see("#result td", "Hull6");
    follow("Run");
    fill("Value of the parameter", "York");
    button("Run now").click();
    see("#toast", "Press “Use these values” first");
    fill("Value of the parameter", "Hull");
    button("Run now").click();
    see("#status", "Wrote out.csv");
    see("summary:has-text('city=Hull')", "done");
    assertThat(read("out.csv")).isEqualTo("n,city,day\n2,Hull,2026-03-04\n4,Hull,2026-03-04\n");
    assertThat(read("t.recipe.yaml")).isEqualTo(recipe);

    write("t.checks.yaml", head + "purpose: p\nmeasure: {name: total, sum: n}\nkey: [n]\n");
    follow("Project");
    follow("t.checks.yaml");
    see(".figures", "6.00");
    see(".checked", "with city=Hull, the run date 2026-03-04");
    see("#note", "It was checked with city=Hull and the run date 2026-03-04.");
    follow("Project");
    see(".node:has(h3:has-text('t.checks.yaml'))", "never built");
  }

  @Test
  void aRecipeOfAllDaysIsNotPointedAtOne() {
    write("ret-2026-03-01.csv", "n\n1\n");
    write("ret.recipe.yaml", "assay: 1\nsource: ret-*.csv\nsteps: []\n");
    open("ret-2026-03-01.csv");
    see(".every-day", "ret.recipe.yaml reads this feed’s files by a pattern");
    assertThat(page.locator("#feed").count()).isZero();
  }

  /** Drags files and folders of the desktop onto the Open page. */
  private void drag(String... names) {
    page.navigate(studio.address(Optional.empty()));
    CDPSession input = page.context().newCDPSession(page);
    for (String type : List.of("dragEnter", "dragOver", "drop")) {
      Json data =
          Json.object()
              .put("items", List.of())
              .put("dragOperationsMask", 1)
              .put(
                  "files", Stream.of(names).map(name -> desktop.resolve(name).toString()).toList());
      Json event = Json.object().put("type", type).put("x", 300).put("y", 200).put("data", data);
      input.send(
          "Input.dispatchDragEvent", JsonParser.parseString(event.toString()).getAsJsonObject());
    }
  }

  @Test
  void aDroppedFolderKeepsItsSubfoldersAndUnrelatedDropsAreNoFeed() {
    Fixtures.write(desktop.resolve("sales/north/q1.csv"), "n\n1\n");
    Fixtures.write(desktop.resolve("sales/south/q1.csv"), "n\n2\n3\n");
    drag("sales");
    see("h1", "3 rows");
    follow("Query");
    fill("Query", "SELECT SUM(n) FROM source WHERE ENDS_WITH(_FILE_NAME, 'south/q1.csv')");
    button("Run").click();
    see("#result td", "5");

    for (String name : List.of("pay", "ship")) {
      Fixtures.write(desktop.resolve(name + "1.csv"), "n\n1\n");
      Fixtures.write(desktop.resolve(name + "2.csv"), "n\n2\n");
      drag(name + "1.csv", name + "2.csv");
      see("h1", name + "1-and-more");
    }
  }
}
