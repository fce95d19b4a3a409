package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.assay.cli.Shell;
import dev.assay.report.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * A seeded walk through all the pages, on cells that are easy to spoil and files written by hand.
 * Each page must show what the command line gives, and each save must leave every line that it was
 * not asked to change. The properties seed and actions give other walks.
 */
class RandomPagesTest extends BrowserSuite {
  private static final List<String> ROWS =
      List.of(
          "9007199254740993,12345678901234567890.123456789,2026-03-01 10:00:00+02:00,25/06/2023,nil",
          "-9223372036854775807,0.000000001,2026-03-01 10:00:00.123456+00:00,26/06/2023,\"two\nlines\"",
          "5,1.5,2026-03-01 23:30:00-05:00,27/06/2023,\"3,5\"",
          "6,2.25,2026-03-02 00:00:00+00:00,28/06/2023,007",
          "7,,2026-03-03 00:00:00+00:00,29/06/2023,",
          "8,4.75,2026-03-04 00:00:00+00:00,30/06/2023,unknown");
  private static final String RECIPE =
      """
      # The recipe.
      assay: 1
      source:
        path: t.csv # the export
        missing:
          - none # agreed
      steps:
        - set:
            twice: id * 2 # of twice
            # above same
            same: note
        - filter: |
            id > 0
      destination: {path: out.csv, allow_empty: false} # for sales
      """;
  private static final String CHECKS =
      """
      assay: 1
      source: {path: t.csv, missing: [unknown], types: {day: STRING}} # its own
      purpose: p
      columns:
        note: {required: true, unique: false} # asked for
      """;

  /** The cells of some rows, with null for NULL. */
  private static final String CELLS =
      "(rows, cells) => rows.map((row) => [...row.querySelectorAll(cells)].map((cell) => cell.matches('.null, :has(.null)') ? null : cell.textContent))";

  private final Random random = new Random(Long.getLong("seed", 20));

  /** The rows of each file that was written, and whether its last run added to it. */
  private final Map<String, List<List<String>>> written = new HashMap<>();

  private final Map<String, Boolean> addedTo = new HashMap<>();
  private int rows;
  private int edits;

  @Test
  void everyPageAgreesWithTheCommandLine() {
    Shell.run(folder, "init");
    replaceTheTable();
    write("t.recipe.yaml", RECIPE);
    write("t.checks.yaml", CHECKS);
    open("t.csv");
    List<Runnable> actions =
        new ArrayList<>(
            List.of(
                this::profile,
                this::changeTheReading,
                this::verdict,
                this::prepare,
                this::renameAColumn,
                this::run,
                this::query,
                this::replaceTheTable));
    for (int i = 0; i < Integer.getInteger("actions", 8); i++) {
      if (i % actions.size() == 0) {
        Collections.shuffle(actions, random);
      }
      actions.get(i % actions.size()).run();
      assertThat(read("t.recipe.yaml") + read("t.checks.yaml"))
          .contains(
              RECIPE
                  .concat(CHECKS)
                  .lines()
                  .filter(line -> line.contains("#"))
                  .map(line -> line.substring(line.indexOf('#')))
                  .toList())
          .contains("allow_empty: false", "unique: false", "{day: STRING}", "- filter: |");
    }
  }

  private void visit(String name) {
    follow(name);
    see("nav [aria-current]", name);
    if (random.nextInt(4) == 0) {
      page.reload();
    }
    page.waitForLoadState();
  }

  private void replaceTheTable() {
    List<String> lines = new ArrayList<>(ROWS);
    Collections.shuffle(lines, random);
    StringBuilder text = new StringBuilder("id,big,amount,time,day,note\n");
    lines.forEach(line -> text.append(++rows).append(',').append(line).append('\n'));
    write("t.csv", text.toString());
  }

  @SuppressWarnings("unchecked")
  private List<List<String>> shown(String lines, String cells) {
    return (List<List<String>>) page.locator(lines).evaluateAll(CELLS, cells);
  }

  /** The rows that a recipe with the source and these of its steps gives on the command line. */
  private List<List<String>> byCommand(String recipe) {
    write("shell/r.yaml", recipe.replace("t.csv", "../t.csv"));
    return Shell.json(folder, "run", "shell/r.yaml", "--preview").get("rows").elements().stream()
        .map(row -> row.get("cells").fields().values().stream().map(Json::textOrNull).toList())
        .toList();
  }

  private List<List<String>> source() {
    String recipe = read("t.recipe.yaml");
    return byCommand(recipe.substring(0, recipe.indexOf("steps:")) + "steps: []\n");
  }

