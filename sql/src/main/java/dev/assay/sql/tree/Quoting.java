package dev.assay.sql.tree;

/** How an engine quotes a name. */
@FunctionalInterface
public interface Quoting {
  String identifier(String name);
}
