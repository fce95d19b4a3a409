package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.assay.cli.Shell;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** From a dropped file to a verdict, by clicking. */
class VerdictInBrowserTest extends BrowserSuite {
  private static final String HEAD = "assay: 1\nsource: t.csv\npurpose: billing\n";

  /** A hundred rows of 2.00 each, of which the first so many are -1.00. */
  private void table(int negative) {
    write(
        "t.csv",
        Fixtures.csv(
            "id,Unit Price,day",
            100,
            i ->
                i
                    + ","
                    + (i < negative ? "-1.00" : "2.00")
                    + ","
                    + LocalDate.of(2026, 1, 1).plusDays(i < 50 ? i : i + 9)));
  }

  private void openChecks(String body) {
    write("t.checks.yaml", HEAD + body);
    open("t.checks.yaml");
    page.locator("#rules li").first().waitFor();
  }

  private void newRule(String kind) {
    settle();
    field("Kind of rule").selectOption(kind);
    button("Add a rule").click();
  }

  private volatile Duration ahead = Duration.ZERO;

  @Override
  Settings settings() {
    return super.settings()
        .clock(
            new Clock() {
              @Override
              public Instant instant() {
                return Instant.now().plus(ahead);
              }

              @Override
              public ZoneId getZone() {
                return ZoneOffset.UTC;
              }

              @Override
              public Clock withZone(ZoneId zone) {
                return this;
              }
            });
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
    fill("It is the sum of", "amount");
    fill("Over the rows where", "status = 'paid'");
    button("Draft the checks").click();
    see("h1", "Not fit for first-quarter revenue");
    shoot("verdict");
    Locator repeated = see("tr", "duplicate_key:payment_id");
    fitsAPhone(repeated.locator(".money"), repeated.locator("button").last());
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
    click(see(".findings li", "written unlike the rest"), "Add a rule");
    see("#toast", "gives their column a type");
    click(see(".findings li", "exact cop"), "Add a rule");
    see("tr", "no_duplicate_rows");
    assertThat(Shell.run(folder, "check", "payments.checks.yaml").status()).isEqualTo(1);
  }

  @Test
  void theDraftKeepsAllThatItsFormSays() {
    table(10);
    open("t.csv");
    follow("Verdict");
    fill("Purpose", "billing");
    fill("Name of the figure", "takings");
    fill("Over the rows where", "Unit Price > 0");
    button("Draft the checks").click();
    see(".refusal", "Fill in “It is the sum of”");
    fill("It is the sum of", "Unit Price");
    button("Draft the checks").click();
    see(".figures p", "180.00 takings");
  }

  @Test
  void rulesKeyAndMeasureAreEditedInFormsWithLiveCounts() {
    table(10);
    openChecks("key: [id] # mine\n");
    newRule("expect");
    fill("Name", "paid; really");
    fill("Each row must have", "id > 1 AND prize > 0");
    see("#dialog .mistake", "prize");
    button("Save").click();
    see(".field:has(.mistake) .refusal", "prize");
    fill("Each row must have", "Unit Price > 0");
    see("#dialog .live", "10 of 100 fail");
    shoot("rule-form");
    button("Save").click();
    click(see("tr", "paid; really"), "Rows");
    closeRows("10 rows");

    newRule("columns");
    fill("Column", "Unit Price");
    fill("Between (right)", "1");
    fill("Tolerate", "95%");
    see("#dialog .live", "90 of 100 fail");
    button("Save").click();
    click(see("tr", "out_of_range:Unit Price"), "Rows");
    closeRows("90 rows");

    newRule("gaps");
    fill("Name", "daily");
    button("Save").click();
    click(see("tr", "daily"), "Rows");
    closeRows("1 row");

    button("Change the purpose, measure and key").click();
    fill("It is the sum of", "Unit Price * 2");
    see("#dialog .live", "340.00");
    button("Save").click();
    button("Remove the rule paid; really").click();
    button("Remove the rule daily").click();
    see(".verdict.fit", "billing");
    shoot("rules");
    assertThat(read("t.checks.yaml")).contains("key: [id] # mine").doesNotContain("really");
    assertThat(Shell.json(folder, "check", "t.checks.yaml").get("measure").get("total").asDecimal())
        .isEqualByComparingTo("340");
  }

