package dev.assay.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.recipe.RunResult;
import dev.assay.report.Json;
import dev.assay.testing.Fixtures;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A table gives the same answers from wherever it is stored as from its file. */
public abstract class StoredCopySuite extends EngineSuite {
  private static final String ORDER_CHECKS =
      """
      measure: {name: revenue, sum: amount}
      key: [id]
      order_by: [amount]
      columns:
        day: {type: DATE, between: [2026-03-01, 2026-03-31]}
        plan: {in: [Plus, Solo]}
        amount: {type: NUMERIC, required: true, between: [0, 20]}
      rules:
        - {name: copies, unique: "*"}
        - {name: large, table: COUNT(*) > 100}
      """;

  protected StoredCopySuite(TestedEngine engine) {
    super(engine);
  }

  private void assertSame(String csv, Function<String, Object> answer) {
    write("own.csv", csv);
    assertThat(answer.apply(stored(csv))).isEqualTo(answer.apply("own.csv"));
  }

  private static List<List<Json>> fields(Json list, String... keys) {
    return list.elements().stream().map(item -> Stream.of(keys).map(item::get).toList()).toList();
  }

  private Object verdict(String source, String body) {
    Json verdict =
        assay
            .check(
                write(
                    "c.checks.yaml",
                    "assay: 1\nsource: '" + source + "'\npurpose: a test\n" + body))
            .json();
    assertThat(verdict.get("reasons").size()).isPositive();
    return fields(verdict.get("reasons"), "id", "rows", "details").toString()
        + verdict.get("reasons").elements().stream()
            .map(
                reason ->
                    reason.get("amount").isNull()
                        ? ""
                        : reason.get("amount").asDecimal().stripTrailingZeros())
            .toList();
  }

  @Test
  void profiles() {
    for (String csv : List.of(Fixtures.orders(), Fixtures.readings(), Fixtures.sales())) {
      assertSame(
          csv,
          source -> {
            Json profile = assay.profile(source).json();
            return List.of(
                profile.get("rows"),
                profile.get("duplicate_rows"),
                fields(
                    profile.get("columns"),
                    "name",
                    "type",
                    "missing",
                    "distinct",
                    "kinds",
                    "sum",
                    "quantiles"),
                fields(profile.get("findings"), "id", "rows"));
          });
    }
  }

  @Test
  void verdicts() {
    assertSame(Fixtures.orders(), source -> verdict(source, ORDER_CHECKS));
    assertSame(
        Fixtures.readings(),
        source -> verdict(source, "rules: [{name: whole, gaps: {time: taken}}]"));
    assertSame(
        Fixtures.sales(),
        source -> verdict(source, "rules: [{name: usual, volume: {time: day, by: [shop]}}]"));
  }

  @Test
  void recipes() {
    assertSame(
        Fixtures.orders(),
        source -> {
          RunResult run =
              assay.run(
                  write(
                      "r.recipe.yaml",
                      """
                      assay: 1
                      source: '%s'
                      steps:
                        - dedupe: {}
                        - set: {plan: INITCAP(plan)}
                        - cast: {amount: NUMERIC}
                        - validate: amount > 0
                        - aggregate: {by: [plan, country], set: {total: SUM(amount), last: MAX(day)}}
                      rejects: {path: rejects.csv, max: 50%%}
                      destination: {path: out.csv}
                      """
                          .formatted(source)));
          return List.of(
              fields(run.json().get("steps"), "rows_in", "rows_out", "rejected"),
              lines("SELECT * FROM `out.csv` ORDER BY 1, 2"),
              lines("SELECT id, reason FROM `rejects.csv` ORDER BY 1"));
        });
  }
}
