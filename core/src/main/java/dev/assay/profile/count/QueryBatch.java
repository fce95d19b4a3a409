package dev.assay.profile.count;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.engine.Row;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.Measurement;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gathers questions about the loaded rows, and answers them together. Where queries are costly,
 * their number does not grow with the columns.
 */
final class QueryBatch {
  private static final int MOST_AGGREGATES = 5000;

  /** Above this, one query at a time has all the memory. */
  private static final long MOST_ROWS_SIDE_BY_SIDE = 5_000_000;

  /** Texts with a count for each, which rows of (list, text, n) fill in. */
  static final class Listing {
    final int id;
    private final Map<String, Long> counts = new ConcurrentHashMap<>();
    private @Nullable ValueCounts sorted;

    private Listing(int id) {
      this.id = id;
    }

    /** A query of (text, n), as one that fills this listing. */
    Query filledBy(Query counted) {
      return Sql.query("SELECT {0} AS list, text, n FROM {1}", id, counted);
    }

    /** Call it once the batch has run. */
    ValueCounts get() {
      if (sorted == null) {
        sorted = ValueCounts.of(counts);
        counts.clear();
      }
      return sorted;
    }
  }

  private record Aggregates(List<Expr> expressions, List<@Nullable Object> results) {}

  private final Engine engine;
  private final LoadedRows rows;
  private final List<Listing> listings = new ArrayList<>();
  private final List<Query> lists = new ArrayList<>();
  private final List<Runnable> works = new ArrayList<>();
  private final Map<ColumnPlan, List<Aggregates>> aggregates = new LinkedHashMap<>();

  QueryBatch(Engine engine, LoadedRows rows) {
    this.engine = engine;
    this.rows = rows;
  }

  Listing newListing() {
    Listing listing = new Listing(listings.size());
    listings.add(listing);
    return listing;
  }

  /** Adds a query of (list, text, n), which may fill several listings. */
  void add(Query list) {
    lists.add(list);
  }

  /** Adds a query of (text, n). */
  Listing list(Query counted) {
    Listing listing = newListing();
    add(listing.filledBy(counted));
    return listing;
  }

  /** Adds work that asks the engine itself. */
  void addWork(Runnable work) {
    works.add(work);
  }

  /** Takes measurements of a column's values, all in one scan. */
  Measurement.Taker taker(ColumnPlan plan) {
    Expr value = plan.reader().finite(plan.loaded());
    return new Measurement.Taker() {
      @Override
      public <R> Supplier<R> ask(Measurement<R> measurement) {
        Aggregates asked = new Aggregates(measurement.aggregates().apply(value), new ArrayList<>());
        aggregates.computeIfAbsent(plan, key -> new ArrayList<>()).add(asked);
        return () -> measurement.decode().apply(new Measurement.Results(asked.results()));
      }
    };
  }

  /** Answers what has been asked since the last run. */
  void run() {
    boolean cheap = engine.can(Capability.CHEAP_QUERIES);
    Queue<Runnable> waiting = new ConcurrentLinkedDeque<>(works);
    for (Query list : cheap || lists.isEmpty() ? lists : List.of(Sql.unionAll(lists))) {
      waiting.add(() -> engine.query(list).forEach(this::note));
    }
    scans(cheap ? 1 : MOST_AGGREGATES).forEach(scan -> waiting.add(() -> aggregate(scan)));
    works.clear();
    lists.clear();
    aggregates.clear();
    Supplier<Boolean> worker =
        () -> {
          for (Runnable query = waiting.poll(); query != null; query = waiting.poll()) {
            query.run();
          }
          return true;
        };
    // Two at a time, so that one runs while the other is planned or fetched.
    CompletableFuture<Boolean> other =
        cheap && waiting.size() > 1 && rows.count() < MOST_ROWS_SIDE_BY_SIDE
            ? Parallel.start(worker)
            : CompletableFuture.completedFuture(true);
    try {
      var unused = worker.get();
    } finally {
      waiting.clear();
      Parallel.join(other);
    }
  }

  /** The aggregates of whole columns, in scans that are closed once they have so many. */
  private List<List<Aggregates>> scans(int enough) {
    List<List<Aggregates>> scans = new ArrayList<>();
    int size = enough;
    for (List<Aggregates> column : aggregates.values()) {
      if (size >= enough) {
        scans.add(new ArrayList<>());
        size = 0;
      }
      scans.get(scans.size() - 1).addAll(column);
      size += column.stream().mapToInt(each -> each.expressions().size()).sum();
    }
    return scans;
  }

  private void aggregate(List<Aggregates> scan) {
    List<Expr> items = scan.stream().flatMap(each -> each.expressions().stream()).toList();
    if (!items.isEmpty()) {
      Iterator<@Nullable Object> results =
          engine
              .query(Sql.query("SELECT {0} FROM {1}", items, rows.table()))
              .single()
              .values()
              .iterator();
      scan.forEach(each -> each.expressions().forEach(item -> each.results().add(results.next())));
    }
  }

  private void note(Row row) {
    if (row.get("text") instanceof String text && row.get("n") instanceof Long count) {
      listings.get((int) row.getLong("list")).counts.merge(text, count, Long::sum);
    }
  }
}
