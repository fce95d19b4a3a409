package dev.assay.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.AssayException;
import dev.assay.testing.InFolder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Generated DML, alone and in transactions, against a list of rows. Grow it with -Dstatements. */
class DmlModelTest extends InFolder {
  private static final int STATEMENTS = Integer.getInteger("statements", 120);
  private static final long SEED = Long.getLong("seed", 1);

  /** The table requires n. */
  private record Item(@Nullable Long k, @Nullable Long n) {
    String sql() {
      return "(" + k + ", " + n + ")";
    }

    String line() {
      return (k + "|" + n).replace("null", "NULL");
    }
  }

  /** A row of the target and one of the source. A clause that lacks a side never looks at it. */
  private record Pair(Item t, Item s) {}

  /** SQL, and the same in Java. */
  private record Both<T>(String sql, T java) {}

  private record Outcome(List<Item> rows, long changed) {}

  private enum Side {
    MATCHED,
    SOURCE,
    TARGET
  }

  /** Without a value, it deletes. */
  private record Clause(
      Side side,
      Both<Predicate<Pair>> when,
      @Nullable Both<Function<Pair, @Nullable Long>> value) {}

  private final Random random = new Random(SEED);

  @Test
  void theTableIsAlwaysWhatTheModelSays() {
    assay.sql("CREATE TABLE d.t (k INT64, n INT64 NOT NULL)");
    List<Item> model = List.of();
    int refused = 0;
    for (int i = 0; i < STATEMENTS; i++) {
      Both<Function<List<Item>, Optional<Outcome>>> first = statement();
      Optional<Outcome> outcome = first.java().apply(model);
      String script = first.sql() + "; SELECT @@row_count";
      boolean kept = true;
      if (random.nextInt(4) == 0) {
        Both<Function<List<Item>, Optional<Outcome>>> second = statement();
        outcome = outcome.flatMap(done -> second.java().apply(done.rows()));
        kept = random.nextInt(3) > 0;
        script =
            "BEGIN; %s; %s; SELECT @@row_count; %s"
                .formatted(first.sql(), second.sql(), kept ? "COMMIT" : "ROLLBACK");
      }
      String sql = script;
      if (outcome.isEmpty()) {
        refused++;
        assertThatThrownBy(() -> assay.sql(sql), "%s", sql)
            .isInstanceOf(AssayException.class)
            .hasMessageFindingMatch("is NOT NULL|at most one source row");
      } else {
        assertThat(lines(sql)).as("%s", sql).containsExactly("" + outcome.get().changed());
        model = kept ? outcome.get().rows() : model;
      }
      assertThat(rowsOf("d.t"))
          .as("seed %d, after %s", SEED, sql)
          .containsExactlyInAnyOrderElementsOf(model.stream().map(Item::line).toList());
    }
    assertThat(refused).isBetween(1, STATEMENTS / 2);
  }

  private Both<Function<List<Item>, Optional<Outcome>>> statement() {
    List<Item> source = Stream.generate(this::item).limit(1 + random.nextInt(4)).toList();
    String values = source.stream().map(Item::sql).collect(joining(", "));
    String from = "UNNEST(ARRAY<STRUCT<k INT64, n INT64>>[" + values + "]) AS s";
    Clause alone = clause(Side.TARGET);
    Both<Function<Pair, @Nullable Long>> value = value(Side.MATCHED);
    return switch (random.nextInt(9)) {
      case 0, 1, 2 -> like("INSERT d.t VALUES " + values, source, false, List.of(insertAll()));
      case 3, 4 ->
          like(
              (alone.value() == null ? "DELETE d.t" : "UPDATE d.t SET n = " + alone.value().sql())
                  + " WHERE "
                  + alone.when().sql(),
              List.of(),
              false,
              List.of(alone));
      case 5 ->
          like(
              "UPDATE d.t SET n = " + value.sql() + " FROM " + from + " WHERE t.k = s.k",
              source,
              true,
              List.of(new Clause(Side.MATCHED, new Both<>("TRUE", pair -> true), value)));
      default -> {
        List<Clause> clauses =
            Stream.generate(() -> clause(Side.values()[random.nextInt(3)]))
                .limit(1 + random.nextInt(4))
                .toList();
        String whens = clauses.stream().map(DmlModelTest::sqlOf).collect(joining(" "));
        yield like("MERGE d.t USING " + from + " ON t.k = s.k " + whens, source, true, clauses);
      }
    };
  }

  private static Clause insertAll() {
    return new Clause(
        Side.SOURCE, new Both<>("TRUE", pair -> true), new Both<>("s.n", pair -> pair.s().n()));
  }

  private static String sqlOf(Clause clause) {
    Both<Function<Pair, @Nullable Long>> value = clause.value();
    return "WHEN %s AND %s THEN %s"
        .formatted(
            List.of("MATCHED", "NOT MATCHED", "NOT MATCHED BY SOURCE").get(clause.side().ordinal()),
            clause.when().sql(),
            value == null
                ? "DELETE"
                : clause.side() == Side.SOURCE
                    ? "INSERT (n, k) VALUES (" + value.sql() + ", s.k)"
                    : "UPDATE SET n = " + value.sql());
  }

