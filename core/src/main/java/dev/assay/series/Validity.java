package dev.assay.series;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What says that a row is valid: one condition, or tests of cells that count if they nearly always
 * pass.
 */
public record Validity(Optional<Expr> condition, List<Expr> numbers, List<Expr> others) {
  private static final double NORMALLY_FILLED = 0.9;
  private static final double SPARSE = 0.6;

  public static Validity of(Expr condition) {
    return new Validity(Optional.of(condition), List.of(), List.of());
  }

  /** No cell that is normally filled is missing or unreadable. */
  public static Validity ofCells(TypedSource source, Schema schema) {
    List<Expr> numbers = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Column column : schema.columns()) {
      Expr cell = Sql.column(column.name());
      ColumnTyping typing = column.type().is(Kind.STRING) ? source.proposal(column.name()) : null;
      if (typing == null) {
        (column.type().isNumber() ? numbers : others).add(Sql.expr("{0} IS NOT NULL", cell));
      } else if (typing.mainSpelling().filter(spelling -> spelling.type().isNumber()).isEmpty()) {
        others.add(Sql.expr("NOT {0}", typing.isMissing(cell)));
      } else {
        numbers.add(
            Sql.expr(
                "CASE WHEN NOT IS_NAN(ASSAY.TRUSTED_CAST({0}, {1})) THEN TRUE ELSE {2} END",
                cell, Sql.nullOf(Type.FLOAT64), typing.spellingFor(Type.FLOAT64).fits(cell)));
      }
    }
    return new Validity(Optional.empty(), numbers, others);
  }

  List<Expr> tests() {
    return condition
        .map(List::of)
        .orElseGet(() -> Stream.concat(numbers.stream(), others.stream()).toList());
  }

  /** The condition on a table that holds the time as t, and each test as test0, test1 and so on. */
  Expr over(Engine engine, Table ticks, List<Expr> groups) {
    if (condition.isPresent()) {
      return Sql.column("test0");
    }
    List<Expr> tests =
        IntStream.range(0, tests().size()).mapToObj(i -> Sql.column("test" + i)).toList();
    Row shares =
        engine
            .query(
                Sql.query(
                    "SELECT {0} FROM {1}",
                    tests.stream()
                        .map(
                            test ->
                                Sql.expr("IFNULL(SAFE_DIVIDE(COUNTIF({0}), COUNT(*)), 0)", test))
                        .toList(),
                    ticks))
            .single();
    IntFunction<Double> share = i -> (Double) requireNonNull(shares.get(i));
    // A long outage lowers every reading alike, so readings are judged against the fullest of them.
    Optional<Integer> fullest =
        IntStream.range(0, numbers.size())
            .boxed()
            .filter(i -> share.apply(i) < 1)
            .max(Comparator.comparing(share::apply));
    double usual =
        fullest
            .filter(
                i -> share.apply(i) > SPARSE || comesInRuns(engine, ticks, groups, tests.get(i)))
            .map(share::apply)
            .orElse(1.0);
    return Sql.and(
        IntStream.range(0, tests.size())
            .filter(i -> share.apply(i) >= NORMALLY_FILLED * (i < numbers.size() ? usual : 1))
            .mapToObj(tests::get)
            .toList());
  }

  /** An optional cell is filled here and there, and a reading for as long as its sensor works. */
  private static boolean comesInRuns(Engine engine, Table ticks, List<Expr> groups, Expr test) {
    Row counts =
        engine
            .query(
                Sql.query(
                    "SELECT COUNTIF(filled) AS filled, COUNTIF(filled AND before) AS later FROM (SELECT {0} AS filled, LAG({0}) OVER (PARTITION BY {1} ORDER BY t) AS before FROM {2})",
                    test, groups, ticks))
            .single();
    return counts.getLong("later") > NORMALLY_FILLED * counts.getLong("filled");
  }
}
