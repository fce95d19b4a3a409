package dev.assay.job;

import dev.assay.engine.Capability;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Query;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Makes sure that the types proposed for a query's columns hold for all rows. */
public final class Verifier {
  /** With any of these, the engine may leave rows of a file unread. */
  private static final Pattern SKIPPING =
      Pattern.compile(
          "(?is)\\b(LIMIT|JOIN|EXISTS|UNION|EXCEPT|INTERSECT|WITH|unnest)\\b|read_csv\\(.*read_csv\\(");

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
    // Compiling opens the sources, and they choose the engine.
    Sql.schemaOf(query);
    if (job.isDryRun()
        || !job.engine().can(Capability.LOCAL_FILES)
        || job.catalog().sources().size() != 1) {
      return verified(query, builder);
    }
    String text = Sql.compile(query, Dialect.DUCKDB).text();
    if (!text.contains("read_csv(") || SKIPPING.matcher(text).find()) {
      return verified(query, builder);
    }
    job.catalog().sources().get(0).fence();
    return builder.get();
  }

  private Query verified(Query query, Supplier<Query> builder) {
    Set<Read> reads = Sql.reads(query);
    job.costs().stopIfDryRun(query);
    boolean changed = false;
    for (TypedSource typed : job.catalog().sources()) {
      List<String> open =
          reads.stream()
              .filter(read -> read.table().equals(typed.source().name()))
              .map(Read::column)
              .filter(column -> typed.source().isText(column) && !typed.isVerified(column))
              .toList();
      typed.verify(open);
      changed |= !open.isEmpty();
    }
    if (!changed) {
      return query;
    }
    job.catalog().forgetViews();
    return builder.get();
  }
}
