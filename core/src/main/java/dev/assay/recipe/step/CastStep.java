package dev.assay.recipe.step;

import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** Gives columns a type. A cell that would not convert, or would lose digits, rejects its row. */
record CastStep(List<ColumnCast> conversions) implements Action {
  static CastStep read(YamlNode node) {
    return new CastStep(node.entries().stream().map(ColumnCast::read).toList());
  }

  @Override
  public String subject() {
    return NamedValues.list(conversions.stream().map(ColumnCast::column).toList());
  }

  @Override
  public List<Expr> expressions() {
    return conversions.stream().<Expr>map(ColumnCast::column).toList();
  }

  @Override
  public Stage plan(StepInput input) {
    List<Expr.Alias> values = new ArrayList<>();
    List<Stage.Rejection> rejections = new ArrayList<>();
    for (ColumnCast conversion : conversions) {
      Expr value = conversion.value(input);
      values.add(new Expr.Alias(value, conversion.column().name()));
      conversion.rejection(input, value).ifPresent(rejections::add);
    }
    return RowStage.setting(input, values, false).rejecting(rejections);
  }
}