  @Test
  void aDecisionCoversWhatWasShownOnceAndCanBeWithdrawn() {
    table(10);
    Shell.run(folder, "init");
    openChecks("rules: [{name: paid, expect: '`Unit Price` > 0'}]\n");
    see("summary", "Edit the text").click();
    fill("Text of the file", HEAD + "# not saved yet\n");

    click(see("tr", "paid"), "Decide");
    see("#dialog .live", "It covers 10 rows");
    page.getByLabel("What the owner said").fill("Refunds.");
    fill("Only the rows where", "id > 500");
    button("Accept these rows").click();
    see(".refusal", "covers nothing");
    fill("Only the rows where", "id < 4");
    see("#dialog .live", "It covers 4 rows");
    fill("Only the rows where", "");
    see("#dialog .live", "It covers 10 rows");
    shoot("decide");
    button("Accept these rows").dblclick();
    see(".verdict.fit", "billing");
    see("#rules li", "decision on paid");
    assertThat(read("t.checks.yaml")).containsOnlyOnce("Refunds.");
    see("#text .CodeMirror", "not saved yet");

    button("Withdraw the decision on paid").click();
    click(see("tr:has-text('Decide')", "paid"), "Decide");
    page.getByLabel("What the owner said").fill("Refunds.");
    see("#dialog .live", "It covers 10 rows");
    table(80);
    button("Accept these rows").click();
    see(".refusal", "The file has changed since this page was made");
    assertThat(read("t.checks.yaml")).doesNotContain("Refunds.");
    button("Close").click();
    see("#changed", "t.csv has changed");
    follow("History");
    assertThat(page.locator(".runs tbody tr").last().innerText()).contains("not fit");
  }

  @Test
  void aVerdictThatDependsOnTheClockIsNeverShownTwice() {
    write("t.csv", "at,n\n" + Instant.now().truncatedTo(ChronoUnit.SECONDS) + ",1\n");
    openChecks("rules: [{name: recent, freshness: {within: 1h}}]\n");
    see(".verdict.fit", "A rule depends on the time");
    ahead = Duration.ofHours(2);
    page.reload();
    see(".verdict.unfit", "Checked 20");
  }

  @Test
  void aBrokenChecksFileIsRepairedInThePage() {
    table(0);
    write("other.csv", "id\n1\n1\n");
    write("t.checks.yaml", "rules: [\n");
    open("t.csv");
    follow("Verdict");
    button("Repair the text").click();
    fill("Text of the file", "assay: 1\nsource: other.csv\npurpose: p\nkey: [idd]\n");
    see("#text .mistake", "idd");
    button("Save the text").click();
    button("Save it anyway").click();
    see("nav", "t.checks.yaml");
    button("Change the purpose, measure and key").click();
    fill("Key", "id");
    button("Save").click();
    see(".figures", "2 rows in other.csv");
  }

  @Test
  void aVolumeReasonAndATableReasonOpenWhatTheyCount() {
    write("t.csv", Fixtures.sales());
    openChecks(
        "rules: [{name: usual, volume: {time: day, by: [shop]}}, {name: large, table: COUNT(*) > 5000}]\n");
    // One shop has its 12 rows twice on one day, and another has none on the day before.
    click(see(".reasons tr", "usual"), "Rows");
    see("#dialog td", "2026-03-24");
    shoot("volume");
    closeRows("24 rows");
    click(see(".reasons tr", "large"), "Rows");
    shoot("table");
    see("#dialog td", "1008");
    closeRows("1 row");
  }

