package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;

/** Casts of trimmed text to a number, which give NULL where they would lose a digit. */
public final class NumberCasts {
  private NumberCasts() {}

  /** Numbers as GoogleSQL writes them. */
  public static Expr plain(Expr text, Type type) {
    if (type.equals(Type.INT64)) {
      return Sql.expr("SAFE_CAST(REGEXP_EXTRACT({0}, r'^([-+]?\\d+)(?:\\.0*)?$') AS INT64)", text);
    }
    return type.isDecimal()
        ? Sql.expr(
            "IF(REGEXP_CONTAINS({0}, {2}), NULL, SAFE_CAST({0} AS {1}))",
            text, type, "\\.\\d{" + type.scale() + "}0*[1-9]")
        : Sql.expr("SAFE_CAST({0} AS {1})", text, type);
  }

  /** Numbers with this decimal mark, however they are grouped and signed. */
  public static Expr withMark(Expr text, Type type, char mark) {
    Expr ungrouped =
        mark == '.'
            ? text
            : Sql.expr("IF(STRPOS({0}, '.') = 0, REPLACE({0}, ',', '.'), NULL)", text);
    return Sql.expr(
        "COALESCE({0}, {1})",
        plain(ungrouped, type),
        plain(NumberSpelling.any(type, mark).normalisedIfWritten(text), type));
  }
}
