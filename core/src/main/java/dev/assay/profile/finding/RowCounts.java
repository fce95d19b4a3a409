package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.count.held.HeldRows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the rows that candidates' conditions select, in as few scans as is cheap. */
final class RowCounts {
  /** The rows of a candidate's own condition, and of the one that speaks against it. */
  record Counts(long rows, long against) {}

  private final Engine engine;
  private final LoadedRows loaded;
  private final Map<Candidate, Counts> counts = new HashMap<>();

  private RowCounts(Engine engine, LoadedRows loaded) {
    this.engine = engine;
    this.loaded = loaded;
  }

  static Map<Candidate, Counts> of(Engine engine, LoadedRows loaded, List<Candidate> candidates) {
    RowCounts counter = new RowCounts(engine, loaded);
    Map<List<ColumnPlan>, List<Candidate>> open = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      Long known = candidate.limit().isPresent() ? null : candidate.rows();
      if (known != null) {
        counter.counts.put(candidate, new Counts(known, 0));
      } else {
        open.computeIfAbsent(plans(List.of(candidate)), key -> new ArrayList<>()).add(candidate);
      }
    }
    List<Candidate> onAllRows = new ArrayList<>();
    open.forEach(
        (plans, alike) ->
            // A condition on one column need only be tried once on each different cell.
            loaded
                .held()
                .filter(held -> plans.size() == 1)
                .flatMap(held -> held.weighted(plans.get(0)))
                .ifPresentOrElse(
                    weighted -> counter.count(alike, weighted, HeldRows.WEIGHT.column()),
                    () -> onAllRows.addAll(alike)));
    if (!onAllRows.isEmpty()) {
      counter.count(onAllRows, loaded.table(), Sql.literal(1L));
    }
    return counter.counts;
  }

  /** The columns that some candidates read, also through the claims of others. */
  static List<ColumnPlan> plans(List<Candidate> candidates) {
    return candidates.stream()
        .flatMap(each -> each.columns().stream())
        .flatMap(InspectedColumn::withThoseItsClaimsRead)
        .map(InspectedColumn::plan)
        .distinct()
        .toList();
  }

  /** A condition's subqueries read all rows, whichever it is tried on. */
  private void count(List<Candidate> candidates, Table rows, Expr weight) {
    List<Expr> items =
        candidates.stream()
            .flatMap(
                each ->
                    Stream.concat(
                        Stream.of(each.where()), each.limit().map(Candidate.Limit::rows).stream()))
            .map(
                condition ->
                    Sql.expr("IFNULL(SUM(IF({0}, {1}, 0)), 0)", condition, HeldRows.WEIGHT))
            .toList();
    List<ColumnPlan> plans = plans(candidates);
    Table tried =
        loaded.typed(
            rows, plans, List.of(new LoadedRows.Extra(HeldRows.WEIGHT, Type.INT64, weight)));
    Iterator<@Nullable Object> results =
        engine
            .query(
                Conditions.over(
                    loaded.typed(loaded.table(), plans, List.of()),
                    Sql.query("SELECT {0} FROM {1} AS $rows", items, tried)))
            .single()
            .values()
            .iterator();
    for (Candidate candidate : candidates) {
      long own = (Long) requireNonNull(results.next());
      long against = candidate.limit().isPresent() ? (Long) requireNonNull(results.next()) : 0;
      counts.put(candidate, new Counts(own, against));
    }
  }
}
