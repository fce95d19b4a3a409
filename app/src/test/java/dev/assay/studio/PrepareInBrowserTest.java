package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.assay.cli.Shell;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Cleaning web sessions by clicking alone. */
class PrepareInBrowserTest extends BrowserSuite {
  private static final List<String> ZONES = List.of("UTC", "Asia/Tokyo", "America/New_York");
  private static final List<String> PRODUCTS =
      List.of("Canvas Tote|S", "Desk Lamp|M", "Rain Hat|XL", "Tea Pot|L");
  private int steps;

  @BeforeEach
  void writeTables() {
    Fixtures.write(
        folder.resolve("visits.csv"),
        Fixtures.csv(
            "visit,email,started,bought,product_json,seconds,miles,coupon,device",
            120,
            i ->
                "V"
                    + i
                    + ",p"
                    + i % 40
                    + "@example.com,2026-01-"
                    + (10 + i % 18)
                    + " 09:"
                    + (10 + i % 50)
                    + ":00 "
                    + ZONES.get(i % 3)
                    + ","
                    + (i % 4 == 0 ? "YES" : "NO")
                    + ",\"{\"\"product_name\"\": \"\""
                    + PRODUCTS.get(i % 4)
                    + "\"\"}\","
                    + (100 + i * 37)
                    + ","
                    + (10 + i * 7 % 60)
                    + "."
                    + (11 + i % 88)
                    + ","
                    + (i % 2 == 0 ? "" : "SPRING")
                    + ","
                    + (i % 10 == 9 ? "" : "phone")));
    Fixtures.write(
        folder.resolve("people.csv"),
        Fixtures.csv(
            "person_email,segment",
            36,
            i -> "p" + i + "@example.com," + (i % 3 == 0 ? "new" : "loyal")));
    page.navigate(studio.address(Optional.empty()));
    shoot("open");
    follow("visits.csv");
    follow("Prepare");
    see("#size", "All 120 rows");
  }

  private void select(String column) {
    if (!"true".equals(button("Column " + column).getAttribute("aria-pressed"))) {
      button("Column " + column).click();
    }
    see("#panel h2", "For " + column);
  }

  private void apply(Locator form) {
    click(form, "Apply");
    see("#shown", "After step " + ++steps);
    page.locator("#steps li").nth(steps - 1).waitFor();
    see("#panel h2", "For ");
  }

  private void previewAndApply(Locator form) {
    click(form, "Preview");
    see("#shown", "Preview, not applied");
    apply(form);
  }

  private void applyToNewColumn(Locator suggestion, String column) {
    click(suggestion, "Edit");
    fill("Column, and its expression (left)", column);
    previewAndApply(page.locator(".editor"));
  }

  private Locator ask(String column, String words, String title) {
    select(column);
    page.getByLabel("Say what you want").fill(words);
    button("Ask").click();
    return see(".suggestion", title);
  }

  private void type(String column, int position, int row, String text) {
    select(column);
    retype(position, row, text);
  }

  private void retype(int position, int row, String text) {
    page.waitForResponse(
        "**/suggest/implied*",
        () -> {
          page.locator(".tabulator-row")
              .nth(row)
              .locator("[tabulator-field=c" + position + "]")
              .dblclick();
          page.locator("#grid input").fill(text);
          page.keyboard().press("Enter");
        });
  }

