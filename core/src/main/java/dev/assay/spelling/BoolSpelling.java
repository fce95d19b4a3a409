package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.Optional;

/** The words true and false. Yes, no, 1 and 0 would not survive the round trip. */
public enum BoolSpelling implements Spelling {
  TRUE_OR_FALSE;

  @Override
  public Type type() {
    return Type.BOOL;
  }

  @Override
  public Expr convert(Expr cell) {
    return Sql.expr(
        """
        CASE WHEN {0} = 'true' THEN TRUE WHEN {0} = 'false' THEN FALSE
             ELSE CASE TRIM({0}) WHEN 'true' THEN TRUE WHEN 'True' THEN TRUE WHEN 'TRUE' THEN TRUE
               WHEN 'false' THEN FALSE WHEN 'False' THEN FALSE WHEN 'FALSE' THEN FALSE END END""",
        cell);
  }

  @Override
  public Expr plain(Expr cell) {
    return Sql.expr("CAST({0} AS BOOL)", cell);
  }

  @Override
  public Optional<Object> read(String cell) {
    return switch (Cells.trim(cell)) {
      case "true", "True", "TRUE" -> Optional.of(true);
      case "false", "False", "FALSE" -> Optional.of(false);
      default -> Optional.empty();
    };
  }
}
