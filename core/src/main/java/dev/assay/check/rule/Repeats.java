package dev.assay.check.rule;

import dev.assay.engine.Capability;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;

/**
 * Conditions on a row of the checked table.
 *
 * @param isLater whether an earlier row has the same keys
 * @param isCopy whether an earlier row has the same keys and cells
 */
record Repeats(Expr isLater, Expr isCopy) {
  private static final String LATER = "ROW_NUMBER() OVER (PARTITION BY {0}, {1} ORDER BY {2}) > 1";

  /** With more repeated keys for each row than this, picking their rows out saves nothing. */
  private static final double MOST_SHARED = 0.2;

  static Repeats byWindows(RuleScope scope, List<Expr> keys) {
    return new Repeats(
        Sql.expr(LATER, keys, List.of(), scope.order()),
        Sql.expr(LATER, keys, CheckedTable.CONTENT, scope.order()));
  }

  /**
   * The same, for keys that cannot fail. Windows would sort all rows with all their columns, twice,
   * so where queries are cheap they see only the rows whose keys share a hash.
   */
  static Repeats find(RuleScope scope, List<Expr> keys) {
    Repeats windows = byWindows(scope, keys);
    if (!scope.table().isLoaded()
        || !scope.schema().has(Symbol.ROW)
        || !scope.engine().can(Capability.CHEAP_QUERIES)) {
      return windows;
    }
    Expr hash = CheckedTable.hash(keys);
    Table shared =
        scope
            .engine()
            .materialise(
                Sql.query(
                    "SELECT {0} AS shared FROM {1} GROUP BY 1 HAVING COUNT(*) > 1",
                    hash, scope.rows()));
    long keysShared = count(scope, shared);
    if (keysShared == 0) {
      return new Repeats(Sql.FALSE, Sql.FALSE);
    } else if (keysShared > MOST_SHARED * count(scope, scope.rows())) {
      return windows;
    }
    Expr isShared = Sql.expr("{0} IN (SELECT shared FROM {1})", hash, shared);
    String among = "{0} IN (SELECT {0} FROM {1} WHERE {2} QUALIFY {3})";
    return new Repeats(
        Sql.expr(among, Symbol.ROW, scope.rows(), isShared, windows.isLater()),
        Sql.expr(among, Symbol.ROW, scope.rows(), isShared, windows.isCopy()));
  }

  private static long count(RuleScope scope, Table rows) {
    return scope
        .engine()
        .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", rows))
        .single()
        .getLong("n");
  }
}