  @Test
  void theWholeWalkThroughGivesARecipeThatRunsTheSameFromTheCommandLine() throws IOException {
    select("started");
    click(see(".suggestion", "timestamps"), "Preview");
    see(".tabulator-cell.changed", "2026-01-11T00:11:00Z");
    shoot("prepare-preview");
    apply(see(".suggestion", "timestamps"));
    select("bought");
    previewAndApply(see(".suggestion", "TRUE and FALSE"));
    select("product_json");
    applyToNewColumn(see(".suggestion", "Take product_name"), "product");
    applyToNewColumn(
        ask("product", "remove everything before the pipe", "after the first '|'"), "size");
    previewAndApply(ask("product", "remove everything after the pipe", "before the first '|'"));
    type("seconds", 5, 0, "1.67");
    retype(5, 1, "2.28");
    shoot("prepare-edit");
    apply(see(".suggestion", "minutes"));
    type("miles", 6, 0, "16.267");
    retype(6, 1, "27.546");
    apply(see(".suggestion", "1.609"));
    type("coupon", 7, 0, "n/a");
    apply(see(".suggestion", "As in your edit"));
    select("device");
    apply(see(".suggestion", "Keep only the rows that have device"));
    button("Find a join").click();
    page.getByLabel("File or table to join").fill("people.csv");
    button("Find keys").click();
    see("#panel h2", "Ways to join");
    Locator join = page.locator(".suggestion").first();
    assertThat(join.innerText()).contains("email = person_email");
    join.locator("select").selectOption("inner");
    apply(join);
    button("Schema").click();
    button("Drop person_email").click();
    see("#steps li", "drop person_email");
    shoot("prepare-schema");
    button("Graph").click();
    see(".graph", "people.csv");
    see("#counts", "On all rows: 120 in, 99 out");
    shoot("prepare-graph");
    button("SQL").click();
    see("#view pre", "step_11_drop");

    follow("Run");
    page.waitForLoadState();
    fill("File", "out/visits.csv");
    button("Run now").click();
    see("#status", "120 rows in, 99 out");
    see("details summary", "done").click();
    shoot("run");
    button("See the result").click();
    see("#dialog", "99 rows");
    button("Close").click();

    page.getByLabel("When, as cron").fill("0 6 * * *");
    button("Save the schedule").click();
    see("#schedule", "Next run");
    assertThat(Files.readString(page.waitForDownload(() -> follow("Download the YAML")).path()))
        .isEqualTo(Files.readString(folder.resolve("visits.recipe.yaml")));

    List<String> clicked = Files.readAllLines(folder.resolve("out/visits.csv"));
    assertThat(clicked.subList(0, 3))
        .containsExactly(
            "visit,email,started,bought,product_json,seconds,miles,coupon,device,product,size,segment",
            "V0,p0@example.com,2026-01-10T09:10:00Z,true,\"{\"\"product_name\"\": \"\"Canvas Tote|S\"\"}\",1.67,16.267,n/a,phone,Canvas Tote,S,new",
            "V1,p1@example.com,2026-01-11T00:11:00Z,false,\"{\"\"product_name\"\": \"\"Desk Lamp|M\"\"}\",2.28,27.546,SPRING,phone,Desk Lamp,M,loyal");
    Files.delete(folder.resolve("out/visits.csv"));
    assertThat(Shell.run(folder, "run", "visits.recipe.yaml").status()).isZero();
    assertThat(Files.readAllLines(folder.resolve("out/visits.csv"))).isEqualTo(clicked);
  }

  @Test
  void stepsAreEditedMovedAndUndoneWithoutLosingAComment() {
    Path recipe =
        Fixtures.write(
            folder.resolve("visits.recipe.yaml"),
            "# Mine.\nassay: 1\nsource: visits.csv\nsteps:\n  - filter: seconds > 200 # why not\n  - drop: [coupon]\n");
    page.reload();
    button("Edit step 1").click();
    fill("Keep the rows where", "secnds > 9");
    see(".live", "Did you mean seconds");
    fill("Keep the rows where", "seconds > 4400");
    see(".live", "3 rows of 120");
    shoot("prepare-editor");
    click(page.locator(".editor"), "Apply");
    see("#steps li", "4400");
    button("Move step 2 up").click();
    see("#steps li:first-child", "drop");
    button("Undo").click();
    see("#steps li:first-child", "filter");
    button("Redo").click();
    see("#steps li:first-child", "drop");
    button("Delete step 1").dblclick();
    see("#steps li:first-child", "filter");
    assertThat(recipe)
        .content()
        .startsWith("# Mine.\n")
        .contains("seconds > 4400 # why not")
        .doesNotContain("coupon");
  }

  @Test
  void anOpenFormFollowsItsStepToAnotherPlace() {
    String head = "assay: 1\nsource: visits.csv\nsteps:\n";
    write("visits.recipe.yaml", head + "  - filter: seconds > 200\n  - drop: [coupon]\n");
    page.reload();
    button("Edit step 1").click();
    fill("Keep the rows where", "seconds > 4400");
    button("Move step 1 down").click();
    see("#steps li:first-child", "drop");
    see(".editor h3", "Step 2:");
    settle();
    click(page.locator(".editor"), "Apply");
    see("#steps li:last-child", "4400");
    assertThat(read("visits.recipe.yaml"))
        .isEqualTo(head + "  - drop: [coupon]\n  - filter: seconds > 4400\n");
    settle();
    button("Edit step 2").click();
    see(".editor h3", "Step 2:");
    button("Move step 1 down").click();
    see(".editor h3", "Step 1:");
    settle();
    page.locator("#undo").click();
    see(".editor h3", "Step 2:");
  }

