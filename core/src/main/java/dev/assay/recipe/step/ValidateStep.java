package dev.assay.recipe.step;

import static java.util.stream.Collectors.joining;

import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** Rejects a row unless each condition is true. */
record ValidateStep(List<Expectation> expectations) implements Action {
  record Expectation(Expr condition, String reason) {}

  @Override
  public List<String> statedReasons() {
    return expectations.stream().map(Expectation::reason).toList();
  }

  static ValidateStep read(YamlNode node, Catalog tables) {
    List<Expectation> expectations = new ArrayList<>();
    for (YamlNode rule : node.oneOrMore()) {
      Expr condition =
          (rule.isMap() ? rule.allowKeys("expect", "reason").get("expect") : rule).expr(tables);
      expectations.add(
          new Expectation(
              condition,
              rule.isMap() && rule.has("reason")
                  ? rule.get("reason").text()
                  : "fails " + Text.sql(Sql.text(condition))));
    }
    return new ValidateStep(List.copyOf(expectations));
  }

  @Override
  public String subject() {
    return expressions().stream().map(Sql::text).collect(joining(", "));
  }

  @Override
  public List<Expr> expressions() {
    return expectations.stream().map(Expectation::condition).toList();
  }

  @Override
  public Stage plan(StepInput input) {
    RowStage.Reach reach = RowStage.Reach.OWN_ROW;
    List<Stage.Rejection> rejections = new ArrayList<>();
    for (Expectation each : expectations) {
      reach = reach.or(RowStage.Reach.of(input.analyseCondition(each.condition())));
      rejections.add(
          new Stage.Rejection(
              Sql.expr("{0} IS NOT TRUE", each.condition()), Sql.literal(each.reason())));
    }
    return RowStage.passing(input.from(), reach).rejecting(rejections);
  }
}
