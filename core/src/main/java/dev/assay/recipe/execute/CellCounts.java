package dev.assay.recipe.execute;

import static java.util.Objects.requireNonNull;

import dev.assay.destination.EngineText;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.recipe.execute.UncountedStep.CellCounter;
import dev.assay.recipe.step.RowStage;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Marks the cells that one step changes, and those that it turns NULL. */
final class CellCounts {
  /** What a cell was before the step. */
  private record Old(RowStage.Assignment assignment, Symbol hadValue, Optional<Symbol> value) {}

  private final MarkedRows rows;
  private final List<Old> olds = new ArrayList<>();
  private final List<CellCounter> changed = new ArrayList<>();
  private final List<CellCounter> nulled = new ArrayList<>();

  CellCounts(MarkedRows rows) {
    this.rows = rows;
  }

  List<CellCounter> changed() {
    return changed;
  }

  List<CellCounter> nulled() {
    return nulled;
  }

  /** Adds to a step's own select list what {@link #compare} will need of its input. */
  void remember(List<RowStage.Assignment> assignments, Schema before, List<Expr> items) {
    for (RowStage.Assignment each : assignments) {
      olds.add(
          new Old(
              each,
              rows.mark(each.hadValue(), items),
              each.old()
                  .flatMap(before::find)
                  .map(old -> rows.mark(Sql.column(old.name()), items))));
    }
  }

  /** Adds the marks to a select list over the step's result, and gives those that have served. */
  List<Symbol> compare(List<Expr> items) {
    List<Symbol> served = new ArrayList<>();
    for (Old old : olds) {
      Column column = rows.table().schema().require(old.assignment().column(), null);
      Expr now = Sql.column(column.name());
      Expr lost = Sql.expr("{0} AND {1} IS NULL", old.hadValue(), now);
      nulled.add(new CellCounter(column.name(), rows.mark(lost, items), 0));
      if (old.assignment().old().isPresent()) {
        Expr differs =
            old.value().map(was -> differs(was, column)).orElse(Sql.expr("{0} IS NOT NULL", now));
        changed.add(new CellCounter(column.name(), rows.mark(differs, items), 0));
      }
      served.add(old.hadValue());
      old.value().ifPresent(served::add);
    }
    return served;
  }

  /** Values of types that cannot be compared differ if their text does. */
  private Expr differs(Symbol was, Column column) {
    Type before = rows.table().schema().require(was.name(), null).type();
    Type after = column.type();
    Expr now = Sql.column(column.name());
    boolean comparable =
        (before.isNumber() && after.isNumber()) || (before.sameAs(after) && before.isOrderable());
    return comparable
        ? Sql.expr("{0} IS DISTINCT FROM {1}", was, now)
        : Sql.expr(
            "{0} IS DISTINCT FROM {1}",
            EngineText.of(was.column(), before), EngineText.of(now, after));
  }

  /** A query's rows cannot be traced, so its NULLs are set against those of its input. */
  void compareNulls(List<String> columns, Table input, Engine engine, List<Expr> items) {
    if (columns.isEmpty()) {
      return;
    }
    List<Expr> tests =
        columns.stream().map(name -> Sql.expr("{0} IS NULL", Sql.column(name))).toList();
    Row before =
        engine
            .query(
                Sql.query(
                    "SELECT {0} FROM {1}",
                    tests.stream().map(test -> Sql.expr("COUNTIF({0})", test)).toList(), input))
            .single();
    for (int i = 0; i < columns.size(); i++) {
      nulled.add(
          new CellCounter(
              columns.get(i),
              rows.mark(tests.get(i), items),
              (Long) requireNonNull(before.get(i))));
    }
  }
}
