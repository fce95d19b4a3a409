package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Shell;
import dev.assay.testing.Fixtures;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Run page does what it shows. */
class RunInBrowserTest extends BrowserSuite {
  private static final String HEAD = "assay: 1\nsource: t.csv\n";

  private void openRun(String recipe) {
    write("t.recipe.yaml", HEAD + recipe);
    open("t.recipe.yaml");
    follow("Run");
    page.waitForLoadState();
  }

  @BeforeEach
  void writeTable() {
    write("t.csv", "n\n1\n2\n3\n4\n");
  }

  @Test
  void runningUsesTheFormAndAsksBeforeReplacingAnothersFile() {
    write("out.csv", "n\n9\n");
    write("theirs.csv", "precious\n");
    openRun("steps: []\ndestination: out.csv\n");
    assertThat(page.locator("main").innerText()).doesNotContain(folder.toString());
    field("Write mode").selectOption("append");
    button("Run now").dblclick();
    see("#status", "4 new");
    assertThat(read("out.csv")).isEqualTo("n\n9\n1\n2\n3\n4\n");
    button("Run now").click();
    assertThat(see("#status", "Allow the same input again").innerText())
        .doesNotContain("--", folder.toString());

    field("Write mode").selectOption("replace");
    fill("File", "out/clean.xls");
    button("Run now").click();
    see(".field:has([name='item.destination.path']) .refusal", "names no format");
    fill("File", "theirs.csv");
    button("Run now").click();
    see(".refusal", "would replace theirs.csv");
    assertThat(read("theirs.csv")).isEqualTo("precious\n");
    button("Replace it").click();
    see("#status", "Wrote theirs.csv");
    write("t.csv", "n\n7\n");
    button("Run now").click();
    see("#status", "1 row in");
    assertThat(read("theirs.csv")).isEqualTo("n\n7\n");
  }

  @Test
  void noticesAndRejectedRowsAreShownApartFromFilteredOnes() {
    write("t.csv", "Monthly report\n\nn,m\n1,a\n2,b\n3,c\n4,d\n5,e\n");
    write(
        "t.recipe.yaml",
        HEAD
            + "steps: [{filter: n > 2}, {validate: n != 4}]\nrejects: bad.csv\ndestination: out.csv\n");
    open("t.recipe.yaml");
    see("#count1", "2 filtered");
    see("#count2", "1 rejected");
    button("See 1 rejected row").click();
    see("#dialog td", "n != 4");
    button("Close").click();
    follow("Run");
    button("Run now").click();
    String shown = see("#status", "Wrote out.csv").innerText();
    assertThat(Shell.run(folder, "run", "t.recipe.yaml").err().lines())
        .isNotEmpty()
        .allMatch(shown::contains);
    shoot("run-notices");
    button("See the rejected rows").click();
    closeRows("1 row");
  }