  @Test
  void theFormOfADeletedStepDoesNotChangeAnEqualOne() {
    write(
        "visits.recipe.yaml",
        "assay: 1\nsource: visits.csv\nsteps: [{filter: seconds > 200}, {drop: [coupon]}, {filter: seconds > 200}]\n");
    page.reload();
    button("Edit step 1").click();
    fill("Keep the rows where", "seconds > 4400");
    button("Delete step 1").click();
    see("#steps li:first-child", "drop");
    settle();
    click(page.locator(".editor"), "Apply");
    see(".editor .refusal", "nothing was saved");
    assertThat(read("visits.recipe.yaml")).doesNotContain("4400");
  }

  @Test
  void aChangeMadeElsewhereIsNeverOverwritten() {
    select("bought");
    String theirs = "assay: 1\nsource: visits.csv\nsteps: [{drop: [miles]}]\n";
    Path recipe = Fixtures.write(folder.resolve("visits.recipe.yaml"), theirs);
    click(see(".suggestion", "TRUE and FALSE"), "Apply");
    see(".refusal", "was changed in another tab or an editor");
    assertThat(recipe).hasContent(theirs);
  }

  @Test
  void spellingsAreMergedOnlyWhereTicked() {
    Fixtures.write(
        folder.resolve("orders.csv"), Fixtures.orders() + "A205,2026-03-12,plus,10.00,BR\n");
    page.navigate(studio.address(Optional.of("orders.csv")));
    follow("Prepare");
    select("plan");
    page.getByLabel("PLUS", new Page.GetByLabelOptions().setExact(true)).uncheck();
    apply(see(".suggestion", "one case"));
    assertThat(folder.resolve("orders.recipe.yaml"))
        .content()
        .contains("Plus: [plus]")
        .doesNotContain("PLUS");
  }

  @Test
  void whatWasTypedOutlivesOtherClicksAndTheGridShowsOnlyWhatAStepGives() {
    field("Kind of step").selectOption("filter");
    button("New step").click();
    fill("Keep the rows where", "seconds > 12345");
    type("coupon", 7, 0, "n/a");
    click(see(".suggestion", "As in your edit"), "Preview");
    button("Back to the result").click();
    see(".tabulator-cell.edited", "n/a");
    select("miles");
    button("Column coupon").click();
    see(".suggestion", "As in your edit");
    see("#editor .CodeMirror", "seconds > 12345");

    type("seconds", 5, 0, "x9q");
    retype(5, 1, "7z");
    see("#panel", "No step gives these cells");
    see("#examples", "x9q");
    page.waitForFunction("() => !document.querySelector('#grid').textContent.includes('x9q')");
  }

  @Test
  void aLateLiveCheckLeavesARefusalStanding() {
    List<Route> held = new ArrayList<>();
    page.route("**/steps/check*", held::add);
    field("Kind of step").selectOption("filter");
    button("New step").click();
    fill("Keep the rows where", "seconds > 9");
    page.waitForCondition(() -> !held.isEmpty());
    write("visits.recipe.yaml", "assay: 1\nsource: visits.csv\nsteps: []\n");
    click(page.locator(".editor"), "Apply");
    see(".refusal", "was changed in another tab");
    held.forEach(Route::resume);
    page.waitForFunction(
        "() => document.querySelector('.editor .live').textContent.includes('120 rows')");
    assertThat(page.locator(".refusal").isVisible()).isTrue();
  }

  @Test
  void aRecipeIsRepairedAStepAtATimeOrAsText() {
    write(
        "visits.recipe.yaml",
        "assay: 1\nsource: visits.csv\nsteps:\n  - filter: secs > 200\n  - set: {twice: secs * 2}\n  - drop: [secs]\n");
    page.reload();
    assertThat(see("#warnings", "Step 1 fails").innerText()).doesNotContain(".yaml");
    button("Delete step 3").click();
    settle();
    button("Edit step 1").click();
    fill("Keep the rows where", "seconds > 200");
    click(page.locator(".editor"), "Apply");
    see("#warnings", "Step 2 fails");
    settle();
    button("Edit step 2").click();
    fill("Column, and its expression (right)", "seconds * 2");
    click(page.locator(".editor"), "Apply");
    see("#shown", "After step 2");

    write("visits.recipe.yaml", "");
    page.reload();
    button("Repair the text").click();
    button("Start afresh").click();
    shoot("prepare-yaml");
    button("Save the text").click();
    see("#shown", "The source");

    write("lost.recipe.yaml", "source: [\n");
    open("lost.recipe.yaml");
    fill("Text of the file", "assay: 1\nsource: people.csv\nsteps: []\n");
    button("Save the text").click();
    see("#toast", "Saved");
    follow("open it");
    see("#size", "All 36 rows");
  }

