package dev.assay.engine.duckdb;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The rows of queries that have been run before, by a key that covers all that they depend on. */
public interface Answers {
  Optional<List<@Nullable Object[]>> get(String key);

  void put(String key, List<@Nullable Object[]> rows);
}