  @Test
  void whatARunWroteIsShownAsTheFileHasIt() {
    write("t.csv", "day,n\n25/6/2023,10.5\n26/6/2023,\"3,5\"\n27/6/2023,7\n");
    write(
        "t.recipe.yaml",
        "assay: 1\nsource: {path: t.csv, types: {day: STRING}}\nsteps: [{cast: {n: NUMERIC}}]\nrejects: bad.csv\ndestination: out.csv\n");
    open("t.recipe.yaml");
    follow("Run");
    button("Run now").click();
    see("#status", "Wrote out.csv");
    button("See the rejected rows").click();
    see("#dialog table", "26/6/2023");
    assertThat(page.locator("#dialog td").allInnerTexts()).contains("3,5").doesNotContain("3.5");
    closeRows("1 row");
    button("See the result").click();
    see("#dialog table", "25/6/2023");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "xlsx", "jsonl"})
  void aResultIsShownWithoutGuessingAtItsLayout(String format) {
    openRun(
        "steps: [{sql: \"SELECT * FROM UNNEST([STRUCT('a;b' AS `2020`, 1 AS `2021`), (NULL, NULL), ('c;d', 2), ('Total', 3)])\"}]\ndestination: out."
            + format
            + "\n");
    button("See the result").click();
    see("#toast", "has not been written yet");
    button("Run now").click();
    see("#status", "Wrote out.");
    button("See the result").click();
    see("#dialog .extent", "4 rows");
    assertThat(page.locator("#dialog :is(th, td)").allInnerTexts())
        .containsExactly("2020", "2021", "a;b", "1", "NULL", "NULL", "c;d", "2", "Total", "3");
  }

  @Test
  void aRunIsFollowedAfterAReloadAndCancellingItLeavesTheDestination() {
    write("t.csv", Fixtures.csv("n", 450, String::valueOf));
    write("out.csv", "s\n1\n");
    openRun(
        "steps: [{sql: 'SELECT SUM(a.n * b.n * c.n + d.n) AS s FROM input a, input b, input c, input d'}]\ndestination: {path: out.csv, mode: append}\n");
    button("Run now").click();
    see(".task", "Running the recipe: step 1 of 1 (sql)");
    page.reload();
    click(see(".task", "Running the recipe"), "Cancel");
    see("#status", "Cancelled.");
    assertThat(read("out.csv")).isEqualTo("s\n1\n");
  }

  @Test
  void aScheduleIsActiveOnlyIfItWillRunAndUndoSaysWhatItUndid() {
    openRun("steps: []\ndestination: out.csv\nschedule: 0 5 * * *\n");
    see("#schedule", "Not active");
    button("Remove").click();
    see("#schedule", "Not scheduled");
    fill("File", "other.csv");
    fill("When, as cron", "0 6 * * *");
    button("Save the schedule").click();
    see("#toast", "Save the destination first");
    button("Save the destination").click();
    see("#toast", "Saved the destination");
    button("Save the schedule").click();
    see("#schedule:has-text('runs only while the studio')", "Active, at 0 6 * * *");
    follow("Prepare");
    button("Undo").click();
    see("#toast", "Undone: set the schedule.");
    assertThat(Shell.json(folder, "schedule", "list").elements())
        .allMatch(each -> each.get("next").isNull());
    follow("Run");
    see("#schedule", "Not scheduled");
  }

  @Test
  void aFailureSpeaksOfStepsAndFieldsInPastRunsAndBuildsToo() {
    openRun("steps: [{validate: n != 4}]\ndestination: out.csv\n");
    button("Run now").click();
    see("#status", "fill in “Rejected rows go to”");
    see("summary", "t.recipe.yaml: Step 1 rejects 1 row, starting with row 4: fails n != 4");
    follow("Project");
    button("Build").click();
    assertThat(see("#status", "fill in “Rejected rows go to”").innerText())
        .doesNotContain("yaml:3", "rejects:");
    assertThat(Shell.run(folder, "run", "t.recipe.yaml").err())
        .contains("t.recipe.yaml:3", "rejects: {path");
  }

  @Test
  void aPastRunNamesARepeatedKeyOrSaysWhyItDoesNot() {
    write("t.csv", "code,email\nA-17,zq@example.com\nA-17,zq@example.com\n");
    openRun("destination: {path: out.csv, mode: merge, key: [code]}\n");
    button("Run now").click();
    see("#status", "such as A-17 (2 times)");
    assertThat(see("details", "such as A-17 (2 times)").textContent()).doesNotContain("masked");
    openRun("destination: {path: out.csv, mode: merge, key: [email]}\n");
    button("Run now").click();
    see("#status", "such as zq@example.com (2 times)");
    assertThat(see("details", "such as (masked) (2 times)").textContent())
        .contains("may be personal");
  }

  @Test
  void rejectsAreNotAddedToAnotherTableAndPathsSayWhereTheyStart() {
    write("sub/theirs.csv", "code\nA\n");
    write(
        "sub/t.recipe.yaml",
        "assay: 1\nsource: ../t.csv\nsteps: [{validate: n != 4}]\nrejects: theirs.csv\ndestination: {path: out.csv, mode: append}\n");
    open("sub/t.recipe.yaml");
    follow("Run");
    button("Run now").click();
    see("#status", "theirs.csv holds other rows than rejected ones");
    assertThat(read("sub/theirs.csv")).isEqualTo("code\nA\n");
    fill("Rejected rows go to", "bad.csv");
    button("Run now").click();
    see("#status:has-text('3 new')", "These paths start from sub/");
  }

  private void runInMode(String mode) {
    field("Write mode").selectOption(mode);
    button("Run now").click();
  }

  @Test
  void onlyTheRecipesOwnLastResultIsReplacedUnasked() {
    write("out.csv", "n\n1\n2\n3\n4\n9\n");
    openRun("steps: []\ndestination: {path: out.csv, mode: merge, key: [n]}\n");
    runInMode("merge");
    see("#status", "out.csv is unchanged");
    runInMode("replace");
    see(".refusal", "would replace out.csv");
    assertThat(page.locator("#status").innerText()).isEmpty();
    assertThat(read("out.csv")).contains("9");
    button("Replace it").click();
    see("#status", "Wrote out.csv");

    write("out.csv", "n\nmended by hand\n");
    runInMode("replace");
    see(".refusal", "would replace out.csv");
    fill("File", "t.csv");
    runInMode("replace");
    see(".refusal", "part of the source t.csv");
    assertThat(read("t.recipe.yaml")).contains("out.csv");
  }

  @Test
  void aPausedScheduleIsNotCalledActive() {
    write("theirs.csv", "precious\n");
    openRun("steps: []\ndestination: out.csv\nschedule: 0 5 * * *\n");
    button("Save the schedule").click();
    see("#schedule", "Active, at");
    write("t.recipe.yaml", HEAD + "steps: []\ndestination: out.csv\n");
    follow("Prepare");
    button("YAML").click();
    fill("Text of the file", HEAD + "steps: []\ndestination: theirs.csv\n");
    button("Save the text").click();
    see(".refusal", "has a paused schedule, which may start again. A run would replace theirs.csv");
  }

  @Test
  void aScheduledRecipesTextAsksTooAndABuildAsksOnlyOfItsOwnFiles() {
    write("theirs.csv", "precious\n");
    openRun("steps: []\ndestination: out.csv\nschedule: 0 5 * * *\n");
    button("Save the schedule").click();
    see("#schedule", "Active, at");
    follow("Prepare");
    button("YAML").click();
    fill("Text of the file", read("t.recipe.yaml").replace("out.csv", "theirs.csv"));
    button("Save the text").click();
    see(".refusal", "This recipe is scheduled. A run would replace theirs.csv");
    assertThat(read("t.recipe.yaml")).contains("out.csv");

    button("Save it anyway").click();
    see("#toast", "Saved");
    button("Undo").click();
    see("#toast", "Undone");
    button("Redo").click();
    see("#toast", "would replace theirs.csv");

    write("other.recipe.yaml", HEAD + "steps: []\ndestination: theirs.csv\n");
    follow("Project");
    fill("Build only", "t");
    button("Build").click();
    see("#status", "1 file: 1 done");
    write("other.recipe.yaml", HEAD + "steps: []\ndestination: out.csv\n");
    page.reload();
    see("#project .problem", "both write out.csv");
    follow("other.recipe.yaml");
    see("#steps", "other.recipe.yaml");
  }

  @Test
  void aRunKeepsWhatTheFileSaysAndTheBrowserAsksBeforeTypedTextIsLost() {
    openRun(
        "steps: []\ndestination: {path: out.csv, mode: merge, key: n, allow_repeat: true, allow_empty: false}\n");
    String recipe = read("t.recipe.yaml");
    button("Run now").click();
    see("#status", "4 new");
    assertThat(read("t.recipe.yaml")).isEqualTo(recipe);

    List<String> asked = new ArrayList<>();
    page.onDialog(
        dialog -> {
          asked.add(dialog.type());
          dialog.accept();
        });
    fill("Rejected rows go to", "bad.csv");
    follow("Prepare");
    see("#steps", "Saved in");
    assertThat(asked).containsExactly("beforeunload");
  }

  @Test
  void aHintAboutTheSourcesTextIsNotGivenForAColumnThatAStepHasConverted() {
    write("t.csv", Fixtures.csv("n", 40, i -> i == 7 ? "seven" : String.valueOf(i)));
    write(
        "t.checks.yaml",
        "assay: 1\npurpose: p\nrules: [{name: r, expect: \"STARTS_WITH(n, '1')\"}]\n");
    openRun(
        "steps: [{set: {n: SAFE_CAST(n AS INT64)}}]\nchecks: t.checks.yaml\ndestination: out.csv\n");
    button("Run now").click();
    assertThat(see("#status", "STARTS_WITH cannot take").innerText()).doesNotContain("is STRING");
  }

  @Test
  void aRecipesOwnRejectsAreReplacedUnaskedAfterAStopAndBesideAnAppend() {
    openRun(
        "steps: [{validate: n != 4}]\nrejects: {path: bad.csv, mode: replace, max: 1%}\ndestination: {path: out.csv, mode: append, allow_repeat: true}\n");
    button("Run now").click();
    see("#status", "They are in bad.csv");
    fill("Stop if the rejects exceed", "50%");
    button("Run now").click();
    see("#status", "Wrote out.csv: 3 rows");
    button("Run now").click();
    see("#status", "Wrote out.csv: 6 rows");
  }
}