  @Test
  void aSecondJoinOnTheSameKeyWorks() {
    write("a.csv", Fixtures.csv("visit,x", 120, i -> "V" + i + ",1"));
    write("b.csv", Fixtures.csv("visit,y", 120, i -> "V" + i + ",2"));
    button("Find a join").click();
    for (String table : List.of("a.csv", "b.csv")) {
      page.getByLabel("File or table to join").fill(table);
      button("Find keys").click();
      apply(see(".suggestion", "Join on visit = visit"));
    }
    assertThat(read("visits.recipe.yaml")).contains("a.csv", "b.csv");
  }

  @Test
  void theCellsFollowAHeadingThatGetsTheFocus() {
    page.setViewportSize(1000, 700);
    button("Column visit").focus();
    for (int i = 0; i < 7; i++) {
      page.keyboard().press("Tab");
    }

    page.waitForFunction(
        "() => { const left = (part) => document.querySelector(part).scrollLeft; return left('.tabulator-tableholder') > 0 && Math.abs(left('.tabulator-tableholder') - left('.tabulator-header-contents')) < 2; }");
  }

  @Test
  void aJoinsConditionTakesTheOtherTablesNamesWithSpaces() {
    write("a.csv", Fixtures.csv("Visit Code,x", 120, i -> "V" + i + ",1"));
    field("Kind of step").selectOption("join");
    button("New step").click();
    fill("File or table", "a.csv");
    fill("Or on the condition", "visit = Visit Code");
    apply(page.locator(".editor"));
    assertThat(read("visits.recipe.yaml")).contains("visit = `Visit Code`");
  }

  @Test
  void theArrowKeysMoveAmongTheCellsAndEnterEditsOne() {
    page.setViewportSize(900, 600);
    see(".tabulator-cell", "V0");
    page.locator(".tabulator-tableholder").focus();
    page.keyboard().press("ArrowDown");
    see(".tabulator-cell:focus", "V0");
    for (int row = 1; row <= 70; row++) {
      page.keyboard().press("ArrowDown");
      see(".tabulator-cell:focus", "V" + row);
    }
    page.keyboard().press("ArrowUp");
    for (int column = 1; column <= 6; column++) {
      page.keyboard().press("ArrowRight");
      page.locator(".tabulator-cell[tabulator-field=c" + column + "]:focus").waitFor();
    }
    for (int column = 5; column >= 0; column--) {
      page.keyboard().press("ArrowLeft");
      page.locator(".tabulator-cell[tabulator-field=c" + column + "]:focus").waitFor();
    }
    page.keyboard().press("Enter");
    page.locator("#grid input").press("Escape");
    see(".tabulator-cell:focus", "V69");
    page.keyboard().press("Enter");
    page.locator("#grid input").fill("v69");
    page.keyboard().press("Enter");
    see("#examples", "Row 70: v69");
    page.locator(".suggestion").first().waitFor();
    page.keyboard().press("ArrowDown");
    see(".tabulator-cell:focus", "V70");
  }

  @Test
  void aLaterStepIsMendedFirstAndABegunOneIsNotReplaced() {
    write(
        "visits.recipe.yaml",
        "assay: 1\nsource: visits.csv\nsteps: [{filter: gone != ''}, {drop: [gone]}]\n");
    page.reload();
    button("Edit step 2").click();
    fill("Columns", "visit");
    button("Edit step 1").click();
    see("#toast", "Apply or cancel");
    List<String> asked = new ArrayList<>();
    page.onceDialog(
        question -> {
          asked.add(question.type());
          question.dismiss();
        });
    page.evaluate("() => void setTimeout(() => location.reload())");
    page.waitForCondition(() -> !asked.isEmpty());
    assertThat(asked).containsExactly("beforeunload");
    assertThat(field("Columns").inputValue()).isEqualTo("visit");
    click(page.locator(".editor"), "Apply");
    see("#toast", "Saved, but not tried");
    assertThat(read("visits.recipe.yaml")).contains("drop: [visit]");
  }

  @Test
  void theGridSpeaksOnlyOfTheSavedStepsAndSaysWhenItIsCutOff() {
    write("titled.csv", "Monthly report\n\na,b\n1,2\n3,4\n");
    field("Kind of step").selectOption("union");
    button("New step").click();
    fill("Files or tables", "titled.csv");
    see(".editor .live", "tick “They may lack columns”");
    click(page.locator(".editor"), "Cancel");
    field("Kind of step").selectOption("aggregate");
    button("New step").click();
    click(page.locator(".editor"), "Apply");
    see(".refusal", "Fill in “Group by” or");
    field("Kind of step").selectOption("sql");
    button("New step").click();
    fill("Query over the table input", "SELECT a.visit FROM input a, input b");
    apply(page.locator(".editor"));
    see("#size", "The first 10,000 rows");
    assertThat(page.locator("#warnings").innerText()).doesNotContain("titled.csv");
  }
}