  @Test
  void decisionsFollowTheirRuleToANewNameAndGoWithIt() {
    table(10);
    openChecks(
        "key: [id]\nrules: [{name: paid, expect: '`Unit Price` > 0'}]\ndecisions: [{finding: paid, why: Refunds.}]\n");
    see(".verdict.fit", "billing");
    button("Change the rule paid").click();
    fill("Name", "positive");
    button("Save").click();
    see("#rules li", "decision on positive");
    settle();
    see(".verdict.fit", "billing");
    button("Change the rule positive").click();
    fill("Each row must have", "id >= 40");
    button("Save").click();
    see(".refusal", "cover 10 rows, and would then cover 40 rows");
    assertThat(read("t.checks.yaml")).doesNotContain("40");
    button("Save it anyway").click();
    see("#rules li", "id >= 40");
    settle();
    button("Remove the rule positive").click();
    see("#toast", "and its 1 decision");
    assertThat(read("t.checks.yaml")).doesNotContain("Refunds.");
  }

  @Test
  void aNewKeyFailsItsRepeatsThoughTheDraftOnlyWarnedOfThem() {
    write("t.csv", "id,n\nA,1\nA,2\nB,3\n");
    openChecks("columns: {id: {required: true, unique: true, severity: warning}}\n");
    see(".verdict.fit", "billing");
    button("Change the purpose, measure and key").click();
    fill("Key", "id");
    button("Save").click();
    see(".verdict.unfit", "billing");
  }

  @Test
  void aPageSaysWhenTheOtherTableOfARuleHasChanged() {
    write("t.csv", "code\nA\nB\n");
    write("codes.csv", "code\nA\n");
    openChecks("rules: [{name: known, references: {by: [code], with: codes.csv}}]\n");
    see(".verdict.unfit", "billing");
    write("codes.csv", "code\nA\nB\n");
    see("#changed", "A table that t.checks.yaml reads has changed");
    button("Show the change").click();
    see(".verdict.fit", "billing");
  }

  @Test
  void aFileWithADoubtfulTotalGetsADraftAndNoRuleThatCannotFail() {
    write("t.csv", "item,n,amount\na,1,10\nb,2,20\nc,3,30\nd,4,40\nTotal,10,150\n");
    open("t.csv");
    assertThat(see(".findings li", "labelled as a total").locator("button").count()).isZero();
    follow("Verdict");
    fill("Purpose", "billing");
    button("Draft the checks").click();
    assertThat(see(".reasons tr", "unbalanced_total").innerText()).doesNotContain("Rows");
  }

  @Test
  void rowsOutsideTheMeasureAreNeitherAddedUpNorWithoutAnAmount() {
    write("t.csv", "kind,amount\npaid,1\npaid,\nvoid,5\nvoid,7\n");
    write("bank.csv", "id,total\na,1\nb,\nc,\n");
    openChecks(
        "measure: {name: takings, sum: amount, where: kind = 'paid'}\nrules: [{name: bank, reconcile: {with: bank.csv, with_sum: total}}]\n");
    see("#verdict", "bank adds nothing for 1 row without an amount");
    see("#verdict", "bank adds nothing for 2 rows of bank.csv without an amount");
    write("bank.csv", "id,total\na,2\n");
    page.reload();
    see(".reasons td.number:has-text('rows')", "1 key");
    see("#note", "1.00 over those of the 4 rows where kind = 'paid'");
  }

  @Test
  void aReasonReadsAsASentenceWithAnOpenBoundOrALongCondition() {
    table(10);
    openChecks(
        "columns: {Unit Price: {between: [0, null]}}\nrules: [{name: long, expect: 'id NOT IN ("
            + "1, ".repeat(300)
            + "2)'}]\n");
    see(".reasons", "In 10 rows, Unit Price is below 0.");
    see(".reasons", "In 2 rows, the rule's condition does not hold.");
  }

  @Test
  void undoingTheDraftRemovesItsFileAndOffersTheDraftAgain() {
    write("t.csv", "n\n1\n2\n");
    open("t.csv");
    follow("Verdict");
    fill("Purpose", "counting");
    button("Draft the checks").click();
    button("Undo").click();
    see("h1", "What is the table for?");
    see("#toast", "Undone: draft the checks.");
    assertThat(folder.resolve("t.checks.yaml")).doesNotExist();
    button("Redo: draft the checks").click();
    see(".verdict", "Fit for counting");
  }

