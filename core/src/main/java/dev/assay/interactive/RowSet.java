package dev.assay.interactive;

import dev.assay.destination.Audience;
import dev.assay.destination.Destination;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.destination.WrittenRows;
import dev.assay.engine.Rows;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.Transfers;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.profile.HeldPages;
import dev.assay.query.Queries;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows in a fixed order, to count, page through and write. They last until the next job. */
public final class RowSet extends Loaded {
  private final Query query;
  private final Optional<HeldPages> held;
  private @Nullable Query copy;
  private long count = -1;

  RowSet(Job job, Query query) {
    this(job, query, Optional.empty());
  }

  RowSet(Job job, Query query, Optional<HeldPages> held) {
    super(job);
    this.held = held;
    this.query = query;
  }

  /** All of a source, with the types that a query sees. */
  public static RowSet of(Job job, SourceSpec source) {
    Supplier<Query> all = () -> Sql.query("SELECT * FROM {0}", job.catalog().open(source).table());
    return job.read(() -> copied(job, new Verifier(job).verified(all)));
  }

  static RowSet asWritten(Job job, Destination destination) {
    return job.read(() -> WrittenRows.read(job, destination, rows -> copied(job, rows)));
  }

  /** Runs statements, and keeps the rows of the last query, if there is one. */
  public static Optional<RowSet> ofScript(Session session, String script, Place place) {
    return new Queries(session).run(script, place, RowSet::copied);
  }

  private static RowSet copied(Job job, Query query) {
    RowSet rows = new RowSet(job, query);
    rows.keepCopy();
    return rows;
  }

  /** A copy is what its query gave, and a script is never run again for it. */
  @Override
  public boolean isStale() {
    return copy == null && super.isStale();
  }

  public long count() {
    if (count < 0) {
      count =
          with(
              rows ->
                  held.isPresent()
                      ? held.get().count()
                      : fetch("SELECT COUNT(*) AS n FROM {0}", rows).single().getLong("n"));
    }
    return count;
  }

  /** At most so many rows, after skipping the first. */
  public Rows page(long skipped, int most) {
    if (held.isPresent()) {
      return with(rows -> job.engine().query(held.get().page(skipped, most)));
    }
    if (skipped == 0) {
      return with(rows -> job.engine().query(rows.limited(most)));
    }
    keepCopy();
    return with(rows -> fetch("SELECT * FROM {0} LIMIT {1} OFFSET {2}", rows, most, skipped));
  }

  /** Writes them all. Text that a spreadsheet would run as a formula is made safe. */
  public void write(OutputStream out, ExportFormat format) {
    with(
        rows -> {
          try {
            Exports.stream(job, rows, out, format, Audience.PEOPLE);
            return out;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private Rows fetch(String template, Object... arguments) {
    return job.engine().query(Sql.query(template, arguments));
  }

  /** A remote engine is asked once: it may bill, and may give another order next time. */
  private <T> T with(Function<Query, T> work) {
    job.requireCurrent();
    if (!job.engines().isEmbedded()) {
      keepCopy();
    }
    return job.engines().onEmbedded(() -> work.apply(copy == null ? query : copy));
  }

  private void keepCopy() {
    job.requireCurrent();
    if (copy == null) {
      DuckDbEngine local = job.engines().embedded();
      Table stored =
          local.materialiseInOrder(
              job.engines().isEmbedded() ? query : Transfers.fetch(job.engine(), query, local));
      copy = Sql.query("SELECT * FROM {0} AS $rows ORDER BY {1}", stored, Symbol.ROW.column());
    }
  }
}
