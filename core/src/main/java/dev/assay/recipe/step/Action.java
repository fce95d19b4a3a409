package dev.assay.recipe.step;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Trees;
import java.util.List;

/** What a step does. Each verb is an immutable record, equal to another that does the same. */
public interface Action {
  /** Which of its input's columns a step depends on. */
  enum Width {
    /** It reads those that it names, and passes the others on. */
    NAMED,
    /** It reads those that it names, and the others end there. */
    ONLY_NAMED,
    /** Any column may matter, as when a rejected row is kept whole. */
    WHOLE_ROW
  }

  /** How the order of its input's rows bears on a step's result. */
  enum OrderUse {
    NONE,
    /** It may settle what the step leaves open, such as a tie. */
    TIES,
    /** It alone chooses among rows, so that a table, which has no order, may give others. */
    DECISIVE
  }

  /** A few words on what it is about. */
  String subject();

  /** Every expression and column name that it was given. */
  List<Expr> expressions();

  default Width width() {
    return Width.WHOLE_ROW;
  }

  default OrderUse orderUse() {
    boolean windows =
        expressions().stream()
            .flatMap(expr -> Trees.find(expr, Expr.Call.class).stream())
            .anyMatch(call -> call.clauses().over() != null);
    return windows ? OrderUse.TIES : OrderUse.NONE;
  }

  /** The other tables that it brings in. */
  default List<Pipeline> others() {
    return List.of();
  }

  /**
   * For a step that makes new rows or has a window, whether a row may come from several of its
   * input's.
   */
  default boolean combinesRows() {
    return true;
  }

  /** The tables that its SQL names, beside its input. */
  default List<String> tablesNamed() {
    return expressions().stream()
        .flatMap(expr -> Trees.tablesNamed(expr).stream())
        .map(From.Named::name)
        .toList();
  }

  /** The same action, with whatever it must learn from the rows themselves filled in. */
  default Action informedBy(StepInput input) {
    return this;
  }

  /** The step as GoogleSQL over an input. It reads no rows, and may be asked many times. */
  Stage plan(StepInput input);

  /** The reasons for a reject that the recipe itself words, and that so quote no cell. */
  default List<String> statedReasons() {
    return List.of();
  }
}
