package dev.assay.recipe.step;

import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Optional;

/** Keeps the rows for which a condition is true. */
record FilterStep(Expr condition, String subject) implements Action {
  static FilterStep read(YamlNode node, Catalog tables) {
    return new FilterStep(node.expr(tables), node.text().replaceAll("\\s+", " "));
  }

  @Override
  public List<Expr> expressions() {
    return List.of(condition);
  }

  @Override
  public Width width() {
    return Width.NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    return RowStage.passing(input.from(), RowStage.Reach.of(input.analyseCondition(condition)))
        .keeping(Optional.of(condition));
  }
}