  /** Each count on the page opens just that many rows. */
  private void profile() {
    visit("Profile");
    Locator note = page.locator("article:has(h3:text-is('note'))");
    List<List<String>> source = source();
    note.locator("button.missing").click();
    see("#dialog .extent", "row");
    assertThat(shown("#dialog tbody tr", "td"))
        .map(row -> row.get(row.size() - 6))
        .containsExactlyElementsOf(
            source.stream().filter(row -> row.get(5) == null).map(row -> row.get(0)).toList());
    button("Close").click();
    Locator value = note.locator("button.counted").nth(random.nextInt(3));
    String count = value.locator("small").innerText();
    value.click();
    closeRows(count + " row");
  }

  private void changeTheReading() {
    visit("Profile");
    String word = ++edits == 1 ? "nil" : "word" + edits;
    String recipe = read("t.recipe.yaml");
    String checks = read("t.checks.yaml");
    button("Change how it is read").click();
    click(page.locator(".field:has([name='item.missing'])"), "Add a line");
    fill("Texts that mean no value", word);
    button("Look at it this way").click();
    see("#looking", word);
    assertThat(read("t.recipe.yaml")).isEqualTo(recipe);
    button("Save this reading").click();
    see("#read-as", word);
    assertThat(read("t.recipe.yaml"))
        .isEqualTo(recipe.replace("steps:", "    - " + word + "\nsteps:"));
    assertThat(read("t.checks.yaml"))
        .isEqualTo(checks.replace("], types", ", " + word + "], types"));
  }

  private void verdict() {
    visit("Verdict");
    String checks = read("t.checks.yaml");
    button("Change the column note").click();
    button("Save").click();
    page.waitForFunction("() => !document.querySelector('dialog[open]')");
    settle();
    assertThat(read("t.checks.yaml")).isEqualTo(checks);
    Json verdict = Shell.json(folder, "check", "t.checks.yaml");
    assertThat(see("#note", "t.csv").textContent()).isEqualTo(verdict.get("note").asText());
    click(see(".reasons tr", "missing:note"), "Rows");
    closeRows(verdict.get("reasons").get(0).get("rows").asLong() + " rows");
  }

  private void prepare() {
    visit("Prepare");
    see("#counts", "On all rows: 6 in, 6 out");
    assertThat(shown(".tabulator-row", ".tabulator-cell:not(.ordinal)"))
        .map(
            row ->
                row.stream()
                    .limit(6)
                    .map(cell -> cell == null ? null : cell.replace("↵", "\n"))
                    .toList())
        .isEqualTo(
            byCommand(read("t.recipe.yaml")).stream().map(row -> row.subList(0, 6)).toList());
  }

  /** It is undone, so that the files which runs add to keep their columns. */
  private void renameAColumn() {
    visit("Prepare");
    String recipe = read("t.recipe.yaml");
    button("Edit step 1").click();
    page.locator("#editor .cells input").first().fill("other");
    click(page.locator(".editor"), "Apply");
    see("#steps li", "other");
    assertThat(read("t.recipe.yaml")).isEqualTo(recipe.replace("twice:", "other:"));
    button("Undo").dblclick();
    see("#steps li", "twice");
    assertThat(read("t.recipe.yaml")).isEqualTo(recipe);
  }

  private void query() {
    visit("Query");
    button("Run").click();
    see("#result .extent", "6 rows");
    assertThat(shown("#result tbody tr", "td")).isEqualTo(source());
  }

  private void run() {
    String file = "out." + List.of("csv", "tsv", "jsonl", "parquet").get(random.nextInt(4));
    boolean adds = random.nextBoolean();
    visit("Run");
    fill("File", file);
    field("Write mode").selectOption(adds ? "append" : "replace");
    if (adds) {
      field("Allow the same input again").check();
    }
    button("Run now").click();
    if (!adds && addedTo.getOrDefault(file, false)) {
      button("Replace it").click();
    }
    see("#status", "Wrote " + file);
    addedTo.put(file, adds);
    List<List<String>> before = adds ? written.getOrDefault(file, List.of()) : List.of();
    written.put(
        file, Stream.concat(before.stream(), byCommand(read("t.recipe.yaml")).stream()).toList());
    button("See the result").click();
    see("#dialog .extent", "rows");
    assertThat(shown("#dialog tbody tr", "td")).isEqualTo(written.get(file));
    button("Close").click();
    visit("Project");
    see(".node:has-text('t.recipe.yaml')", "Up to date");
    assertThat(Shell.run(folder, "build", "--dry-run", "--select", "t.recipe.yaml").out())
        .doesNotContain("due");
  }
}
