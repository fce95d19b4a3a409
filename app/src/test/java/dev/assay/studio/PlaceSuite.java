package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

/** The walk through the pages that a table of any engine or store must allow. */
abstract class PlaceSuite extends BrowserSuite {
  /** From the profile to a run. The table has n from 1 to 25, and the kind a for ten and then b. */
  void walk(String destinationField, String destination) {
    see("h1", "25 rows");
    page.locator(".counted[hx-get*='value=a']").click();
    closeRows("10 rows");

    follow("Query");
    fill("Query", "SELECT SUM(n) AS s FROM source WHERE kind = 'a'");
    button("Run").click();
    see("#result td", "55");

    follow("Verdict");
    fill("Purpose", "adding up");
    fill("It is the sum of", "n");
    button("Draft the checks").click();
    see(".verdict.fit .figures", "325.00");

    follow("Prepare");
    see("#size", "All 25 rows");
    field("Kind of step").selectOption("filter");
    button("New step").click();
    fill("Keep the rows where", "kind = 'b'");
    click(page.locator(".editor"), "Apply");
    see("#size", "All 15 rows");

    follow("Run");
    fill(destinationField, destination);
    button("Run now").click();
    assertThat(see("#status", "15").innerText()).contains("25 rows in, 15 out");
    button("See the result").click();
    closeRows("15 rows");
  }
}
