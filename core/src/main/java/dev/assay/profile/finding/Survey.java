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

/** One search of a table: the evidence as detectors need it, and the leads they have reported. */
final class Survey {
  private static final int LONGEST_LIST = 12;

  private final Evidence evidence;
  private final List<SurveyedColumn> columns = new ArrayList<>();
  private final List<Lead> leads = new ArrayList<>();
  private @Nullable List<Dependency> dependencies;

  Survey(Evidence evidence) {
    this.evidence = evidence;
    for (int i = 0; i < evidence.columns().size(); i++) {
      columns.add(new SurveyedColumn(evidence, i));
    }
  }

  Evidence evidence() {
    return evidence;
  }

  Table table() {
    return evidence.table();
  }

  long rows() {
    return evidence.rows();
  }

  int sampleSize() {
    return evidence.sample().size();
  }

  boolean sampleIsWhole() {
    return sampleSize() == rows();
  }

  List<SurveyedColumn> columns() {
    return columns;
  }

  List<SurveyedColumn> columns(Predicate<SurveyedColumn> wanted) {
    return columns.stream().filter(wanted).toList();
  }

  /** The columns of the key; none when the table has no key. */
  List<SurveyedColumn> key() {
    KeyEvidence key = evidence.key();
    return key == null ? List.of() : columns(column -> key.columns().contains(column.name()));
  }

  /** Which columns determine which, among the values unclaimed when this is first asked. */
  List<Dependency> dependencies() {
    if (dependencies == null) {
      dependencies = Dependency.in(this);
    }
    return dependencies;
  }

  List<Lead> leads() {
    return leads;
  }

  void report(Lead lead) {
    leads.add(lead);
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
      SurveyedColumn column,
      Map<String, String> proposals,
      @Nullable Expr rule,
      String clause) {
    if (proposals.isEmpty()) {
      return;
    }
    Set<String> values = proposals.keySet();
    Lead lead =
        rule != null && (!column.isComplete() || values.size() > LONGEST_LIST)
            ? new Lead(kind, column, rule)
            : new Lead(kind, column, column.isOneOf(values)).counted(column.rowsOf(values));
    report(
        lead.oddValues(proposals)
            .inRows(column.name() + " " + clause + Clusters.ofValues(this, column, values)));
    column.claim(values);
  }

  /** Values with nothing proposed for them. */
  static Map<String, String> unexplained(Collection<String> values) {
    Map<String, String> proposals = new LinkedHashMap<>();
    values.forEach(value -> proposals.put(value, ""));
    return proposals;
  }
}
