package dev.assay.source.type;

import dev.assay.engine.EngineException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Trees;
import dev.assay.sql.type.Type;

/** Stops a query at a cell that its proposed type cannot hold, so that it is planned again. */
final class Guard {
  private Guard() {}

  /** The value, or else NULL where the cell is allowed to have none, or else a stop. */
  static Expr orStop(Expr value, Type type, Expr mayHaveNone) {
    return Sql.expr(
        "COALESCE({0}, IF({1}, {2}, {3}))", value, mayHaveNone, Sql.nullOf(type), stop());
  }

  /**
   * The same value. The engine moves no filter ahead of an expression that could stop the query.
   */
  static Expr fence(Expr value, Type type, Expr cell) {
    return Trees.find(value, Expr.Call.class).contains(stop())
        ? value
        : orStop(value, type, Sql.expr("IFNULL(BYTE_LENGTH({0}), 0) != -1", cell));
  }

  static Expr stop() {
    return EngineException.Failure.SURPRISE.raised();
  }
}
