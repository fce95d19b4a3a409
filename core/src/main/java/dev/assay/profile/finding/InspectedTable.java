package dev.assay.profile.finding;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One search of a table: the evidence as detectors need it, and the candidates they have reported.
 */
final class InspectedTable {
  private static final int LONGEST_LIST = 12;

  private final TableFacts facts;
  private final List<InspectedColumn> columns = new ArrayList<>();
  private final List<Candidate> candidates = new ArrayList<>();
  private @Nullable List<Dependency> dependencies;

  InspectedTable(TableFacts facts) {
    this.facts = facts;
    for (int i = 0; i < facts.columns().size(); i++) {
      columns.add(new InspectedColumn(facts, i));
    }
  }

  TableFacts facts() {
    return facts;
  }

  Table relation() {
    return facts.table();
  }

  long rows() {
    return facts.rows();
  }

  int sampleSize() {
    return facts.sample().size();
  }

  boolean sampleIsWhole() {
    return sampleSize() == rows();
  }

  List<InspectedColumn> columns() {
    return columns;
  }

  List<InspectedColumn> columns(Predicate<InspectedColumn> wanted) {
    return columns.stream().filter(wanted).toList();
  }

  /** The columns of the key; none when the table has no key. */
  List<InspectedColumn> key() {
    KeyCounts key = facts.key();
    return key == null ? List.of() : columns(column -> key.columns().contains(column.name()));
  }

  /** Which columns determine which, among the values unclaimed when this is first asked. */
  List<Dependency> dependencies() {
    if (dependencies == null) {
      dependencies = Dependency.in(this);
    }
    return dependencies;
  }

  List<Candidate> candidates() {
    return candidates;
  }

  void report(Candidate candidate) {
    candidates.add(candidate);
  }

  /**
   * Reports odd values of a column, and claims them, so that no later detector counts them again.
   *
   * @param proposals each value with what it should be, or with nothing
   * @param rule a condition for all values of the sort, used where a list would be long or partial
   * @param clause what is the matter, to follow "In 4 rows, " and the column's name
   */
  void reportValues(
      FindingKind kind,
      InspectedColumn column,
      Map<String, String> proposals,
      @Nullable Expr rule,
      String clause) {
    if (proposals.isEmpty()) {
      return;
    }
    Set<String> values = proposals.keySet();
    Candidate candidate =
        rule != null && (!column.isComplete() || values.size() > LONGEST_LIST)
            ? new Candidate(kind, column, rule)
            : new Candidate(kind, column, column.isOneOf(values)).counted(column.rowsOf(values));
    report(
        candidate
            .oddValues(proposals)
            .inRows(column.name() + " " + clause + Concentration.ofValues(this, column, values)));
    column.claim(values);
  }

  /** Values with nothing proposed for them. */
  static Map<String, String> unexplained(Collection<String> values) {
    Map<String, String> proposals = new LinkedHashMap<>();
    values.forEach(value -> proposals.put(value, ""));
    return proposals;
  }
}
