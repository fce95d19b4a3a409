package dev.assay.suggest;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A step that has not been tried yet.
 *
 * @param question what to ask the data's owner, if the step needs their judgement
 * @param guard a step that goes before it in a draft, and rejects the cells that it would misread
 */
public record Proposal(
    Optional<String> column,
    String title,
    Map<String, Object> step,
    Rank rank,
    Optional<String> question,
    Optional<Map<String, Object>> guard) {
  public Proposal(
      Optional<String> column,
      String title,
      Map<String, Object> step,
      Rank rank,
      Optional<String> question) {
    this(column, title, step, rank, question, Optional.empty());
  }

  /** A step that replaces a column's text by its value, wherever the text is understood. */
  static Proposal parse(String column, String title, Expr value, List<Expr> understood) {
    Map<String, Object> rule = new LinkedHashMap<>();
    rule.put(
        "expect",
        Sql.text(
            Sql.expr(
                "{0} IS NULL OR {1}",
                Sql.column(column),
                Sql.and(
                    Stream.concat(
                            understood.stream(), Stream.of(Sql.expr("{0} IS NOT NULL", value)))
                        .toList()))));
    rule.put("reason", column + " is written in a new way");
    return new Proposal(
        Optional.of(column),
        title,
        Map.of("set", Map.of(column, Sql.text(value))),
        Rank.PARSE,
        Optional.empty(),
        Optional.of(Map.of("validate", rule)));
  }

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
    return new Proposal(column, title, step, rank, Optional.of(words), Optional.empty());
  }
}
