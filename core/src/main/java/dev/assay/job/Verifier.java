package dev.assay.job;

import dev.assay.engine.Capability;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.analysis.Uses;
import dev.assay.sql.tree.Query;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Makes sure that the types proposed for a query's columns hold for all rows. */
public final class Verifier {
  private final Job job;

  public Verifier(Job job) {
    this.job = job;
  }

  /** Holds the types of the columns that a query reads against all rows, and builds it on those. */
  public Query verified(Supplier<Query> builder) {
    return verified(builder.get(), builder);
  }

  /**
   * For a query that will be run as it is and to its end. If it scans one file plainly, its own
   * guards verify the types, which spares a pass.
   */
  public Query guarded(Supplier<Query> builder) {
    Query query = builder.get();
    // Binding opens the sources, and they choose the engine.
    Uses uses = Sql.uses(query);
    if (job.isDryRun()
        || !job.engine().can(Capability.LOCAL_FILES)
        || job.catalog().sources().size() != 1) {
      return verified(query, builder);
    }
    TypedSource only = job.catalog().sources().get(0);
    if (!uses.isOneWholeScan()
        || uses.reads().stream().noneMatch(read -> isUnverified(only, read))) {
      return verified(query, builder);
    }
    only.fence();
    return builder.get();
  }

  private Query verified(Query query, Supplier<Query> builder) {
    Set<Read> reads = Sql.reads(query);
    job.costs().stopIfDryRun(query);
    boolean changed = false;
    for (TypedSource typed : job.catalog().sources()) {
      List<String> open =
          reads.stream().filter(read -> isUnverified(typed, read)).map(Read::column).toList();
      typed.verify(open);
      changed |= !open.isEmpty();
    }
    if (!changed) {
      return query;
    }
    job.catalog().forgetViews();
    return builder.get();
  }

  private static boolean isUnverified(TypedSource typed, Read read) {
    return read.table().equals(typed.source().name())
        && typed.source().isText(read.column())
        && !typed.isVerified(read.column());
  }
}
