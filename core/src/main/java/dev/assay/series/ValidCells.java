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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A row is valid if it has each cell that rows normally have.
 *
 * @param others for each column that holds no number, whether its cell is filled
 */
record ValidCells(List<Reading> readings, List<Expr> others) implements Validity {
  private static final double NORMALLY_FILLED = 0.9;
  private static final double SPARSE = 0.6;

  /** A column's number, which is NULL where it is missing or unreadable. */
  record Reading(String column, Expr value) {}

  /** A number at one end of a stored reading that may be a placeholder. */
  private record End(int reading, Placeholder placeholder) {}

  static ValidCells of(TypedSource source, Schema schema) {
    List<Reading> readings = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Column column : schema.columns()) {
      Expr cell = Sql.column(column.name());
      ColumnTyping typing = column.type().is(Kind.STRING) ? source.proposal(column.name()) : null;
      if (column.type().isNumber()) {
        String sql =
            column.type().is(Kind.FLOAT64)
                ? "IF(IS_NAN({0}), NULL, {0})"
                : "ASSAY.ROUGH_FLOAT({0})";
        readings.add(new Reading(column.name(), Sql.expr(sql, cell)));
      } else if (typing == null) {
        others.add(Sql.expr("{0} IS NOT NULL", cell));
      } else if (typing.mainSpelling().filter(spelling -> spelling.type().isNumber()).isEmpty()) {
        others.add(Sql.expr("NOT {0}", typing.isMissing(cell)));
      } else {
        // The bare cast is cheap, and reads most cells.
        Expr bare = Sql.expr("ASSAY.TRUSTED_CAST({0}, {1})", cell, Sql.nullOf(Type.FLOAT64));
        Expr spelled = typing.spellingFor(Type.FLOAT64).convert(cell);
        readings.add(
            new Reading(column.name(), Sql.expr("IF(NOT IS_NAN({0}), {0}, {1})", bare, spelled)));
      }
    }
    return new ValidCells(readings, others);
  }

  @Override
  public List<Expr> stored() {
    return Stream.concat(
            IntStream.range(0, readings.size())
                .mapToObj(i -> Sql.as(readings.get(i).value(), "reading" + i)),
            IntStream.range(0, others.size())
                .mapToObj(i -> Sql.as(Sql.expr("{0} IS TRUE", others.get(i)), "filled" + i)))
        .toList();
  }

  @Override
  public Judged judge(Engine engine, Table ticks, List<Expr> groups) {
    List<End> placeholders = placeholders(engine, ticks);
    List<Expr> tests = new ArrayList<>();
    for (int i = 0; i < readings.size(); i++) {
      int own = i;
      List<Double> values =
          placeholders.stream()
              .filter(end -> end.reading() == own)
              .map(end -> end.placeholder().value())
              .toList();
      tests.add(
          Sql.expr(
              values.isEmpty() ? "{0} IS NOT NULL" : "IFNULL({0} NOT IN ({1}), FALSE)",
              reading(i),
              values));
    }
    IntStream.range(0, others.size()).forEach(i -> tests.add(Sql.column("filled" + i)));
    Row shares =
        aggregate(
            engine,
            ticks,
            tests.stream()
                .map(test -> Sql.expr("IFNULL(SAFE_DIVIDE(COUNTIF({0}), COUNT(*)), 0)", test)));
    IntFunction<Double> share = i -> (Double) requireNonNull(shares.get(i));
    // A long outage lowers every reading alike, so readings are judged against the fullest of them.
    double usual =
        IntStream.range(0, readings.size())
            .boxed()
            .filter(i -> share.apply(i) < 1)
            .max(Comparator.comparing(share::apply))
            .filter(
                i -> share.apply(i) > SPARSE || comesInRuns(engine, ticks, groups, tests.get(i)))
            .map(share::apply)
            .orElse(1.0);
    List<Integer> counted =
        IntStream.range(0, tests.size())
            .filter(i -> share.apply(i) >= NORMALLY_FILLED * (i < readings.size() ? usual : 1))
            .boxed()
            .toList();
    return new Judged(
        Sql.and(counted.stream().map(tests::get).toList()),
        placeholders.stream()
            .filter(end -> counted.contains(end.reading()))
            .map(End::placeholder)
            .toList());
  }

  private List<End> placeholders(Engine engine, Table ticks) {
    if (readings.isEmpty()) {
      return List.of();
    }
    Row extremes =
        aggregate(
            engine,
            ticks,
            IntStream.range(0, readings.size())
                .boxed()
                .flatMap(
                    i ->
                        Stream.of(
                            Sql.expr("MIN({0})", reading(i)), Sql.expr("MAX({0})", reading(i)))));
    List<End> likely = new ArrayList<>();
    for (int i = 0; i < 2 * readings.size(); i++) {
      // The least must be below zero, and the greatest above it.
      if (extremes.get(i) instanceof Double end
          && (end < 0) == (i % 2 == 0)
          && Placeholder.isLikely(end)) {
        likely.add(new End(i / 2, new Placeholder(readings.get(i / 2).column(), end)));
      }
    }
    if (likely.isEmpty()) {
      return likely;
    }
    Row nearest = aggregate(engine, ticks, likely.stream().flatMap(ValidCells::nearestAndRows));
    return IntStream.range(0, likely.size())
        .filter(
            i ->
                nearest.get(2 * i) instanceof Double next
                    && likely
                        .get(i)
                        .placeholder()
                        .standsApart(next, (Long) requireNonNull(nearest.get(2 * i + 1))))
        .mapToObj(likely::get)
        .toList();
  }

  private static Stream<Expr> nearestAndRows(End end) {
    double value = end.placeholder().value();
    return Stream.of(
            value < 0 ? "MIN(NULLIF({0}, {1}))" : "MAX(NULLIF({0}, {1}))", "COUNTIF({0} = {1})")
        .map(sql -> Sql.expr(sql, reading(end.reading()), value));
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

  private static Row aggregate(Engine engine, Table ticks, Stream<Expr> items) {
    return engine.query(Sql.query("SELECT {0} FROM {1}", items.toList(), ticks)).single();
  }

  private static Expr reading(int index) {
    return Sql.column("reading" + index);
  }
}
