package dev.assay.profile.finding;

import static java.util.Objects.requireNonNull;

import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.tree.Expr;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding in the making: discovered in the inspected rows, and perhaps not yet counted on all.
 */
final class Candidate {
  private static final int EXAMPLES = 5;
  private static final int PROPOSALS = 100;

  /** What a finding says of each cell that it selects: what it should be, or null if unknown. */
  sealed interface Blame {
    /** A proposal that follows from the cell as written. */
    record ByValue(Function<String, @Nullable String> proposal) implements Blame {}

    /** A proposal that the engine works out from the row. */
    record ByRow(Expr proposal) implements Blame {}
  }

  /** Rows that speak against a candidate, and how many of them it bears for each of its own. */
  record Limit(Expr rows, double tolerated) {}

  private final FindingKind kind;
  private final List<InspectedColumn> columns;
  private final Expr where;
  private Finding.Severity severity;
  private String subject;
  private LongFunction<Text> message = count -> Text.EMPTY;
  private @Nullable OddValues odd;
  private @Nullable Long rows;
  private @Nullable Blame blame;
  private @Nullable Limit limit;
  private @Nullable Double share;
  private long mostRows = Long.MAX_VALUE;
  private List<String> examples = List.of();
  private List<Json> details = List.of();

  /** Starts a candidate about the first of these columns. */
  Candidate(FindingKind kind, List<InspectedColumn> columns, Expr where) {
    this.kind = kind;
    this.columns = List.copyOf(columns);
    this.where = where;
    severity = kind.severity();
    subject = kind == FindingKind.DUPLICATE_ROWS || columns.isEmpty() ? "" : columns.get(0).name();
  }

  Candidate(FindingKind kind, InspectedColumn column, Expr where) {
    this(kind, List.of(column), where);
  }

  /** Blames some values of a column, by a condition that may read other columns too. */
  static Candidate of(FindingKind kind, OddValues odd, InspectedColumn... others) {
    Candidate candidate =
        new Candidate(
            kind, Stream.concat(Stream.of(odd.column()), Stream.of(others)).toList(), odd.where());
    candidate.odd = odd;
    return candidate.counted(odd.rows()).examples(odd.known().values()).blamingCells();
  }

  /** Names what it is about in its id, when that is more than its first column. */
  Candidate about(String name) {
    subject = name;
    return this;
  }

  /** Words the message as "In 4 rows, " and this clause. */
  Candidate inRows(String clause, Object... parts) {
    Text words = Text.format(clause, parts);
    return saying(count -> Text.format("In {}, {}.", Wording.rows(count), words));
  }

  /** Words the message as "In 4 rows, plan", what is the matter, and some of the odd values. */
  Candidate showingValues(String matter, Object... parts) {
    OddValues shown = requireNonNull(odd);
    return inRows(
        "{} {}: {}",
        shown.column().name(),
        Text.format(matter, parts),
        Wording.corrections(shown.column(), shown.known().values(), this::proposalFor));
  }

  Candidate saying(LongFunction<Text> sentence) {
    message = sentence;
    return this;
  }

  /** Makes it only a note, where the table may well be as it should be. */
  Candidate onlyNoteIf(boolean harmless) {
    severity = harmless ? Finding.Severity.NOTE : severity;
    return this;
  }

  /** Spares the count, where the profile already has it. */
  Candidate counted(@Nullable Long known) {
    rows = known;
    return this;
  }

  /** Drops it if it selects more rows: what seemed an exception is then a custom. */
  Candidate atMost(double most) {
    mostRows = Math.max(1, (long) most);
    return this;
  }

  /** Drops it if these other rows, which speak against it, are more than this share of its own. */
  Candidate unless(Expr against, double tolerated) {
    limit = new Limit(against, tolerated);
    return this;
  }

  /** Gives the share of a total that is at stake, where that is not the share of its rows. */
  Candidate costing(double ofTotal) {
    share = ofTotal;
    return this;
  }

  Candidate examples(Collection<String> shown) {
    examples = shown.stream().distinct().limit(EXAMPLES).toList();
    return this;
  }

  Candidate details(List<Json> entries) {
    details = entries;
    return this;
  }

  /** Makes suspects of the first column's cells in its rows. */
  Candidate blamingCells() {
    return proposing(value -> null);
  }

  /** The same, with what each value should be, or null where that is unknown. */
  Candidate proposing(Function<String, @Nullable String> proposal) {
    blame = new Blame.ByValue(proposal);
    return this;
  }

  Candidate proposing(Expr proposal) {
    blame = new Blame.ByRow(proposal);
    return this;
  }

  Candidate blamingNoCell() {
    blame = null;
    return this;
  }

  Optional<Blame> blame() {
    return Optional.ofNullable(blame);
  }

  Optional<OddValues> oddValues() {
    return Optional.ofNullable(odd);
  }

  Optional<Limit> limit() {
    return Optional.ofNullable(limit);
  }

  FindingKind kind() {
    return kind;
  }

  List<InspectedColumn> columns() {
    return columns;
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

  /** Whether there is a finding, now that its rows and those against it have been counted. */
  boolean holds(long count, long against) {
    boolean aboutAbsence = kind == FindingKind.GAPS || kind == FindingKind.SILENT_GROUP;
    return (count > 0 || aboutAbsence)
        && count <= mostRows
        && (limit == null || against <= limit.tolerated() * count);
  }

  /** The share of a total that is at stake: that of the rows, or of an amount if they hold more. */
  double share(long count, long tableRows) {
    if (share != null) {
      return share;
    }
    return Math.max(
        (double) count / tableRows,
        odd == null ? 0 : odd.column().shareOfAmount(odd.known(), count));
  }

  /** A wrong label shifts a total between groups, where a wrong amount changes it. */
  FindingKind.Harm harm() {
    return odd != null && kind.harm() == FindingKind.Harm.TOTALS && !odd.column().holdsAmounts()
        ? FindingKind.Harm.GROUPS
        : kind.harm();
  }

  Finding finding(String id, long count) {
    Map<String, String> proposals = new LinkedHashMap<>();
    for (String value : odd == null ? List.<String>of() : odd.known().top(PROPOSALS)) {
      proposals.computeIfAbsent(value, this::proposalFor);
    }
    return new Finding(
        id,
        kind,
        severity,
        subject.isEmpty() ? null : columns.get(0).name(),
        columns.stream().map(InspectedColumn::name).distinct().toList(),
        count,
        message.apply(count),
        where,
        examples,
        Collections.unmodifiableMap(proposals),
        details);
  }

  /** What a written value should be, or null if that is unknown. */
  @Nullable String proposalFor(String value) {
    String meant = blame instanceof Blame.ByValue byValue ? byValue.proposal().apply(value) : null;
    return meant == null || meant.isEmpty() || meant.equals(value) ? null : meant;
  }
}
