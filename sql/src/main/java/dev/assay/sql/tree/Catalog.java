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

  /** Whether a name is a file's path, whose last dot starts no name of a table. */
  default boolean namesFiles(String name) {
    return false;
  }

  /** The value of a script's variable, in text that is parsed with this catalog. */
  default Optional<Expr> variable(String name) {
    return Optional.empty();
  }

  /** A function or procedure of the user's own. The name may be in any case. */
  default Optional<Routine> routine(String name) {
    return Optional.empty();
  }

  /** Names to offer when one is not found. */
  default List<String> names() {
    return List.of();
  }
}
