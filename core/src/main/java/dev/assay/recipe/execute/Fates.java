package dev.assay.recipe.execute;

import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * The marks that say at which step a row has left, why, and what it then held. Such a row is
 * carried along untouched, so that many steps share one scan and still have their counts.
 */
final class Fates {
  /** A number that grows with the step at which the row left: see {@link #filteredAt}. */
  static final Symbol FATE = Symbol.of("fate");

  static final long ALIVE = Integer.MAX_VALUE;
  static final Expr IS_ALIVE = Sql.expr("{0} = {1}", FATE, ALIVE);

  private boolean marked;
  private boolean someMayHaveLeft;

  static long filteredAt(int step) {
    return 2L * step;
  }

  static long rejectedAt(int step) {
    return 2L * step + 1;
  }

  /** Notes that the rows are new ones, which have no marks yet. */
  void startAfresh() {
    marked = false;
    someMayHaveLeft = false;
  }

  /** Notes that the rows which had left are gone. */
  void swept() {
    someMayHaveLeft = false;
  }

  /** Keeps an expression from running, and perhaps failing, on a row that has left. */
  Expr ifAlive(Expr value) {
    return !someMayHaveLeft || value instanceof Expr.Name
        ? value
        : Sql.expr("IF({0}, {1}, NULL)", IS_ALIVE, value);
  }

  /** The marks that change at a step, whose input has the columns {@code held}. */
  List<Expr.Alias> after(int step, RowStage stage, List<Column> held) {
    List<Expr> fates = new ArrayList<>();
    List<Expr> reasons = new ArrayList<>();
    List<Expr> cells = new ArrayList<>();
    if (someMayHaveLeft) {
      Expr gone = Sql.expr("NOT {0}", IS_ALIVE);
      fates.addAll(List.of(gone, FATE.column()));
      reasons.addAll(List.of(gone, RejectedRows.REASON.column()));
      cells.addAll(List.of(gone, RejectedRows.CELLS.column()));
    }
    for (Stage.Rejection rejection : stage.rejections()) {
      fates.addAll(List.of(rejection.when(), Sql.literal(rejectedAt(step))));
      reasons.addAll(List.of(rejection.when(), rejection.reason()));
    }
    stage
        .keep()
        .map(keep -> Sql.expr("{0} IS NOT TRUE", keep))
        .ifPresent(dropped -> fates.addAll(List.of(dropped, Sql.literal(filteredAt(step)))));
    boolean rejects = !stage.rejections().isEmpty();
    if (rejects) {
      cells.add(Sql.or(stage.rejections().stream().map(Stage.Rejection::when).toList()));
      cells.add(RejectedRows.cellsOf(held));
    }
    List<Expr.Alias> marks = new ArrayList<>();
    if (!marked || rejects || stage.keep().isPresent()) {
      marks.add(mark(FATE, fates, Sql.literal(ALIVE)));
    }
    if (!marked || rejects) {
      marks.add(mark(RejectedRows.REASON, reasons, Sql.nullOf(Type.STRING)));
      marks.add(mark(RejectedRows.CELLS, cells, Sql.nullOf(Type.array(Type.STRING))));
    }
    marked = true;
    someMayHaveLeft |= rejects || stage.keep().isPresent();
    return marks;
  }

  private static Expr.Alias mark(Symbol name, List<Expr> cases, Expr otherwise) {
    return new Expr.Alias(Sql.caseWhen(cases, otherwise), name.name());
  }
}
