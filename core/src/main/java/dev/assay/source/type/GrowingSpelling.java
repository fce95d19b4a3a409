package dev.assay.source.type;

import dev.assay.spelling.NumberSpelling;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.Optional;

/**
 * A declared NUMERIC, held in the narrow type that the evidence suggests because narrow arithmetic
 * is many times faster. A cell that only the wide type holds stops the query at a {@link Guard}.
 */
record GrowingSpelling(NumberSpelling narrow, NumberSpelling wide) implements Spelling {
  @Override
  public Type type() {
    return narrow.type();
  }

  @Override
  public Expr convert(Expr cell) {
    return Guard.orStop(
        narrow.convert(cell),
        type(),
        Sql.expr("{0} IS NULL OR {1} IS NULL", cell, wide.convert(cell)));
  }

  @Override
  public Expr plain(Expr cell) {
    return wide.plain(cell);
  }

  @Override
  public Optional<Object> read(String cell) {
    return narrow.read(cell).or(() -> wide.read(cell));
  }
}
