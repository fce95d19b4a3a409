package dev.assay.recipe.step;

import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.List;

/** Keeps just these columns, in this order. */
record KeepStep(List<Expr.Name> columns) implements Action {
  static KeepStep read(YamlNode node) {
    if (node.names().isEmpty()) {
      throw node.error("'keep' needs at least one column.");
    }
    return new KeepStep(node.names());
  }

  @Override
  public String subject() {
    return NamedValues.list(columns);
  }

  @Override
  public List<Expr> expressions() {
    return List.copyOf(columns);
  }

  @Override
  public Width width() {
    return Width.ONLY_NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    return RowStage.selecting(
        input,
        columns.stream()
            .map(name -> NamedValues.copy(input.schema().require(name).name()))
            .toList());
  }
}
