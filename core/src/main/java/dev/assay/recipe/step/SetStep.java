package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.stream.Stream;

/** Gives columns new values. All its expressions read the step's input. */
record SetStep(List<Expr.Alias> values) implements Action {
  static SetStep read(YamlNode node, Catalog tables) {
    List<Expr.Alias> values = NamedValues.read(node, tables);
    if (values.isEmpty()) {
      throw node.error("'set' needs a column and its expression.");
    }
    return new SetStep(values);
  }

  @Override
  public String subject() {
    return NamedValues.names(values);
  }

  @Override
  public List<Expr> expressions() {
    return values.stream()
        .flatMap(each -> Stream.of(Sql.column(each.name()), each.value()))
        .toList();
  }

  @Override
  public Width width() {
    return Width.NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    return RowStage.setting(input, values, true);
  }
}
