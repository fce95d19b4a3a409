package dev.assay.recipe.step;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import java.util.List;
import java.util.Optional;

/** What a step does, as GoogleSQL. */
public sealed interface Stage permits RowStage, Stage.Rebuilt {
  /** The step as one query, from which the rows that leave are simply gone. */
  Query query(StepInput input);

  /** Whether a hidden column of the input is still hidden, if the result has it. */
  boolean hides(String column);

  default List<Guard> guards() {
    return List.of();
  }

  default List<Rejection> rejections() {
    return List.of();
  }

  /** Whether its rows come in its input's order, with no sorting. */
  boolean keepsOrder();

  /**
   * Trouble that stops a run. Its message is the opening, the examples and the advice.
   *
   * @param examples a query of a few texts in the column {@link #EXAMPLE}; of none if all is well
   * @param suspicion a cheaper query, without whose rows there can be no trouble
   */
  record Guard(Query examples, String opening, String advice, Optional<Query> suspicion) {
    public static final Symbol EXAMPLE = Symbol.of("example");
  }

  /** Rows that cannot go on, and the text that says why. */
  record Rejection(Expr when, Expr reason) {}

  /**
   * A step that makes new rows.
   *
   * @param numbered whether the query gives them a {@link Symbol#ROW}
   * @param carriesHidden whether the input's hidden columns only pass through it
   * @param mayLoseCells whether a column's cells may turn NULL in it
   */
  record Rebuilt(Query query, boolean numbered, boolean carriesHidden, boolean mayLoseCells)
      implements Stage {
    @Override
    public Query query(StepInput input) {
      return query;
    }

    @Override
    public boolean hides(String column) {
      return carriesHidden;
    }

    @Override
    public boolean keepsOrder() {
      return false;
    }
  }
}
