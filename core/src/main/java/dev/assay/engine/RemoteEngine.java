package dev.assay.engine;

import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/** An engine that runs outside this process, on tables of its own. */
public interface RemoteEngine extends Engine {
  /** What a query would read, without running it. */
  record Estimate(long bytes, LongFunction<BigDecimal> dollars) {}

  /** Copies a local Parquet file, whose columns are c0, c1 and so on, into a scratch table. */
  Table load(Path parquet, Schema schema);

  /** Runs a statement in the engine's own SQL, if that is GoogleSQL. */
  Optional<Rows> passThrough(String script);

  Optional<Estimate> estimate(Query query);

  /**
   * Fails, having spent nothing, unless the budget covers reading these rows so many times, besides
   * what the job has asked it to cover before.
   */
  void requireBudget(Query query, int passes);

  /** The bytes that have been billed so far, if the engine bills and tells. */
  OptionalLong bytesBilled();
}
