package dev.assay.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.session.DryRun;
import dev.assay.session.Settings;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scripts beside the rows or the error that BigQuery's reference leads one to expect. */
class ScriptCasesTest extends InFolder {
  record Case(String script, List<String> rows, List<String> error) {
    static Case of(String text) {
      return new Case(
          text.lines().filter(line -> !line.matches("[=!#] .*")).collect(joining("\n")),
          after("= ", text),
          after("! ", text));
    }

    private static List<String> after(String mark, String text) {
      return text.lines()
          .filter(line -> line.startsWith(mark))
          .map(line -> line.substring(2))
          .toList();
    }

    @Override
    public String toString() {
      return script;
    }
  }

  static List<Case> cases() throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String name : List.of("procedural.txt", "functions.txt", "tables.txt", "matches.txt")) {
      try (InputStream in = requireNonNull(ScriptCasesTest.class.getResourceAsStream(name))) {
        List.of(new String(in.readAllBytes(), UTF_8).split("\n\n")).stream()
            .map(Case::of)
            .filter(each -> !each.script().isEmpty())
            .forEach(cases::add);
      }
    }
    return cases;
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesItsRowsOrItsError(Case each) {
    if (!each.error().isEmpty()) {
      assertThatThrownBy(() -> assay.sql(each.script()))
          .isInstanceOf(AssayException.class)
          .hasMessageContaining(each.error().get(0));
      return;
    }
    try (Assay dry = Assay.open(new Settings().directory(folder).dryRun())) {
      assertThatThrownBy(() -> dry.sql(each.script())).isInstanceOf(DryRun.class);
    }
    assertThat(folder).as("what a dry run left").isEmptyDirectory();
    // A table that rows were inserted into has no order, as in BigQuery.
    if (each.script().contains("INSERT") && !each.script().contains("ORDER BY")) {
      assertThat(lines(each.script())).containsExactlyInAnyOrderElementsOf(each.rows());
    } else {
      assertThat(lines(each.script())).containsExactlyElementsOf(each.rows());
    }
  }
}
