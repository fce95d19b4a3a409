package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.assay.testing.Fixtures;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Prepare shows beside and in its grid is true of the recipe and the table. */
class GridInBrowserTest extends BrowserSuite {
  private void openWith(String table, String steps) {
    write("t.csv", table);
    write("t.recipe.yaml", "assay: 1\nsource: t.csv\nsteps: [" + steps + "]\n");
    open("t.recipe.yaml");
    see("#size", "All");
  }

  private Locator cells(String field) {
    return page.locator(".tabulator-cell[tabulator-field=" + field + "]");
  }

  private Locator correction() {
    return see(".suggestion", "Correct only this cell");
  }

  private void retype(Locator cell, String text) {
    cell.dblclick();
    page.keyboard().press("Control+A");
    page.keyboard().insertText(text);
    page.keyboard().press("Enter");
  }

  @Test
  void newRowsCountFromOneAndOneOfThemCanBeCorrectedAlone() {
    write("more.csv", "id,land\nC,CA\n");
    openWith("id,land\nA,CA\nB,\"two\nlines\"\n", "{union: more.csv}");
    assertThat(cells("row").allInnerTexts()).containsExactly("1", "2", "3");
    assertThat(cells("c1").allInnerTexts()).containsExactly("CA", "two↵lines", "CA");

    retype(cells("c1").nth(2), "XX");
    click(correction(), "Apply");
    see("#shown", "After step 2");
    assertThat(cells("c1").allInnerTexts()).containsExactly("CA", "two↵lines", "XX");
    assertThat(read("t.recipe.yaml")).contains("id: C");
  }

  @Test
  void aJoinSavesNoFigureOfTheSampleAndCountsWhatItLeavesUnmatched() {
    write("lands.csv", "land,name\nCA,Canada\nDE,Germany\nFR,France\n");
    openWith("id,land\n1,CA\n2,DE\n3,FR\n4,XX\n", "");
    button("Find a join").click();
    fill("File or table to join", "lands.csv");
    button("Find keys").click();
    click(see(".suggestion", "75% of the rows match (in the sample)"), "Apply");
    see("#count1", "1 unmatched");
    assertThat(read("t.recipe.yaml")).doesNotContain("75");
  }

  @Test
  void whatDependsOnTheClockOrOnAnotherReadingIsNotShownFromMemory() {
    openWith("n\n1\n", "{set: {n: GENERATE_UUID()}}, {validate: LENGTH(n) = 0}");
    List<String> shown = new ArrayList<>();
    for (int visit = 0; visit < 2; visit++) {
      button("See 1 rejected row").click();
      shown.add(see("#dialog td", "-").innerText());
      page.reload();
    }
    assertThat(shown).doesNotHaveDuplicates();

    openWith("shop\nYork\nYork\nHull\n", "");
    see(".suggestion", "exact copies");
    write("u.csv", "shop\nYork \nHull\n");
    write("t.recipe.yaml", "assay: 1\nsource: u.csv\nsteps: []\n");
    page.reload();
    see("#panel h2", "For the table");
    assertThat(page.locator("#panel").innerText()).doesNotContain("exact copies");

    for (String shop : List.of("York", "Hull")) {
      write(
          "t.recipe.yaml",
          "assay: 1\nparams: {shop: {default: "
              + shop
              + "}}\nsource: t.csv\nsteps: [{filter: shop = @shop}]\n");
      page.reload();
      see(".tabulator-cell", shop);
      see("#steps li", "filter shop = @shop");
    }
  }

  @Test
  void aCommentThatAFormCannotSaveIsRefused() {
    write("more.csv", "n\n2\n");
    openWith("n\n1\n", "{union: {with: [{path: more.csv, header: true}]}}");
    button("Edit step 1").click();
    fill("YAML", "union: more.csv # mine\nwhy: 'Order #5'");
    click(page.locator(".editor"), "Apply");
    see(".refusal", "cannot save a comment");
    fill("YAML", "union: more.csv\nwhy: 'Order #5'");
    click(page.locator(".editor"), "Apply");
    see("#steps [title='Order #5']", "union");
  }

  @Test
  void aNameWithBracketsOrADashNeedsNoBackticksUnlessItIsAnExpressionToo() {
    openWith("Age (years),unit-price,net,tax,net-tax\n60,5,9,1,0\n40,5,9,1,0\n", "");
    field("Kind of step").selectOption("filter");
    button("New step").click();
    fill("Keep the rows where", "age (years) > 50 AND unit-price = 5 AND net-tax = 8");
    click(page.locator(".editor"), "Apply");
    see("#count1", "1 filtered");
    assertThat(read("t.recipe.yaml"))
        .contains("`age (years)` > 50 AND `unit-price` = 5 AND net-tax = 8");
  }

  @Test
  void theTextNullIsToldFromNoValue() {
    write("t.csv", "id,note\n1,NULL\n2,\n3,fine\n");
    write("t.recipe.yaml", "assay: 1\nsource: {path: t.csv, missing: []}\nsteps: []\n");
    open("t.recipe.yaml");
    field("Kind of step").selectOption("map");
    button("New step").click();
    fill("Column", "note");
    fill("Old value, and its new one (left)", "'NULL'");
    fill("Old value, and its new one (right)", "said");
    click(see(".editor", "NULL means no value"), "Apply");
    see("#shown", "After step 1");
    assertThat(cells("c1").allInnerTexts()).containsExactly("said", "NULL", "fine");
    button("Edit step 1").click();
    assertThat(field("Old value, and its new one (left)").inputValue()).isEqualTo("'NULL'");
  }

