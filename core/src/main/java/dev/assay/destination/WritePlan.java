package dev.assay.destination;

import dev.assay.connector.PendingCommit;
import dev.assay.sql.tree.Table;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What a batch would do to a destination. Nothing has been written.
 *
 * @param write makes the change ready; empty if the destination stays as it is
 * @param result the whole table afterwards, on the job's engine
 */
public record WritePlan(
    Optional<Supplier<PendingCommit>> write,
    Publisher.Outcome outcome,
    Supplier<Table> result,
    Optional<LateRows> late) {
  /**
   * The rows that are rejected for being below the high mark.
   *
   * @param rows on the job's engine, in the columns of the destination and {@link Batch#SOURCE_ROW}
   * @param column the one that has the mark
   */
  public record LateRows(Table rows, long count, String column) {}
}
