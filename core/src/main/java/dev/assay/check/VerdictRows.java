package dev.assay.check;

import dev.assay.check.rule.Faults;
import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A verdict, and queries for the rows of its reasons, which hold until the next job. */
public final class VerdictRows {
  private final Verdict verdict;
  private final FailingRows rows;
  private final Map<String, Integer> positions;
  private final List<TableOutcome> outcomes;

  /** {@code positions} gives the place in the scan of each test that marks rows. */
  VerdictRows(
      Verdict verdict,
      FailingRows rows,
      Map<String, Integer> positions,
      List<TableOutcome> outcomes) {
    this.verdict = verdict;
    this.rows = rows;
    this.positions = positions;
    this.outcomes = outcomes;
  }

  public Verdict verdict() {
    return verdict;
  }

  /** Every row of every reason, once, with its place in the source and its reasons. */
  public Query failingRows() {
    return rows.list(verdict.reasons().stream().map(reason -> part(reason, false)).toList());
  }

  /**
   * The rows of a reason that stands or is tolerated. For one that covers none, such as gaps, it
   * lists the faults themselves.
   */
  public Query rowsOf(String id) {
    return list(
        find(id, Stream.concat(verdict.reasons().stream(), verdict.tolerated().stream())), false);
  }

  /** The same, for what the decisions on a rule have accepted. */
  public Query acceptedRowsOf(String id) {
    return list(find(id, verdict.accepted().stream()), true);
  }

  /** One row for each fault of a rule about the whole table, such as each key that differs. */
  public Query faultsOf(String id) {
    return faults(id, false).map(Faults::list).orElseGet(() -> rowsOf(id));
  }

  private Query list(Optional<Reason> found, boolean accepted) {
    if (found.isEmpty()) {
      return rows.list(List.of());
    }
    Reason reason = found.get();
    return faults(reason.id(), accepted)
        .filter(faults -> reason.rows() == 0 || faults.rows().isEmpty())
        .map(Faults::list)
        .orElseGet(() -> rows.list(List.of(part(reason, accepted))));
  }

  /** A rule that passed has no reason, and so no rows. */
  private Optional<Reason> find(String id, Stream<Reason> among) {
    List<String> ids = verdict.rules().stream().map(Verdict.RuleResult::id).toList();
    Optional<Reason> found = among.filter(reason -> reason.id().equals(id)).findFirst();
    if (found.isEmpty() && !ids.contains(id)) {
      throw new AssayException("The verdict has no reason " + id + "." + Schema.hint(id, ids));
    }
    return found;
  }

  private FailingRows.Part part(Reason reason, boolean accepted) {
    Integer at = positions.get(reason.id());
    if (at != null) {
      return new FailingRows.OfTable(
          reason.id(), accepted ? FailedRows.isAccepted(at) : FailedRows.isOpen(at));
    }
    return switch (reason.count().unit()) {
      case LINE ->
          reason.hasRows()
              ? new FailingRows.DamagedLines()
              : new FailingRows.OfTable(reason.id(), Sql.FALSE);
      case RESULT ->
          new FailingRows.OfQuery(reason.id(), faults(reason.id(), accepted).orElseThrow().list());
      default -> new FailingRows.OfTable(reason.id(), Sql.FALSE);
    };
  }

  private Optional<Faults> faults(String id, boolean accepted) {
    return outcomes.stream()
        .filter(outcome -> outcome.test().id().equals(id))
        .map(outcome -> accepted ? outcome.accepted() : outcome.open())
        .findFirst();
  }
}
