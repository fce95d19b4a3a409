package dev.assay.profile.finding;

import dev.assay.profile.count.LoadedRows;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * One search of a table: its facts as detectors need them, and the candidates they have reported.
 */
final class InspectedTable {
  private final TableFacts facts;
  private final List<InspectedColumn> columns;
  private final Schema schema;
  private final List<Candidate> candidates = new ArrayList<>();

  InspectedTable(TableFacts facts) {
    this.facts = facts;
    schema = facts.schema();
    List<String> names = schema.names();
    columns =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new InspectedColumn(
                        facts.columns().get(i), facts.loaded().plans().get(i), facts.rows(), names))
            .toList();
  }

  LoadedRows loaded() {
    return facts.loaded();
  }

  /** These columns on all rows, with the types that a query of the source sees. */
  Table relation(Collection<InspectedColumn> wanted) {
    return loaded()
        .typed(
            loaded().table(),
            wanted.stream().distinct().map(InspectedColumn::plan).toList(),
            List.of());
  }

  /** The table, for the FROM of a subquery in a condition. */
  From source() {
    return Conditions.source(schema);
  }

  Schema schema() {
    return schema;
  }

  long rows() {
    return facts.rows();
  }

  /** Whether every row is inspected. */
  boolean isWhole() {
    return columns.get(0).size() == rows();
  }

  List<InspectedColumn> columns() {
    return columns;
  }

  /** Those that pass a test, among the columns that are compared with each other. */
  List<InspectedColumn> compared(Predicate<InspectedColumn> wanted) {
    return columns.stream().limit(InspectedRows.MOST_COMPARED).filter(wanted).toList();
  }

  List<InspectedColumn> named(List<String> names) {
    return names.stream()
        .flatMap(name -> columns.stream().filter(column -> column.name().equals(name)))
        .toList();
  }

  List<Candidate> candidates() {
    return candidates;
  }

  /**
   * Reports a candidate, and claims its odd values, so that no later detector counts them again.
   */
  void report(Candidate candidate) {
    candidates.add(candidate);
    candidate.oddValues().ifPresent(odd -> odd.column().claim(odd, candidate.columns()));
  }
}
