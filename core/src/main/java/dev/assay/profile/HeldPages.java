package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.LoadedRows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Pages of rows that Java holds. The engine reads only the columns that choose them, and a page's
 * rows alone are then read whole.
 */
public final class HeldPages {
  /**
   * How many rows are chosen, and their numbers from 0: at most so many, after skipping the first.
   */
  public record Known(long count, BiFunction<Long, Integer, int[]> page) {}

  private final Engine engine;
  private final LoadedRows loaded;
  private final Query numbers;
  private final Optional<Known> known;
  private long count;

  /**
   * The first column of {@code chosen} is each row's number, from 1. Its rows may be known already.
   */
  HeldPages(Engine engine, LoadedRows loaded, Query chosen, Optional<Known> known) {
    this.known = known;
    count = known.map(Known::count).orElse(-1L);
    this.engine = engine;
    this.loaded = loaded;
    String number = Sql.schemaOf(chosen).names().get(0);
    numbers = Sql.query("SELECT {0} - 1 AS n FROM {1}", Sql.column(number), chosen);
  }

  public long count() {
    if (count < 0) {
      count =
          engine.query(Sql.query("SELECT COUNT(*) AS n FROM {0}", numbers)).single().getLong("n");
    }
    return count;
  }

  public Query page(long skipped, int most) {
    int[] rows =
        known.map(all -> all.page().apply(skipped, most)).orElseGet(() -> find(skipped, most));
    Table some = loaded.held().orElseThrow().only(rows);
    return DrillDown.select(loaded.typed(some, loaded.plans(), List.of()), Sql.TRUE);
  }

  private int[] find(long skipped, int most) {
    List<Row> found =
        engine
            .query(
                Sql.query(
                    "SELECT n, COUNT(*) OVER () AS total FROM {0} ORDER BY n LIMIT {1} OFFSET {2}",
                    numbers, most, skipped))
            .list();
    if (!found.isEmpty()) {
      count = found.get(0).getLong("total");
    }
    return found.stream().mapToInt(row -> (int) row.getLong("n")).toArray();
  }
}
