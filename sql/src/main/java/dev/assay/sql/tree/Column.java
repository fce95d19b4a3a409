package dev.assay.sql.tree;

import dev.assay.sql.type.Type;

/** A column. A hidden one can be named, but {@code *} leaves it out. */
public record Column(String name, Type type, boolean hidden) {
  public Column(String name, Type type) {
    this(name, type, false);
  }
}