  @Test
  void anotherAnswerOnACardChangesOnlyWhatIsTickedAndIsCountedAgain() {
    openWith(
        Fixtures.csv("id,plan", 40, i -> i + (i == 7 ? ",PRO" : i % 2 == 0 ? ",Pro" : ",Team")),
        "");
    Locator card = see(".suggestion", "one case");
    card.getByLabel("Write as").fill("Trial");
    see(".suggestion .live", "40 rows, 1 changed");
    assertThat(card.innerText()).doesNotContain("In the sample");
    card.getByLabel("Pro too").check();
    see(".suggestion .live", "40 rows, 21 changed");
    card.getByLabel("Pro too").uncheck();
    click(card, "Apply");
    see("#count1", "1 cell changed");
    assertThat(read("t.recipe.yaml")).contains("Trial: [PRO]");
  }

  @Test
  void rejectsThatWouldStopARunSaySo() {
    openWith("n\n1\n2\n3\n", "{validate: n > 1}");
    see("#counts", "They would stop a run");
    write("t.recipe.yaml", read("t.recipe.yaml") + "rejects: bad.csv\n");
    page.reload();
    assertThat(see("#counts", "1 rejected row").innerText()).doesNotContain("stop");
  }

  @Test
  void aLateCellThatKeepsAColumnTextDoesSoInTheGridToo() {
    write(
        "t.csv", Fixtures.csv("id,day", 120_000, i -> i + (i == 77_777 ? ",soon" : ",25/06/2023")));
    open("t.csv");
    follow("Prepare");
    see("#counts", "120,000 out");
    see(".head:has-text('day')", "STRING");
    see(".tabulator-cell", "25/06/2023");
  }

  @Test
  void oneValueThatIsNoNumberNeverTurnsItsColumnToTextUnseen() {
    openWith("amount;id\n-24,11;A\n3,50;B\n7,25;C\n", "");
    retype(cells("c0").first(), "-24,10");
    click(correction(), "Edit");
    click(page.locator(".editor"), "Apply");
    see(".editor .refusal", "'-24,10' is no NUMERIC");
    fill("To", "-24.10");
    click(page.locator(".editor"), "Apply");
    see("#count1", "1 cell changed");
    assertThat(read("t.recipe.yaml")).contains("id: A");

    field("Kind of step").selectOption("map");
    button("New step").click();
    fill("Column", "amount");
    fill("Old value, and its new one (left)", "3.5");
    fill("Old value, and its new one (right)", "3,60");
    see(".editor .live", "All of amount becomes text");
    click(page.locator(".editor"), "Apply");
    see("#toast", "All of amount becomes text.");
  }

  @Test
  void aCorrectionFindsItsRowByNamesAndDaysBeforeAmounts() {
    openWith(
        "shop,day,amount,note\nA,2026-01-01,1.5,x\nA,2026-01-02,2.5,x\nB,2026-01-01,3.5,x\n", "");
    retype(cells("c3").first(), "y");
    click(correction(), "Apply");
    see("#count1", "1 cell changed");
    assertThat(read("t.recipe.yaml")).contains("shop: A", "2026-01-01").doesNotContain("amount");
  }

  @Test
  void oneEditOffersItsOwnCellFirstAndSaysHowFarAGuessWouldReach() {
    openWith("shop,city\nA,rome\nB,oslo\nB,oslo\nB,oslo\nC,BERN\n", "");
    retype(cells("c1").nth(2), "OSLO");
    see(".suggestion:nth-of-type(2)", "from one example. It would change 4 of the 5 rows.");
    assertThat(correction().locator(".primary").innerText()).isEqualTo("Apply");
    assertThat(page.locator("#panel .primary").count()).isOne();
    shoot("prepare-correction");
    click(correction(), "Apply");
    see("#count1", "1 cell changed");
    see("#shown", "After step 1");
    assertThat(cells("c1").allInnerTexts()).containsExactly("rome", "oslo", "OSLO", "oslo", "BERN");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          value x x x                                                      | true
          value,note x,a x, x,b                                            | false
          value,a,b,c,d,e x,1,1,1,1,1 x,1,1,1,1,2 x,2,2,2,2,2              | false
          value,day,n x,2026-01-01,1.50 x,2026-01-01,1.5 x,2026-01-02,2.25 | true
          """)
  void aCellIsCorrectedAloneWhateverItsRowSharesWithOthers(String lines, boolean counted) {
    openWith(lines.replace(' ', '\n') + "\n", "");
    retype(cells("c0").nth(1), "y");
    click(correction(), "Apply");
    see("#count1", "1 cell changed");
    see("#shown", "After step 1");
    assertThat(cells("c0").allInnerTexts()).containsExactly("x", "y", "x");
    assertThat(read("t.recipe.yaml").contains("occurrence: 2")).isEqualTo(counted);
  }
}
