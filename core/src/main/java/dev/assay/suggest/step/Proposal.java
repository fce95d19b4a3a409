package dev.assay.suggest.step;

import dev.assay.sql.tree.Expr;
import java.util.Optional;

/**
 * A step that has not been tried yet.
 *
 * @param question what to ask the data's owner, if the step needs their judgement
 * @param understood for a step that reads text, the rows whose text it reads without loss
 */
public record Proposal(
    Optional<String> column,
    String title,
    ProposedStep step,
    Purpose purpose,
    Optional<String> question,
    Optional<Expr> understood) {
  /** What a step is for, in the order in which a recipe takes them. */
  public enum Purpose {
    COPIES,
    MERGE,
    DOUBT,
    TIDY,
    EXTRACT,
    PARSE,
    JOIN,
    /** Often wanted, though nothing in the table calls for it. */
    OPTIONAL,
    /** The user asked for it, in words or by example. */
    REQUESTED
  }

  public static Proposal of(String column, String title, ProposedStep step, Purpose purpose) {
    return new Proposal(
        Optional.of(column), title, step, purpose, Optional.empty(), Optional.empty());
  }

  public static Proposal ofTable(ProposedStep step, Purpose purpose) {
    return new Proposal(
        Optional.empty(), step.description(), step, purpose, Optional.empty(), Optional.empty());
  }

  public Proposal asking(String words) {
    return new Proposal(column, title, step, purpose, Optional.of(words), understood);
  }

  public Proposal understanding(Expr rows) {
    return new Proposal(column, title, step, purpose, question, Optional.of(rows));
  }

  /** Whether a draft applies it unasked: it only rewrites values, or the table proves it right. */
  public boolean isActive() {
    return question.isEmpty()
        && (purpose == Purpose.COPIES || purpose == Purpose.TIDY || purpose == Purpose.PARSE);
  }
}
