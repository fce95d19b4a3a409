package dev.assay.recipe.step;

import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import java.util.List;

/**
 * The rows that a step reads.
 *
 * @param schema the user's columns; {@code from} may have more, which a star passes on
 * @param numbered whether it has the column {@link Engine#ROW}
 * @param accounting whether rows that leave are to be marked rather than dropped
 */
public record Input(From from, Schema schema, boolean numbered, boolean accounting, Others others) {
  /** What a step can ask of the plan around it. */
  public interface Others {
    /** The result of another source and its own steps. */
    Input read(Feed feed);

    /** Runs a query that may read the step's input, for a step whose columns depend on the data. */
    Rows ask(Query query);
  }

  Expr row() {
    return Sql.column(Engine.ROW);
  }

  List<Expr> columns() {
    return Sql.columns(schema.names());
  }

  Type typeOf(Expr.Name column) {
    return schema.require(column).type();
  }

  /** Whether an expression looks at other rows, so that it must not see those that have left. */
  boolean looksAround(Expr expr) {
    Analysis analysis = Sql.analyse(expr, schema);
    if (analysis.aggregates()) {
      throw new SqlException(expr.spot(), "An aggregate needs an 'aggregate' step, or OVER (...).");
    }
    return analysis.windows() || Sql.text(expr).contains("SELECT ");
  }
}
