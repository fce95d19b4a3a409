package dev.assay.job;

import dev.assay.engine.RemoteEngine;
import dev.assay.session.DryRun;
import dev.assay.session.Session;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.util.Set;

/**
 * Stands before a job's queries: it ends a dry run with their cost, and has a budget refuse the job
 * before it starts.
 */
public final class CostGate {
  private final Session session;
  private final TableCatalog catalog;
  private int passes = 1;
  private boolean budgeted;
  private boolean estimating;

  CostGate(Session session, TableCatalog catalog) {
    this.session = session;
    this.catalog = catalog;
  }

  /**
   * Says that the job may read about so many times the bytes of its columns, so that a budget can
   * refuse it before it starts.
   */
  public void expectPasses(int count) {
    passes = Math.max(passes, count);
  }

  /** Ends a dry run with the cost of this query. */
  public void stopIfDryRun(Query query) {
    if (!session.isDryRun()) {
      return;
    }
    estimating = true;
    try {
      throw new DryRun(
          CostEstimate.of(
              query,
              catalog.sources().stream()
                  .filter(typed -> !(typed.source().table().storage() instanceof Table.View))
                  .toList(),
              session.engines().current(),
              passes));
    } finally {
      estimating = false;
    }
  }

  void beforeQuery(Query query) {
    boolean peeks =
        query instanceof Query.Ordered limited
            && limited.limit() != null
            && session.engines().isEmbedded();
    if (session.isDryRun() && !estimating && !peeks && !reads(query).isEmpty()) {
      stopIfDryRun(query);
    }
    if (!budgeted && passes > 1 && !session.engines().isEmbedded() && readsStoredSource(query)) {
      budgeted = true;
      session.engines().current().as(RemoteEngine.class).orElseThrow().requireBudget(query, passes);
    }
  }

  private boolean readsStoredSource(Query query) {
    return reads(query).stream()
        .anyMatch(
            read ->
                catalog.sources().stream()
                    .map(TypedSource::source)
                    .anyMatch(
                        source -> source.files().isEmpty() && source.name().equals(read.table())));
  }

  private static Set<Read> reads(Query query) {
    return Sql.reads(query);
  }
}
