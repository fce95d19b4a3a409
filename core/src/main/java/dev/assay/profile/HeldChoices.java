package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.CountedColumn;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.count.held.HeldRows;
import dev.assay.profile.finding.Conditions;
import dev.assay.profile.finding.Finding;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.runtime.Texts;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Finds the rows behind a figure from a column's different cells, where Java holds them. Each
 * answer is empty where only a scan of all rows can tell.
 */
public final class HeldChoices {
  private static final int FIRST_ROWS = 20_000;

  private final Engine engine;
  private final LoadedRows loaded;
  private final HeldRows held;
  private final Function<String, CountedColumn> columns;

  HeldChoices(Engine engine, LoadedRows loaded, Function<String, CountedColumn> columns) {
    this.engine = engine;
    this.loaded = loaded;
    this.columns = columns;
    held = loaded.held().orElseThrow();
  }

  public Optional<HeldPages.Known> missing(String name) {
    return known(missing(columns.apply(name)));
  }

  private BitSet missing(CountedColumn column) {
    BitSet rows = new BitSet();
    held.mark(column.plan(), column.missingTexts().values(), rows);
    return rows;
  }

  public Optional<HeldPages.Known> withValue(String name, String value) {
    CountedColumn column = columns.apply(name);
    return column.plan().isText() && column.type().is(Kind.STRING)
        ? known(held.rowsWithText(column.plan(), value))
        : Optional.empty();
  }

  public Optional<HeldPages.Known> withPattern(String name, String pattern) {
    CountedColumn column = columns.apply(name);
    if (!column.plan().isText()) {
      return Optional.empty();
    }
    BitSet rows = held.rowsWithPattern(column.plan(), pattern);
    if (column.missingTexts().by(Texts::pattern).count(pattern) > 0) {
      rows.andNot(missing(column));
    }
    return known(rows);
  }

  public Optional<HeldPages.Known> of(Finding finding) {
    return byDifferentCells(finding)
        .flatMap(HeldChoices::known)
        .or(
            () ->
                Optional.of(
                    new HeldPages.Known(
                        finding.rows(), (skipped, most) -> page(finding, skipped, most))));
  }

  private static Optional<HeldPages.Known> known(BitSet rows) {
    return Optional.of(
        new HeldPages.Known(
            rows.cardinality(),
            (skipped, most) -> rows.stream().skip(skipped).limit(most).toArray()));
  }

  /** A common fault has its first page among the table's first rows. */
  private int[] page(Finding finding, long skipped, int most) {
    long enough =
        FIRST_ROWS + 2 * (skipped + most) * (loaded.count() / Math.max(1, finding.rows()));
    int[] found = page(finding, (int) Math.min(loaded.count(), enough), skipped, most);
    return found.length == most || enough >= loaded.count()
        ? found
        : page(finding, (int) loaded.count(), skipped, most);
  }

  private int[] page(Finding finding, int rows, long skipped, int most) {
    Table first = loaded.typed(held.first(rows), loaded.plans(), List.of());
    return numbers(
        Sql.query(
            "SELECT n FROM {0} ORDER BY n LIMIT {1} OFFSET {2}",
            chosen(first, finding), most, skipped));
  }

  private int[] numbers(Query query) {
    return engine.query(query).stream().mapToInt(row -> (int) row.getLong("n")).toArray();
  }

  /** A condition on one column is tried once on each of its different cells. */
  private Optional<BitSet> byDifferentCells(Finding finding) {
    Set<String> read =
        Sql.reads(chosen(loaded.typed(), finding)).stream()
            .map(Read::column)
            .collect(Collectors.toSet());
    List<ColumnPlan> plans =
        loaded.plans().stream()
            .filter(plan -> !Collections.disjoint(plan.loadedNames(), read))
            .toList();
    if (plans.size() != 1 || !isListed(columns.apply(plans.get(0).name()))) {
      return Optional.empty();
    }
    return held.weighted(plans.get(0))
        .map(examples -> numbers(chosen(loaded.typed(examples, plans, List.of()), finding)))
        .map(found -> held.rowsLike(plans.get(0), found));
  }

  private static boolean isListed(CountedColumn column) {
    return column.values().isEmpty() && column.texts().isEmpty();
  }

  private Query chosen(Table among, Finding finding) {
    return Conditions.over(
        loaded.typed(),
        Sql.query("SELECT $row AS n FROM {0} AS $rows WHERE {1}", among, finding.where()));
  }
}
