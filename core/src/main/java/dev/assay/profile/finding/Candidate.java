package dev.assay.profile.finding;

import dev.assay.report.Json;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A finding in the making: discovered on the sample, and perhaps not yet counted on all rows. */
final class Candidate {
  private static final int EXAMPLES = 5;
  private static final int PROPOSALS = 100;

  /** A cell of the sample at fault, and what it should be, or nothing when that is unknown. */
  record Suspect(int row, InspectedColumn column, String proposed) {}

  private final FindingKind kind;
  private final List<InspectedColumn> columns;
  private final Expr where;
  private final List<Suspect> suspects = new ArrayList<>();
  private String subject;
  private LongFunction<String> message = Wording::rows;
  private @Nullable Long rows;
  private @Nullable Expr cheap;
  private long mostRows = Long.MAX_VALUE;
  private List<String> examples = List.of();
  private Map<String, String> oddValues = Map.of();
  private List<Json> details = List.of();

  /** Starts a candidate about the first of these columns. */
  Candidate(FindingKind kind, List<InspectedColumn> columns, Expr where) {
    this.kind = kind;
    this.columns = List.copyOf(columns);
    this.where = where;
    this.subject = kind == FindingKind.DUPLICATE_ROWS ? "" : columns.get(0).name();
  }

  Candidate(FindingKind kind, InspectedColumn column, Expr where) {
    this(kind, List.of(column), where);
  }

  /** Names what the candidate is about in its id, when that is more than its first column. */
  Candidate about(String name) {
    subject = name;
    return this;
  }

  /** Words the message as "In 4 rows, " and this clause. */
  Candidate inRows(String clause) {
    return saying(count -> "In " + Wording.rows(count) + ", " + clause + ".");
  }

  Candidate saying(LongFunction<String> sentence) {
    message = sentence;
    return this;
  }

  /** Spares the count, where the profile already has it. */
  Candidate counted(@Nullable Long known) {
    rows = known;
    return this;
  }

  /**
   * Gives a condition that selects the same rows and is cheaper to count, though harder to read.
   */
  Candidate countedBy(Expr same) {
    cheap = same;
    return this;
  }

  Expr countable() {
    return cheap == null ? where : cheap;
  }

  /** Drops the candidate if it selects more rows: what seemed an exception is then a custom. */
  Candidate atMost(double limit) {
    mostRows = Math.max(1, (long) limit);
    return this;
  }

  Candidate examples(Collection<String> shown) {
    examples = shown.stream().distinct().limit(EXAMPLES).toList();
    return this;
  }

  Candidate details(List<?> entries) {
    details = entries.stream().map(Json::of).toList();
    return this;
  }

  /** Makes suspects of the cells with these values; a proposal is empty where there is none. */
  Candidate oddValues(Map<String, String> proposals) {
    oddValues = proposals;
    return examples(proposals.keySet());
  }

  Candidate suspect(int row, InspectedColumn column, String proposed) {
    suspects.add(new Suspect(row, column, proposed));
    return this;
  }

  /** The sample's cells at fault. */
  List<Suspect> suspects() {
    List<Suspect> all = new ArrayList<>(suspects);
    InspectedColumn column = columns.get(0);
    for (int row = 0; !oddValues.isEmpty() && row < column.size(); row++) {
      String cell = column.cell(row);
      String proposed = cell == null ? null : oddValues.get(cell);
      if (proposed != null) {
        all.add(
            new Suspect(
                row, column, column.proposal(row).isEmpty() ? proposed : column.proposal(row)));
      }
    }
    return all;
  }

  /** Whether it blames cells, as opposed to describing a column or whole rows. */
  boolean blamesCells() {
    return !suspects.isEmpty() || !oddValues.isEmpty();
  }

  InspectedColumn column() {
    return columns.get(0);
  }

  String proposalFor(String value) {
    return oddValues.getOrDefault(value, "");
  }

  String id() {
    return subject.isEmpty() ? kind.toString() : kind + ":" + subject;
  }

  Expr where() {
    return where;
  }

  @Nullable Long rows() {
    return rows;
  }

  /** The finding, unless the count shows that there is none. */
  Optional<Finding> finding(long count) {
    boolean aboutAbsence = kind == FindingKind.GAPS || kind == FindingKind.SILENT_GROUP;
    if (count > mostRows || (count == 0 && !aboutAbsence)) {
      return Optional.empty();
    }
    Map<String, String> proposals = new LinkedHashMap<>();
    oddValues.forEach(
        (value, proposed) -> {
          if (!proposed.isEmpty() && proposals.size() < PROPOSALS) {
            proposals.put(value, proposed);
          }
        });
    return Optional.of(
        new Finding(
            id(),
            kind,
            kind.severity(),
            subject.isEmpty() ? null : columns.get(0).name(),
            columns.stream().map(InspectedColumn::name).distinct().toList(),
            count,
            message.apply(count),
            where,
            examples,
            Collections.unmodifiableMap(proposals),
            details));
  }
}