  @Test
  void faultsThatAreNoRowsAreCountedInTheirUnitAndAColumnTakesItsDecisionsAlong() {
    write("t.csv", "day,n\n2026-01-01,1\n2026-01-02,\n2026-01-09,3\n");
    write(
        "t.checks.yaml",
        "assay: 1\nsource: t.csv\npurpose: p\ncolumns: {n: {required: true}}\nrules: [{name: daily, gaps: {time: day, over: 3d}}]\ndecisions: [{finding: 'missing:n', why: Known.}]\n");
    open("t.checks.yaml");
    button("Remove the column n").click();
    see("#toast", "Removed the column n and its 1 decision.");
    assertThat(read("t.checks.yaml")).doesNotContain("Known.");
    button("Change the rule daily").click();
    see("#dialog .live", "daily failed: 1 gap.");
  }

  @Test
  void aVerdictOnSomeRowsSaysWhich() {
    write("t.csv", "n\n1\n2\n3\n4\n");
    write(
        "t.checks.yaml",
        "assay: 1\nsource: t.csv\npurpose: p\nwhere: n > 1\nmeasure: {name: m, sum: n, where: n < 4}\nkey: [n]\n");
    open("t.checks.yaml");
    see(".figures", "3 rows in t.csv where n > 1");
    see(
        "#note",
        "Only the rows where n > 1 were checked. As it stands, m adds up to 5.00 over those of the 3 rows where n < 4.");
  }

  @Test
  void aRefusalBecauseOfAnAnchorNamesNoInnocentColumn() {
    write("t.csv", "a,b,c\n1,2,3\n");
    openChecks("columns:\n  a: {unique: true}\n  b: &same {required: true}\n  c: *same\n");
    button("Remove the column b").click();
    see("#toast", "The columns of t.checks.yaml: This part cannot be changed");
  }

  @Test
  void rulesTakeTheirCommentsToAnotherColumnAndOnesThatGoAreNamed() {
    write("t.csv", "a,b,c,d\n1,2,3,4\n");
    openChecks(
        "columns:\n  # first\n  a: {in: ['1', '# no comment']}\n  # above\n  b: {required: true} # beside\n  c: {unique: true}\n");
    String checks = read("t.checks.yaml");
    button("Change the column b").click();
    fill("Column", "d");
    button("Save").click();
    button("Remove the column d").waitFor();
    assertThat(read("t.checks.yaml")).isEqualTo(checks.replace("  b:", "  d:"));
    button("Remove the column d").click();
    see("#toast", "The comments “# above” and “# beside” went with it.");
    button("Remove the column a").click();
    assertThat(see("#toast", "Removed the column a").innerText())
        .contains("The comment “# first” went");
  }

  @Test
  void aNameInAnotherCaseCannotTakeTheFirstOnesPlace() {
    write("t.csv", "land\nUS\nFR\n");
    openChecks("columns: {land: {in: [US, 'a, b']}}\nrules: [{name: r, expect: 'TRUE'}]\n");
    see(".reasons", "is not one of US or 'a, b'");
    button("Add a rule").click();
    fill("Column", "Land");
    fill("Allowed values", "FR");
    button("Save").click();
    see(".refusal", "Land has rules already");
    write(
        "t.checks.yaml",
        read("t.checks.yaml").replace("'TRUE'}", "'TRUE'}, {name: R, expect: 'FALSE'}"));
    assertThat(Shell.run(folder, "check", "t.checks.yaml").err())
        .contains("Two rules are called R");
  }

  @Test
  void checkingMoreRowsAsksBeforeADecisionCoversThem() {
    write("t.csv", "n\n1\n2\n3\n4\n");
    openChecks(
        "where: n < 2\nrules: [{name: r, expect: n > 3}]\ndecisions: [{finding: r, why: Known.}]\n");
    button("Change the purpose, measure and key").click();
    fill("Check only the rows where", "");
    button("Save").click();
    see(".refusal", "cover 1 row, and would then cover 3 rows");
  }
}