  /** Every statement does what some MERGE does. Empty means that it fails. */
  private static Both<Function<List<Item>, Optional<Outcome>>> like(
      String sql, List<Item> source, boolean joins, List<Clause> clauses) {
    return new Both<>(sql, rows -> merged(rows, source, joins, clauses));
  }

  private static Optional<Outcome> merged(
      List<Item> target, List<Item> source, boolean joins, List<Clause> clauses) {
    boolean updates = clauses.stream().anyMatch(c -> c.side() == Side.MATCHED && c.value() != null);
    List<Item> rows = new ArrayList<>();
    long changed = 0;
    for (Item t : target) {
      List<Item> matches = source.stream().filter(s -> joins && same(t, s)).toList();
      Side side = matches.isEmpty() ? Side.TARGET : Side.MATCHED;
      Optional<Pair> acted =
          (matches.isEmpty() ? List.of(t) : matches)
              .stream()
                  .map(s -> new Pair(t, s))
                  .filter(pair -> first(clauses, side, pair).isPresent())
                  .findFirst();
      if (acted.isEmpty()) {
        rows.add(t);
      } else if (updates && matches.size() > 1) {
        return Optional.empty();
      } else {
        changed++;
        written(first(clauses, side, acted.get()), acted.get(), t).ifPresent(rows::add);
      }
    }
    for (Item s : source) {
      if (target.stream().noneMatch(t -> joins && same(t, s))) {
        Optional<Item> added =
            written(first(clauses, Side.SOURCE, new Pair(s, s)), new Pair(s, s), s);
        added.ifPresent(rows::add);
        changed += added.isPresent() ? 1 : 0;
      }
    }
    return Optional.of(new Outcome(rows, changed))
        .filter(done -> rows.stream().allMatch(row -> row.n() != null));
  }

  private static boolean same(Item t, Item s) {
    return t.k() != null && t.k().equals(s.k());
  }

  private static Optional<Clause> first(List<Clause> clauses, Side side, Pair pair) {
    return clauses.stream().filter(c -> c.side() == side && c.when().java().test(pair)).findFirst();
  }

  private static Optional<Item> written(Optional<Clause> clause, Pair pair, Item keyed) {
    return clause.map(Clause::value).map(value -> new Item(keyed.k(), value.java().apply(pair)));
  }

  private Item item() {
    return new Item(
        random.nextInt(6) == 0 ? null : (Long) random.nextLong(8),
        random.nextInt(25) == 0 ? null : (Long) random.nextLong(10));
  }

  private Clause clause(Side side) {
    return new Clause(
        side, condition(side), side != Side.SOURCE && random.nextInt(3) == 0 ? null : value(side));
  }

  private Both<Function<Pair, @Nullable Long>> column(Side side) {
    List<Both<Function<Pair, @Nullable Long>>> all =
        List.of(
            new Both<>("t.k", pair -> pair.t().k()),
            new Both<>("t.n", pair -> pair.t().n()),
            new Both<>("s.k", pair -> pair.s().k()),
            new Both<>("s.n", pair -> pair.s().n()));
    return all.get(
        side == Side.MATCHED
            ? random.nextInt(4)
            : random.nextInt(2) + (side == Side.SOURCE ? 2 : 0));
  }

  private Both<Function<Pair, @Nullable Long>> value(Side side) {
    Both<Function<Pair, @Nullable Long>> column = column(side);
    long step = random.nextInt(5);
    boolean filled = random.nextInt(4) > 0;
    return new Both<>(
        "MOD("
            + (filled ? "IFNULL(" + column.sql() + ", 0)" : column.sql())
            + " + "
            + step
            + ", 10)",
        pair -> {
          Long value = column.java().apply(pair);
          return value == null && !filled
              ? null
              : (Long) (((value == null ? 0 : value) + step) % 10);
        });
  }

  /** A comparison with NULL is not true, and nor is its negation. */
  private Both<Predicate<Pair>> condition(Side side) {
    Both<Function<Pair, @Nullable Long>> column = column(side);
    long bound = random.nextInt(9);
    Function<Pair, Optional<Long>> value = pair -> Optional.ofNullable(column.java().apply(pair));
    return switch (random.nextInt(5)) {
      case 0 -> new Both<>("TRUE", pair -> true);
      case 1 -> new Both<>(column.sql() + " IS NULL", pair -> value.apply(pair).isEmpty());
      case 2 ->
          new Both<>(
              "NOT (" + column.sql() + " < " + bound + ")",
              pair -> value.apply(pair).filter(own -> own >= bound).isPresent());
      default ->
          new Both<>(
              column.sql() + " < " + bound,
              pair -> value.apply(pair).filter(own -> own < bound).isPresent());
    };
  }
}
