package dev.assay.recipe;

import dev.assay.destination.VolatileColumns;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns that differ from run to run, and so say nothing of whether a row is new. */
final class Unsteady {
  /** For each, in lower case, the columns that it is worked out from. */
  private final Map<String, List<String>> inputs = new HashMap<>();

  void note(Step step, Stage.PerRow stage, Schema before) {
    if (!step.verb().equals("set")) {
      return;
    }
    for (Expr.Alias value : stage.values()) {
      String name = Schema.key(value.name());
      inputs.remove(name);
      if (step.unsteadyColumns().contains(name)) {
        inputs.put(name, Sql.analyse(value.value(), before).columns());
      }
    }
  }

  VolatileColumns volatility() {
    return new VolatileColumns(
        Set.copyOf(inputs.keySet()),
        inputs.keySet().stream()
            .filter(name -> !inputs.getOrDefault(name, List.of()).isEmpty())
            .collect(Collectors.toSet()));
  }
}
