package dev.assay.sql.tree;

import java.util.List;
import java.util.Optional;

/** Finds the tables that a query names. */
@FunctionalInterface
public interface Catalog {
  Catalog EMPTY = name -> Optional.empty();

  /** Looks up a name whose parts are joined by dots. */
  Optional<Table> find(String name);

  /** What {@code @name} stands for in text that is parsed with this catalog. */
  default Optional<Parameter> parameter(String name) {
    return Optional.empty();
  }

  /** Names to offer when one is not found. */
  default List<String> names() {
    return List.of();
  }
}
