package dev.assay.sql.tree;

import dev.assay.sql.type.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A column. A hidden one can be named, but {@code *} leaves it out. */
public record Column(String name, Type type, boolean hidden, Typing typing) {
  /** How firmly a column has its type. */
  public enum Typing {
    FIXED,
    /** Its cells only look like the type, so a use that needs text gets the cell as written. */
    INFERRED,
    /** No row has a cell, so it takes the type that each use needs. */
    EMPTY
  }

  public Column(String name, Type type, boolean hidden) {
    this(name, type, hidden, Typing.FIXED);
  }

  public Column(String name, Type type) {
    this(name, type, false);
  }

  public Column named(String other) {
    return new Column(other, type, hidden, typing);
  }

  public Column asHidden() {
    return new Column(name, type, true, typing);
  }

  /** How a column came by its type does not tell two apart. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Column column
        && name.equals(column.name)
        && type.equals(column.type)
        && hidden == column.hidden;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, type, hidden);
  }

  public boolean isInternal() {
    return Symbol.isInternal(name);
  }
}
