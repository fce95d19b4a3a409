package dev.assay.engine;

import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs GoogleSQL trees. Every method may be called from several threads at once, and fails with an
 * {@link EngineException} when the engine does. Scratch tables last until they are dropped or the
 * engine is closed.
 */
public interface Engine extends AutoCloseable, Activity {
  Dialect dialect();

  boolean can(Capability capability);

  /** Hands each row to the consumer, in the query's order, on the calling thread. */
  void stream(Query query, Consumer<Row> consumer);

  /** Runs a query whose whole result fits in memory. */
  default Rows query(Query query) {
    List<Row> rows = new ArrayList<>();
    stream(query, rows::add);
    return new Rows(rows.isEmpty() ? Sql.schemaOf(query) : rows.get(0).schema(), rows);
  }

  /** Stores a result in a scratch table, in no promised order. */
  Table materialise(Query query);

  /** Stores a few rows of Java values in a scratch table. */
  Table upload(Schema schema, List<? extends List<? extends @Nullable Object>> rows);

  /** Frees a scratch table of this engine. */
  void drop(Table table);

  void dropAll();

  /** Looks up a table that lives in the engine itself, such as {@code bq://project.dataset.t}. */
  Optional<Table> find(String location);

  /** Some rows of a stored table, if the engine can give them without a query. */
  default Optional<Rows> peek(Table table, int rows) {
    return Optional.empty();
  }

  /** Whether TABLESAMPLE is allowed on a table, and saves reading the rest of it. */
  default boolean samplesBlocks(Table table) {
    return false;
  }

  /** Whether a table is as cheap and steady to read again as a scratch copy of it would be. */
  default boolean needsNoCopy(Table table) {
    return false;
  }

  /** The share done, from 0 to 1, of the query that is running, if the engine can tell. */
  @Override
  OptionalDouble progress();

  /**
   * Stops the running queries, which fail as {@linkplain EngineException#isCancelled cancelled}.
   */
  @Override
  void cancel();

  /** The number of queries sent to the engine so far. */
  int queriesRun();

  /** This engine as a capability that only some engines have. */
  default <T> Optional<T> as(Class<T> capability) {
    return capability.isInstance(this) ? Optional.of(capability.cast(this)) : Optional.empty();
  }

  @Override
  void close();
}
