package dev.assay.recipe.step;

import dev.assay.error.AssayException;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import java.util.List;
import java.util.Set;

/** Removes columns. */
record DropStep(List<Expr.Name> columns) implements Action {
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
    return Width.NAMED;
  }

  @Override
  public Stage plan(StepInput input) {
    List<String> dropped =
        columns.stream().map(name -> input.schema().require(name).name()).distinct().toList();
    if (Set.copyOf(dropped).containsAll(input.schema().names())) {
      throw new AssayException("This would drop every column.");
    }
    Expr rest = new Expr.Star(null, dropped, List.of(), List.of(), Spot.NONE);
    return RowStage.of(input.from(), List.of(rest), RowStage.Reach.OWN_ROW);
  }
}
