package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * One way of writing the values of one type, such as {@code 1.234,50} or {@code 16/12/2006}. Java
 * reads the sample and SQL reads all rows, and the two agree on every cell. Spaces around a typed
 * value do not count.
 */
public interface Spelling {
  Type type();

  /** The value of a cell, or NULL when the cell is not written this way. */
  Expr convert(Expr cell);

  /**
   * The same, passed through a check that changes neither a value nor the NULL of a NULL cell. Tidy
   * cells go around it.
   */
  default Expr convert(Expr cell, UnaryOperator<Expr> check) {
    return check.apply(convert(cell));
  }

  /** Like {@link #convert}, and cheaper, where every cell is known to fit or to be blank. */
  default Expr convertVerified(Expr cell) {
    return convert(cell);
  }

  /**
   * The engine's bare cast, if a cell that it prints back unchanged is sure to be written this way.
   */
  default Optional<Expr> bareCast(Expr cell) {
    return Optional.empty();
  }

  /** The short expression that an analyst would write, for cells that are known to fit. */
  Expr plain(Expr cell);

  /** The value of a cell, if it is written this way. */
  Optional<Object> read(String cell);

  /** Whether cells that differ, spaces aside, are sure to have different values. */
  default boolean hasOneTextPerValue() {
    return false;
  }

  /** Whether a cell is written this way; FALSE for NULL. */
  default Expr fits(Expr cell) {
    return Sql.expr("{0} IS NOT NULL", convert(cell));
  }
}
