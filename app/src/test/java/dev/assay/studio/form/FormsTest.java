package dev.assay.studio.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.recipe.step.Step;
import dev.assay.report.Json;
import dev.assay.studio.web.Passwords;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A form shows all of an item, and gives the same item back. */
class FormsTest {
  private static final List<FormSpec> ALL =
      Stream.of(StepForms.ALL, CheckForms.RULES, CheckForms.COLUMN).flatMap(List::stream).toList();

  @Test
  void everyStepAndEveryKindOfRuleInTheSchemaHasAForm() throws IOException {
    assertThat(StepForms.ALL).extracting(FormSpec::verb).containsAll(Step.verbs());
    Json rule =
        Json.parse(Files.readString(Path.of("../schemas/checks.schema.json")))
            .get("definitions")
            .get("rule");
    assertThat(
            CheckForms.RULES.stream()
                .flatMap(spec -> spec.fields().stream())
                .map(field -> field.path().get(0)))
        .containsAll(rule.get("properties").fields().keySet());
    assertThat(rule.get("properties").size()).isGreaterThan(10);
  }

  @Test
  void aRenamedAssignmentKeepsItsPlace() {
    YamlEdit recipe =
        YamlEdit.of("steps:\n  - set: {a: x, b: y}\n    why: w # mine\n", Path.of("r.yaml"));
    List<Object> path = List.of("steps", 0);
    YamlEdit edited =
        Patch.of(
            recipe,
            path,
            Items.at(recipe, path),
            ItemForm.parse("{set: {c: x, b: y}, why: w}"),
            List.of());
    assertThat(edited.root().get("steps").items().get(0).get("set").keys())
        .containsExactly("c", "b");
    assertThat(edited.text()).contains("# mine");
  }

  @Test
  void passwordsAreHiddenAndComeBackWhileVariablesStay() {
    String text =
        "{a: postgresql://u:p1@h/db#t, b: 'https://h/x?token=${env.T}', c: https://h/y?token=t2}";
    String shown = Passwords.hide(text);
    assertThat(shown)
        .isEqualTo(
            "{a: postgresql://u@h/db#t, b: 'https://h/x?token=${env.T}', c: https://h/y?token=***}");
    assertThat(Passwords.restore(shown.replace("#t", "#other"), text))
        .isEqualTo(text.replace("#t", "#other"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{set: {Unit Price: a + 1, b: \"'x'\"}, why: w}",
        "{cast: {a: DATE}}",
        "{cast: {a: {type: DATE, format: '%d', on_error: 'null'}}}",
        "{cast: {a: DATE, b: INT64}}",
        "{map: {column: a, values: {Plus: [plus, ' PLUS', null], B: [b]}}}",
        "{validate: a > 0}",
        "{dedupe: {}}",
        "{dedupe: {key: [a, b], keep: last, order_by: [c DESC]}}",
        "{join: {with: b.csv, type: inner, using: [a], allow_multiply: true}}",
        "{union: [a.csv, b.csv]}",
        "{aggregate: {by: [a], set: {n: COUNT(*)}}}",
        "{unnest: a}",
        "{correct: {key: {id: 7}, column: a, from: null, to: '1.0'}}",
        "{correct: {key: {id: 7, b: null}, occurrence: 2, column: a, from: x, to: y}}",
        "{name: n, unique: '*'}",
        "{name: n, gaps: {}, severity: warning}",
        "{name: n, reconcile: {by: [a], sum: b, with: c.csv, within: 0.01}}",
        "{columns: {Unit Price: {between: [0, null], required: true, in: [a, b]}}}",
        "{columns: {a: {references: {source: b.csv, column: id}}}}"
      })
  void whatIsShownIsReadBackUnchanged(String yaml) {
    ItemForm form = ItemForm.of(ALL, ItemForm.parse(yaml));
    Map<String, Object> read =
        form.spec()
            .orElseThrow()
            .itemOf(field -> form.rows(field).stream().flatMap(List::stream).toList(), Map.of());
    assertThat(read).isEqualTo(ItemForm.parse(yaml));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{join: {with: {source: a.csv, steps: []}, using: [a]}}",
        "{map: {column: a, values: {b: [\"x\\r\\ny\"]}}}",
        "{map: {column: a, values: {b: ['']}}}",
        "{dedupe: {by: [a]}}"
      })
  void whatAFormWouldLoseIsShownAsYaml(String yaml) {
    ItemForm form = ItemForm.of(ALL, ItemForm.parse(yaml));
    assertThat(form.spec()).isEmpty();
    assertThat(ItemForm.parse(form.yaml())).isEqualTo(ItemForm.parse(yaml));
  }

  @Test
  void aChangedEntryOrItemLeavesEveryCommentAndEveryOtherLine() {
    String text =
        """
        - set:
            a: x # of a
            # above b
            b: 1.50
          drop:
            - p # of p
            - q # of q
            - r # of r
            - s # of s
        """;
    YamlEdit file = YamlEdit.of(text, Path.of("r.yaml"));
    Map<String, Object> now = ItemForm.parse("{set: {c: x, b: 1.50, d: z}, drop: [q, t, s, u]}");
    assertThat(Patch.of(file, List.of(0), Items.at(file, List.of(0)), now, List.of()).text())
        .isEqualTo(
            """
            - set:
                c: x # of a
                # above b
                b: 1.50
                d: z
              drop:
                - q # of q
                - t # of r
                - s # of s
                - u
            """);
  }

  @Test
  void anyListOrAssignmentsCanBePatchedIntoAnyOthers() {
    Random random = new Random(20);
    Supplier<Map<String, Object>> item =
        () -> {
          List<String> names =
              random.ints(1 + random.nextInt(5), 0, 6).mapToObj(n -> "c" + n).toList();
          Map<String, Object> set = new LinkedHashMap<>();
          names.forEach(name -> set.put(name, "v" + random.nextInt(2)));
          return Map.of("drop", names, "set", set);
        };
    for (int i = 0; i < 200; i++) {
      Map<String, Object> old = item.get();
      Map<String, Object> now = item.get();
      YamlEdit file =
          YamlEdit.of(i % 2 == 0 ? YamlText.block(old) : YamlText.inline(old), Path.of("r.yaml"));
      YamlEdit edited = Patch.of(file, List.of(), old, now, List.of());
      assertThat(Items.at(edited, List.of())).isEqualTo(now);
      assertThat(edited.root().get("set").keys())
          .containsExactlyElementsOf(Items.copy(now.get("set")).keySet());
    }
  }

  @Test
  void aRetypedItemKeepsItsOwnCommentWhenItsNeighbourGoes() {
    YamlEdit file =
        YamlEdit.of(
            "in:\n  - Basic # cheap\n  - Pro annual # old\nset:\n  a: x # of a\n  b: y # of b\n",
            Path.of("r.yaml"));
    Map<String, Object> now = ItemForm.parse("{in: [Pro yearly], set: {c: y}}");
    assertThat(Patch.of(file, List.of(), Items.at(file, List.of()), now, List.of()).text())
        .isEqualTo("in:\n  - Pro yearly # old\nset:\n  c: y # of b\n");
  }
}
