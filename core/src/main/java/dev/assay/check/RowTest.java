package dev.assay.check;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A test of each row.
 *
 * @param fails never NULL; it may hold window functions
 * @param tested the rows that it can judge, and {@code skipped} those that it cannot
 * @param example text that shows what is wrong with a row
 * @param isCopy for repeats, whether a row equals an earlier one in every column
 */
record RowTest(
    Terms terms,
    String kind,
    Optional<String> column,
    String predicate,
    Expr fails,
    Expr tested,
    Optional<Expr> skipped,
    Optional<Expr> example,
    Optional<Expr> isCopy)
    implements Rule.Probe {
  static RowTest of(Terms terms, String kind, String predicate, Expr fails) {
    return new RowTest(
        terms,
        kind,
        Optional.empty(),
        predicate,
        fails,
        terms.applies(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  static RowTest ofColumn(
      Terms terms,
      String kind,
      String column,
      String predicate,
      Expr fails,
      @Nullable Expr example) {
    Terms named =
        new Terms(
            kind + ":" + column,
            terms.severity(),
            terms.tolerated(),
            terms.percent(),
            terms.where());
    return new RowTest(
        named,
        kind,
        Optional.of(column),
        predicate,
        Sql.and(List.of(terms.applies(), fails)),
        terms.applies(),
        Optional.empty(),
        Optional.ofNullable(example),
        Optional.empty());
  }

  RowTest withCopies(Expr copy) {
    return new RowTest(
        terms, kind, column, predicate, fails, tested, skipped, example, Optional.of(copy));
  }
}
