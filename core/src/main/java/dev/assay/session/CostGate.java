package dev.assay.session;

import dev.assay.engine.RemoteEngine;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.compile.Read;
import dev.assay.sql.function.Dialect;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.util.Set;

/**
 * Stands before a job's queries: it ends a dry run with their cost, and has a budget refuse the job
 * before it starts.
 */
final class CostGate {
  private final Session session;
  private final Engines engines;
  private int passes = 1;
  private boolean budgeted;
  private boolean estimating;

  CostGate(Session session, Engines engines) {
    this.session = session;
    this.engines = engines;
  }

  void newJob() {
    passes = 1;
    budgeted = false;
  }

  void expectPasses(int count) {
    passes = Math.max(passes, count);
  }

  void stopIfDryRun(Query query) {
    if (!session.isDryRun()) {
      return;
    }
    estimating = true;
    try {
      throw DryRun.of(
          query,
          session.sources().stream()
              .filter(typed -> !(typed.source().table().storage() instanceof Table.View))
              .toList(),
          session.engine(),
          passes);
    } finally {
      estimating = false;
    }
  }

  void beforeQuery(Query query) {
    boolean peeks =
        query instanceof Query.Ordered limited && limited.limit() != null && engines.isLocal();
    if (session.isDryRun() && !estimating && !peeks && !reads(query).isEmpty()) {
      stopIfDryRun(query);
    }
    if (!budgeted && passes > 1 && session.bytesBilled().isPresent() && readsStoredSource(query)) {
      budgeted = true;
      session.engine().as(RemoteEngine.class).orElseThrow().requireBudget(query, passes);
    }
  }

  private boolean readsStoredSource(Query query) {
    return reads(query).stream()
        .anyMatch(
            read ->
                session.sources().stream()
                    .map(TypedSource::source)
                    .anyMatch(
                        source -> source.files().isEmpty() && source.name().equals(read.table())));
  }

  private static Set<Read> reads(Query query) {
    return Sql.compile(query, Dialect.BIGQUERY).reads();
  }
}
