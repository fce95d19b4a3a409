package dev.assay.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.report.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A project that release 0.1.0 stored, in format 1, opens whole. The folder {@code saved} has each
 * run as that release printed it. Never regenerate either.
 */
class ReleasedProjectTest {
  private static final Path FIXTURE = Path.of("src/test/resources/dev/assay/cli/format1");
  @TempDir Path project;

  @BeforeEach
  void copyProject() throws IOException {
    Path shop = FIXTURE.resolve("shop");
    try (Stream<Path> files = Files.walk(shop)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        // Git ignores a folder named .assay.
        Path copy =
            project.resolve(shop.relativize(file).toString().replaceFirst("^workspace", ".assay"));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private List<String> rows(String query) {
    Shell shell = Shell.run(project, "sql", query, "--format", "csv");
    assertThat(shell.status()).as(shell.err()).isZero();
    return shell.out().lines().skip(1).toList();
  }

  private static List<String> fields(Json list, String... keys) {
    return list.elements().stream()
        .map(item -> Stream.of(keys).map(key -> item.get(key).asText()).collect(joining("|")))
        .toList();
  }

  @Test
  void everyKindOfRelationKeepsItsRows() {
    assertThat(fields(Shell.json(project, "tables"), "name", "kind"))
        .containsExactly(
            "brief.plans|table",
            "shop.clean|table",
            "shop.feed|external table",
            "shop.plus|view",
            "shop.sold|view",
            "shop.solo|view",
            "shop.typed|table");
    assertThat(rows("SELECT plan FROM brief.plans ORDER BY 1"))
        .containsExactly("Plus", "Solo", "Team");
    assertThat(rows("SELECT id FROM shop.clean ORDER BY 1")).containsExactly("1", "2", "3", "5");
    assertThat(rows("SELECT COUNT(*), SUM(sold) FROM shop.feed")).containsExactly("3,7.75");
    assertThat(rows("SELECT id FROM shop.plus ORDER BY 1")).containsExactly("1", "3");
    assertThat(rows("SELECT shop, sold FROM shop.sold ORDER BY 1"))
        .containsExactly("Hull,2.25", "York,5.50");
    assertThat(rows("SELECT id FROM shop.solo ORDER BY 1")).containsExactly("2", "2", "5");
    assertThat(rows("SELECT big, code, price, day, seen, list[1], place.city FROM shop.typed"))
        .containsExactly("9007199254740993,12E3,1.1,2026-03-01,2026-03-01T07:00:00Z,2,York");
  }

  @Test
  void aDatasetStillGivesItsTablesAnExpiry() {
    assertThat(Shell.json(project, "tables").get(0).get("expires").asText())
        .startsWith("2126-12-09");
    rows("CREATE TABLE brief.a AS SELECT 1 AS n");
    assertThat(Shell.json(project, "tables").get(0).get("expires").isNull()).isFalse();
  }

  @Test
  void everyRunIsKeptWhole() throws IOException {
    assertThat(fields(Shell.json(project, "history").get("runs"), "kind", "name", "status"))
        .containsExactly(
            "profile|orders.csv|done",
            "check|orders.checks.yaml|not fit",
            "check|orders.checks.yaml|fit",
            "check|keys.checks.yaml|not fit",
            "run|orders.recipe.yaml|done",
            "run|view.recipe.yaml|done",
            "run|strict.recipe.yaml|stopped",
            "run|broken.recipe.yaml|error");
    for (int id = 1; id <= 8; id++) {
      assertThat(Shell.json(project, "history", "--run", String.valueOf(id)))
          .isEqualTo(Json.parse(Files.readString(FIXTURE.resolve("saved/" + id + ".json"))));
    }
  }

  @Test
  void anOldProfileCanBeComparedWithItsFile() {
    Shell shell = Shell.run(project, "compare", "run:1", "orders.csv");
    assertThat(shell.status()).as(shell.err()).isZero();
    assertThat(shell.out()).contains("6");
  }

  @Test
  void everyKindOfScheduleIsKept() {
    Json schedules = Shell.json(project, "schedule", "list");
    assertThat(fields(schedules, "name", "job", "cron", "timezone"))
        .containsExactly(
            "feed|profile|0 0 1 * *|UTC",
            "orders.checks.yaml|check|30 7 * * 1|Europe/Berlin",
            "orders.recipe.yaml|run|0 6 * * *|Europe/London");
    assertThat(schedules.get(2).get("webhook").asBoolean()).isTrue();
  }

  @Test
  void decisionsStillHold() {
    Json verdict = Shell.json(project, "check", "orders.checks.yaml");
    assertThat(verdict.get("fit").asBoolean()).isTrue();
    assertThat(verdict.get("accepted").toString())
        .contains("Refunds are negative.", "A yearly contract.", "Team is new.");
    assertThat(
            fields(Shell.json(project, "check", "keys.checks.yaml").get("reasons"), "id", "rows"))
        .containsExactly("duplicate_key:id|1");
  }

  @Test
  void aRerunOfAnOldMergeChangesNoRowAndDoublesNoReject() {
    Json run = Shell.json(project, "run", "orders.recipe.yaml");
    assertThat(run.get("destination").get("changed").asBoolean()).isFalse();
    assertThat(rows("SELECT id, reason FROM `results/rejects.csv`")).containsExactly("4,too dear");
  }
}
