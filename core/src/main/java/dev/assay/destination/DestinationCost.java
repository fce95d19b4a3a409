package dev.assay.destination;

import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.connector.Target;
import dev.assay.engine.RemoteEngine;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import java.util.function.BiConsumer;

/** What reading a destination costs, on an engine that bills. */
public final class DestinationCost {
  private DestinationCost() {}

  /**
   * Refuses a job whose budget does not cover its destination. A dry run is told the cost. Call it
   * before any source is opened: finding the destination also sends the job's work to its region.
   *
   * @param audits how many times the checks may read the whole table
   */
  public static void require(Job job, Destination destination, int audits) {
    if (job.engines().isEmbedded()
        || destination.file().isPresent()
        || destination.mode() == Destination.Mode.VIEW) {
      return;
    }
    try (Target target = job.catalog().target(destination.target())) {
      if (target instanceof TableTarget table && table.engine() instanceof RemoteEngine engine) {
        table.describe().ifPresent(old -> require(job, engine, old, destination, audits));
      }
    }
  }

  private static void require(
      Job job, RemoteEngine engine, StoredTable old, Destination destination, int audits) {
    BiConsumer<Query, Integer> expect =
        job.isDryRun()
            ? (query, times) -> quote(job, engine, destination, query, times)
            : engine::requireBudget;
    // Finding a key reads the table, and so does replacing any of its rows.
    int passes = destination.mode().adds() ? audits + (destination.key().isEmpty() ? 0 : 2) : 1;
    if (passes > 0) {
      expect.accept(Sql.query("SELECT * FROM {0}", old.rows()), passes);
    }
    destination
        .column()
        .flatMap(name -> old.schema().find(name.name()))
        .ifPresent(
            mark ->
                expect.accept(
                    Sql.query("SELECT {0} FROM {1}", Sql.column(mark.name()), old.rows()), 2));
  }

  private static void quote(
      Job job, RemoteEngine engine, Destination destination, Query query, int passes) {
    engine
        .estimate(query)
        .ifPresent(
            cost ->
                job.notice(
                    "Allow "
                        + Figures.bytes(cost.bytes() * passes)
                        + " more for reading "
                        + destination.name()
                        + "."));
  }
}
