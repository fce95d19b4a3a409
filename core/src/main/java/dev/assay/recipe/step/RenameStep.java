package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives columns new names, in their places. */
record RenameStep(List<Renaming> renamings) implements Action {
  record Renaming(Expr.Name column, String name) {}

  static RenameStep read(YamlNode node) {
    return new RenameStep(
        node.entries().stream()
            .map(entry -> new Renaming(NamedValues.column(entry.keyNode()), entry.value().text()))
            .toList());
  }

  @Override
  public String subject() {
    return NamedValues.list(renamings.stream().map(Renaming::column).toList());
  }

  @Override
  public List<Expr> expressions() {
    return renamings.stream()
        .flatMap(each -> Stream.of(each.column(), Sql.column(each.name())))
        .toList();
  }

  @Override
  public Width width() {
    return Width.NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    Map<String, String> names = new HashMap<>();
    renamings.forEach(each -> names.put(input.schema().require(each.column()).name(), each.name()));
    return RowStage.selecting(
        input,
        input.schema().all().stream()
            .filter(column -> !column.hidden() || names.containsKey(column.name()))
            .map(Column::name)
            .map(name -> new Expr.Alias(Sql.column(name), names.getOrDefault(name, name)))
            .toList());
  }
}
