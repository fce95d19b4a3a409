package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.held.HeldRows;
import dev.assay.profile.finding.text.Packing;
import dev.assay.profile.finding.text.SpellingGroups;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.spelling.Cells;
import dev.assay.spelling.Quantity;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Columns that pack several fields into one cell, and the spellings within the fields. */
final class PackedFields implements Detector.OfText {
  private static final int MOST_SPELLINGS = 3000;
  private static final double SYSTEMIC = 0.01;
  private static final int MOST_QUERIES = 4;

  private final Engine engine;
  private int queries;

  PackedFields(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void search(InspectedTable table, InspectedColumn column, ValueCounts values) {
    Packing packing = column.isStructured() ? null : Packing.of(values).orElse(null);
    if (packing == null) {
      return;
    }
    List<Json> parts = new ArrayList<>();
    for (int i = 0; i < packing.parts().size(); i++) {
      parts.add(describe(column, Text.of("part " + (i + 1)), packing.parts().get(i)));
      spellings(table, column, packing, i).ifPresent(table::report);
    }
    table.report(
        new Candidate(FindingKind.PACKED, column, column.isFilled())
            .counted(column.filled())
            .examples(values.values())
            .details(parts)
            .saying(
                rows ->
                    Text.format(
                        "{} packs {} fields into each cell, parted by '{}', as in {}.",
                        column.name(),
                        parts.size(),
                        packing.delimiter(),
                        Wording.quoted(column, values.top()))));
  }

  /** A small profile of one field, from the known values. */
  static Json describe(InspectedColumn column, Text name, ValueCounts field) {
    return Json.object()
        .put("field", name)
        .put("kind", field.mostly(value -> Quantity.read(value).isPresent()) ? "number" : "text")
        .put("values_seen", field.total())
        .put("distinct_seen", field.size())
        .put("top", Json.array(field.top(5), value -> Wording.cell(column, value)));
  }

  private Optional<Candidate> spellings(
      InspectedTable table, InspectedColumn column, Packing packing, int index) {
    ValueCounts seen = packing.parts().get(index);
    if (seen.size() * 5L > seen.total()
        || seen.share(SpellingGroups.merges(seen).keySet()) < SYSTEMIC / 2) {
      return Optional.empty();
    }
    Expr part = packing.part(column.expr(), index);
    ValueCounts field =
        column.isComplete()
            ? seen
            : queries++ < MOST_QUERIES
                ? onAllRows(table, column, packing, index).by(Cells::trim)
                : ValueCounts.NONE;
    List<List<String>> clusters = SpellingGroups.clusters(field);
    List<String> lesser = clusters.stream().flatMap(cluster -> cluster.stream().skip(1)).toList();
    // A few may be namesakes, which the other fields tell apart.
    if (field.share(lesser) < SYSTEMIC) {
      return Optional.empty();
    }
    List<String> largest = Collections.max(clusters, Comparator.comparingInt(List::size));
    return Optional.of(
        new Candidate(FindingKind.SPELLING_VARIANTS, column, Sql.expr("{0} IN ({1})", part, lesser))
            .counted(column.isComplete() ? null : field.count(lesser))
            .about(column.name() + "." + (index + 1))
            .examples(largest)
            .details(
                clusters.stream()
                    .map(
                        cluster ->
                            Json.object()
                                .put(
                                    "spellings",
                                    Json.array(cluster, value -> Wording.cell(column, value))))
                    .toList())
            .inRows(
                "part {} of {} is another spelling of one of its values: {} are one{}",
                index + 1,
                column.name(),
                Wording.list(largest, value -> Wording.quoted(column, value)),
                clusters.size() == 1
                    ? ""
                    : ", and " + Figures.count(clusters.size() - 1, "more group") + " likewise"));
  }

  /**
   * Every value of a field, since the inspected rows lack its rare spellings; none if they are
   * many.
   */
  private ValueCounts onAllRows(
      InspectedTable table, InspectedColumn column, Packing packing, int index) {
    Optional<HeldRows> held = table.loaded().held();
    if (held.isPresent()) {
      return held.get()
          .fields(column.plan(), packing.delimiter(), index, MOST_SPELLINGS)
          .orElse(ValueCounts.NONE);
    }
    // Spark would split each cell again to leave out NULL, so that has a row here.
    Query fields =
        Sql.query(
            "SELECT {0} AS $part, COUNT(*) AS $n FROM {1} AS $rows GROUP BY 1 LIMIT {2}",
            packing.untrimmedPart(column.expr(), index),
            table.relation(List.of(column)),
            MOST_SPELLINGS + 2);
    Map<String, Long> counts = new HashMap<>();
    for (Row row : engine.query(fields)) {
      if (row.get(0) instanceof String field) {
        counts.put(field, row.getLong(Symbol.of("n")));
      }
    }
    return counts.size() > MOST_SPELLINGS ? ValueCounts.NONE : ValueCounts.of(counts);
  }
}
