package dev.assay.studio;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.assay.cli.Shell;
import dev.assay.report.Json;
import dev.assay.testing.Fixtures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * After each of a seeded series of clicks, double clicks and reloads, the page, the file, the
 * command line and a plain list of what was asked for all agree. The properties seed and actions
 * give other series.
 */
class RandomActionsTest extends BrowserSuite {
  private static final int ROWS = 60;
  private final Random random = new Random(Long.getLong("seed", 20));

  /** Each step or rule is "n is no multiple of" one of these. */
  private List<Integer> divisors = new ArrayList<>();

  private final Deque<List<Integer>> undoable = new ArrayDeque<>();
  private final Deque<List<Integer>> redoable = new ArrayDeque<>();
  private int next = 2;

  @BeforeEach
  void writeTable() {
    write("t.csv", Fixtures.csv("n", ROWS, i -> String.valueOf(i + 1)));
  }

  private void press(Locator button) {
    if (random.nextBoolean()) {
      button.click();
    } else {
      button.dblclick();
    }
  }

  private void edit(Runnable change) {
    undoable.push(List.copyOf(divisors));
    redoable.clear();
    change.run();
  }

  private void revert(String name, Deque<List<Integer>> from, Deque<List<Integer>> to) {
    to.push(List.copyOf(divisors));
    divisors = new ArrayList<>(from.pop());
    press(button(name));
  }

  /** One action, of those that both pages have. */
  private void act(IntConsumer add, IntConsumer remove) {
    int choice = random.nextInt(10);
    if (choice == 0) {
      page.reload();
    } else if (choice < 3 && !undoable.isEmpty()) {
      revert("Undo", undoable, redoable);
    } else if (choice < 5 && !redoable.isEmpty()) {
      revert("Redo", redoable, undoable);
    } else if (choice < 7 && divisors.size() > 1) {
      int at = random.nextInt(divisors.size());
      remove.accept(at);
      edit(() -> divisors.remove(at));
    } else {
      add.accept(next);
      edit(() -> divisors.add(next++));
    }
  }

  private static String condition(int divisor) {
    return "MOD(n, " + divisor + ") != 0";
  }

  private long rowsLeft() {
    return IntStream.rangeClosed(1, ROWS)
        .filter(n -> divisors.stream().allMatch(each -> n % each != 0))
        .count();
  }

  /** Waits for the page to list just what was asked for, and requires the same of the file. */
  private void requireListed(String lines, String file) {
    List<String> wanted = divisors.stream().map(RandomActionsTest::condition).toList();
    page.waitForFunction(
        "([lines, wanted]) => document.querySelector('#version') && [...document.querySelectorAll(lines)].map((line) => line.textContent.match(/MOD.*?!= 0/)?.[0]).filter(Boolean).join() === wanted",
        List.of(lines, String.join(",", wanted)));
    settle();
    assertThat(Pattern.compile("MOD.*?!= 0").matcher(read(file)).results().map(MatchResult::group))
        .containsExactlyElementsOf(wanted);
  }

  @Test
  void onPrepare() {
    write("t.recipe.yaml", "assay: 1\nsource: t.csv\nsteps: []\n");
    open("t.recipe.yaml");
    for (int i = 0; i < Integer.getInteger("actions", 14); i++) {
      if (divisors.size() > 1 && random.nextInt(5) == 0) {
        int at = 1 + random.nextInt(divisors.size() - 1);
        press(button("Move step " + (at + 1) + " up"));
        edit(() -> Collections.swap(divisors, at, at - 1));
      } else {
        act(this::addStep, at -> press(button("Delete step " + (at + 1))));
      }
      requireListed("#steps li", "t.recipe.yaml");
      see("#size", "All " + rowsLeft() + " rows");
      Json preview = Shell.json(folder, "run", "t.recipe.yaml", "--preview");
      assertThat(preview.get("rows_out").asLong()).isEqualTo(rowsLeft());
      assertThat(page.locator(".tabulator-cell[tabulator-field=c0]").nth(1).innerText())
          .isEqualTo(preview.get("rows").get(1).get("cells").get("n").asText());
    }
  }

  private void addStep(int divisor) {
    field("Kind of step").selectOption("filter");
    button("New step").click();
    fill("Keep the rows where", condition(divisor));
    press(page.locator(".editor .primary"));
  }

  @Test
  void onVerdict() {
    write(
        "t.checks.yaml",
        "assay: 1\nsource: t.csv\npurpose: p\nmeasure: {name: count, sum: '1'}\nkey: [n]\n");
    open("t.checks.yaml");
    for (int i = 0; i < Integer.getInteger("actions", 10); i++) {
      act(this::addRule, at -> press(button("Remove the rule by_" + divisors.get(at))));
      requireListed("#rules li", "t.checks.yaml");
      see(".figures p", rowsLeft() + ".00 that nobody doubts");
      Json verdict =
          Json.parse(Shell.run(folder, "check", "t.checks.yaml", "--format", "json").out());
      assertThat(verdict.get("undoubted_rows").asLong()).isEqualTo(rowsLeft());
      assertThat(page.locator(".reasons code").allInnerTexts())
          .containsExactlyElementsOf(
              verdict.get("reasons").elements().stream()
                  .map(reason -> reason.get("id").asText())
                  .toList());
    }
  }

  private void addRule(int divisor) {
    field("Kind of rule").selectOption("expect");
    button("Add a rule").click();
    fill("Name", "by_" + divisor);
    fill("Each row must have", condition(divisor));
    press(button("Save"));
  }
}
