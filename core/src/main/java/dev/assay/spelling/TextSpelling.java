package dev.assay.spelling;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.util.Optional;

/** Text, exactly as written. */
public enum TextSpelling implements Spelling {
  AS_WRITTEN;

  @Override
  public Type type() {
    return Type.STRING;
  }

  @Override
  public Expr convert(Expr cell) {
    return cell;
  }

  @Override
  public Expr plain(Expr cell) {
    return cell;
  }

  @Override
  public Optional<Object> read(String cell) {
    return Optional.of(cell);
  }
}
