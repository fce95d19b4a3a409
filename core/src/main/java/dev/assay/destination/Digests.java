package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.function.Function;

/** Stands for any number of columns, of any types, by one value that can be joined and grouped. */
final class Digests {
  /** Engines nest a long concatenation, and limit how deep they go. */
  private static final int PARTS_AT_ONCE = 24;

  private Digests() {}

  /** Equal where all the columns' texts are. NULL equals NULL, and nothing else. */
  static Expr of(List<Column> columns, Function<Column, Expr> text) {
    List<Expr> parts =
        columns.stream()
            .map(text)
            .map(each -> Sql.expr("IFNULL(CONCAT(REPLACE({0}, '|', '|p'), '|s'), '|n')", each))
            .toList();
    return Sql.expr("MD5({0})", parts.isEmpty() ? Sql.literal("") : joined(parts));
  }

  /** A text that is the same for equal values, whatever the digits of a decimal's type. */
  static Expr text(Column column) {
    Expr value = Sql.column(column.name());
    Type type = column.type();
    if (type.isDecimal()) {
      return Sql.expr("CAST({0} AS STRING)", value);
    }
    if (type.is(Kind.DATETIME) || type.is(Kind.TIMESTAMP)) {
      return Sql.expr("CAST(UNIX_MICROS(CAST({0} AS TIMESTAMP)) AS STRING)", value);
    }
    // Adding zero makes one value of the two zeros.
    return EngineText.of(type.is(Kind.FLOAT64) ? Sql.expr("{0} + 0", value) : value, type);
  }

  private static Expr joined(List<Expr> parts) {
    if (parts.size() <= PARTS_AT_ONCE) {
      return parts.size() == 1 ? parts.get(0) : Sql.expr("CONCAT({0})", parts);
    }
    int half = parts.size() / 2;
    return Sql.expr(
        "CONCAT({0}, {1})",
        joined(parts.subList(0, half)), joined(parts.subList(half, parts.size())));
  }
}
