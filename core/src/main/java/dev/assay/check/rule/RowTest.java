package dev.assay.check.rule;

import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Optional;

/**
 * A test of each row.
 *
 * @param clause what is wrong with a failing row, to follow "In 3 rows,"
 * @param fails never NULL; it may hold window functions
 * @param skipped the rows that it applies to, and cannot judge
 * @param example the text of {@code column} that shows what is wrong with a row
 * @param isCopy for repeats, whether a row equals an earlier one in every column
 */
public record RowTest(
    RuleSettings settings,
    String kind,
    Optional<String> column,
    Text clause,
    Expr fails,
    Optional<Expr> skipped,
    Optional<Expr> example,
    Optional<Expr> isCopy)
    implements RuleTest {
  public static RowTest of(RuleSettings settings, String kind, Text clause, Expr fails) {
    Optional<Expr> none = Optional.empty();
    return new RowTest(settings, kind, Optional.empty(), clause, fails, none, none, none);
  }

  /** A test whose id is {@code kind:column}, and whose clause starts with the column. */
  static RowTest ofColumn(
      RuleSettings settings, String kind, String column, Object predicate, Expr fails) {
    Optional<Expr> none = Optional.empty();
    return new RowTest(
        settings.named(kind + ":" + column),
        kind,
        Optional.of(column),
        Text.format("{} {}", column, predicate),
        Sql.and(List.of(settings.applies(), fails)),
        none,
        none,
        none);
  }

  /** A condition that is never NULL. A type error in it keeps the place of the user's text. */
  public static Expr isTrue(Expr condition) {
    return new Expr.Call("$IS_TRUE", List.of(condition), condition.spot());
  }

  /** The rows that it applies to. */
  public Expr tested() {
    return settings.applies();
  }

  RowTest skipping(Expr rows) {
    return new RowTest(settings, kind, column, clause, fails, Optional.of(rows), example, isCopy);
  }

  RowTest showing(Expr text) {
    return new RowTest(settings, kind, column, clause, fails, skipped, Optional.of(text), isCopy);
  }

  RowTest withCopies(Expr copy) {
    return new RowTest(settings, kind, column, clause, fails, skipped, example, Optional.of(copy));
  }
}
