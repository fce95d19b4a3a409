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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * After each of a seeded series of edits, runs and decisions, with double clicks and reloads, the
 * page, the file, the command line and a plain list of what was asked for all agree. The properties
 * seed and actions give other series.
 */
class RandomActionsTest extends BrowserSuite {
  private static final int ROWS = 60;
  private final Random random = new Random(Long.getLong("seed", 20));

  /** What the file should say. */
  private record Asked(
      List<Integer> divisors, Map<Integer, Integer> acceptedUpTo, String destination) {}

  /** Each step or rule is "n is no multiple of" one of these. */
  private List<Integer> divisors = new ArrayList<>();

  /** By divisor, the greatest n that a decision on its rule accepts. */
  private Map<Integer, Integer> acceptedUpTo = new HashMap<>();

  private String destination = "";
  private final Map<String, List<Integer>> written = new HashMap<>();
  private final Deque<Asked> undoable = new ArrayDeque<>();
  private final Deque<Asked> redoable = new ArrayDeque<>();
  private final Set<String> appended = new HashSet<>();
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

  private Asked asked() {
    return new Asked(List.copyOf(divisors), Map.copyOf(acceptedUpTo), destination);
  }

  private void edit(Runnable change) {
    undoable.push(asked());
    redoable.clear();
    change.run();
  }

  private void revert(String name, Deque<Asked> from, Deque<Asked> to) {
    to.push(asked());
    Asked then = from.pop();
    divisors = new ArrayList<>(then.divisors());
    acceptedUpTo = new HashMap<>(then.acceptedUpTo());
    destination = then.destination();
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
      edit(() -> acceptedUpTo.remove(divisors.remove(at)));
    } else {
      add.accept(next);
      edit(() -> divisors.add(next++));
    }
  }

  private static String condition(int divisor) {
    return "MOD(n, " + divisor + ") != 0";
  }

  private List<Integer> left() {
    return IntStream.rangeClosed(1, ROWS)
        .filter(
            n ->
                divisors.stream()
                    .allMatch(each -> n % each != 0 || n <= acceptedUpTo.getOrDefault(each, 0)))
        .boxed()
        .toList();
  }

  private long rowsLeft() {
    return left().size();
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
      } else if (random.nextInt(3) == 0) {
        run();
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

  /** Runs to one of two files, in either mode, and comes back. */
  private void run() {
    String file = random.nextBoolean() ? "a.csv" : "b.csv";
    String mode = random.nextBoolean() ? "append" : "replace";
    follow("Run");
    if (random.nextBoolean()) {
      fill("File", "never.csv");
      page.reload();
    }
    fill("File", file);
    field("Write mode").selectOption(mode);
    if (mode.equals("append")) {
      field("Allow the same input again").check();
    }
    press(button("Run now"));
    if (mode.equals("replace") && appended.remove(file)) {
      see(".refusal", "would replace " + file);
      press(button("Replace it"));
    } else if (mode.equals("append")) {
      appended.add(file);
    }
    see("#status", ROWS + " rows in, " + rowsLeft() + " out");
    if (!destination.equals(file + mode)) {
      edit(() -> destination = file + mode);
    }
    if (mode.equals("replace")) {
      written.remove(file);
    }
    written.computeIfAbsent(file, name -> new ArrayList<>()).addAll(left());
    written.forEach(
        (name, rows) ->
            assertThat(read(name).lines().skip(1).map(Integer::valueOf))
                .as(name)
                .containsExactlyElementsOf(rows));
    assertThat(folder.resolve("never.csv")).doesNotExist();
    Shell.json(folder, "run", "t.recipe.yaml", "-o", "shell.csv");
    assertThat(read(file)).endsWith(read("shell.csv").substring("n\n".length()));
    follow("Prepare");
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
    for (int i = 0; i < Integer.getInteger("actions", 14); i++) {
      if (!divisors.isEmpty() && random.nextInt(3) == 0) {
        decideOrWithdraw(divisors.get(random.nextInt(divisors.size())));
      } else {
        act(this::addRule, at -> press(button("Remove the rule by_" + divisors.get(at))));
      }
      page.waitForFunction(
          "(count) => document.querySelectorAll('#rules [aria-label^=Withdraw]').length === count",
          acceptedUpTo.size());
      requireListed("#rules li", "t.checks.yaml");
      see(".figures p", rowsLeft() + ".00 that nobody doubts");
      Json verdict =
          Json.parse(Shell.run(folder, "check", "t.checks.yaml", "--format", "json").out());
      assertThat(verdict.get("undoubted_rows").asLong()).isEqualTo(rowsLeft());
      assertThat(page.locator(".reasons code").allInnerTexts())
          .containsExactlyElementsOf(
              Stream.of("reasons", "accepted")
                  .flatMap(part -> verdict.get(part).elements().stream())
                  .map(reason -> reason.get("id").asText())
                  .toList());
    }
  }

  private void decideOrWithdraw(int divisor) {
    if (acceptedUpTo.containsKey(divisor)) {
      press(button("Withdraw the decision on by_" + divisor));
      edit(() -> acceptedUpTo.remove(divisor));
      return;
    }
    int most = random.nextBoolean() ? ROWS : ROWS / 2;
    click(page.locator(".reasons tr:has(code:text-is('by_" + divisor + "'))"), "Decide");
    fill("What the owner said", "Known.");
    if (most < ROWS) {
      fill("Only the rows where", "n <= " + most);
    }
    see("#dialog .live", "It covers " + most / divisor + " row");
    press(button("Accept these rows"));
    edit(() -> acceptedUpTo.put(divisor, most));
  }

  private void addRule(int divisor) {
    field("Kind of rule").selectOption("expect");
    button("Add a rule").click();
    fill("Name", "by_" + divisor);
    fill("Each row must have", condition(divisor));
    press(button("Save"));
  }
}
