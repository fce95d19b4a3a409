package dev.assay.series;

import dev.assay.engine.Engine;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.List;

/** What says that a row is valid: one condition, or its cells, if they are nearly always there. */
public sealed interface Validity permits Validity.Stated, ValidCells {
  /** The condition on the stored times, and the numbers that it takes for no reading. */
  record Judged(Expr valid, List<Placeholder> placeholders) {}

  static Validity of(Expr condition) {
    return new Stated(condition);
  }

  /** No cell that is normally filled is missing, unreadable or a placeholder such as -9999. */
  static Validity ofCells(TypedSource source, Schema schema) {
    return ValidCells.of(source, schema);
  }

  /** What to store beside each row's time, as named items. */
  List<Expr> stored();

  /**
   * Judges a table that holds the time as t, the groups, and what was {@linkplain #stored stored}.
   */
  Judged judge(Engine engine, Table ticks, List<Expr> groups);

  /** A condition of the user's. */
  record Stated(Expr condition) implements Validity {
    @Override
    public List<Expr> stored() {
      return List.of(Sql.as(Sql.expr("{0} IS TRUE", condition), "valid"));
    }

    @Override
    public Judged judge(Engine engine, Table ticks, List<Expr> groups) {
      return new Judged(Sql.column("valid"), List.of());
    }
  }
}
