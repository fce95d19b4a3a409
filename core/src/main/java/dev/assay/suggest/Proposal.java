package dev.assay.suggest;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.Map;
import java.util.Optional;

/**
 * A step that has not been tried yet.
 *
 * @param question what to ask the data's owner, if the step needs their judgement
 */
public record Proposal(
    Optional<String> column,
    String title,
    Map<String, Object> step,
    Rank rank,
    Optional<String> question) {
  /** The sorts of step, the most useful first, each with its turn in a draft recipe. */
  public enum Rank {
    COPIES(0),
    PARSE(5),
    EXTRACT(4),
    SPELLING(3),
    TIDY(1),
    NULLS(2),
    DOUBT(6),
    OPTIONAL(7);
    final int turn;

    Rank(int turn) {
      this.turn = turn;
    }
  }

  static Proposal of(String column, String title, String verb, Object body, Rank rank) {
    return new Proposal(
        Optional.of(column).filter(name -> !name.isEmpty()),
        title,
        Map.of(verb, body),
        rank,
        Optional.empty());
  }

  static Proposal set(String column, String title, String target, Expr value, Rank rank) {
    return of(column, title, "set", Map.of(target, Sql.text(value)), rank);
  }

  static Proposal filter(String column, String title, Expr keep, Rank rank) {
    return of(column, title, "filter", Sql.text(keep), rank);
  }

  Proposal asking(String words) {
    return new Proposal(column, title, step, rank, Optional.of(words));
  }
}
