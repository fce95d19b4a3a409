package dev.assay.recipe.step;

import dev.assay.engine.Rows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a step does, as GoogleSQL. */
public sealed interface Stage {
  /** Queries that stop the run if they return rows. */
  List<Guard> guards();

  /**
   * A query of trouble, and the words for its rows.
   *
   * @param suspicion a cheaper query, without whose rows there can be no trouble
   */
  record Guard(Query trouble, Function<Rows, String> problem, Optional<Query> suspicion) {
    Guard(Query trouble, Function<Rows, String> problem) {
      this(trouble, problem, Optional.empty());
    }
  }

  /** Rows that cannot go on, and the text that says why. */
  record Rejection(Expr when, Expr reason) {}

  /**
   * A step that takes each row by itself, or gives each row its matches.
   *
   * @param keep the rows that go on
   * @param looksAround whether it depends on other rows, or may change their order
   * @param filled for each column that it sets, whether the row had a value to lose
   * @param unmatched for a join, the input rows that found no partner
   * @param renumbers whether it may give rows that its input lacks
   */
  record PerRow(
      From from,
      List<Expr> items,
      Optional<Expr> keep,
      List<Rejection> rejections,
      boolean looksAround,
      Map<String, Expr> filled,
      Optional<Expr> unmatched,
      boolean renumbers,
      List<Guard> guards)
      implements Stage {
    static PerRow selecting(Input input, List<Expr> items) {
      return new PerRow(
          input.from(),
          items,
          Optional.empty(),
          List.of(),
          false,
          Map.of(),
          Optional.empty(),
          false,
          List.of());
    }

    static PerRow keeping(Input input, Expr keep, boolean looksAround) {
      return new PerRow(
          input.from(),
          List.of(Expr.Star.ALL),
          Optional.of(keep),
          List.of(),
          looksAround,
          Map.of(),
          Optional.empty(),
          false,
          List.of());
    }

    /** Gives columns new values, in their places, and adds new ones at the end. */
    static PerRow setting(Input input, Map<String, Expr> values) {
      List<Expr.Alias> replaced = new ArrayList<>();
      List<Expr> items = new ArrayList<>();
      Map<String, Expr> filled = new LinkedHashMap<>();
      values.forEach(
          (name, value) -> {
            Optional<Column> old = input.schema().find(name);
            if (old.isPresent()) {
              replaced.add(new Expr.Alias(value, old.get().name()));
            } else {
              items.add(new Expr.Alias(value, name));
            }
            List<String> needed =
                old.map(column -> List.of(column.name()))
                    .orElseGet(() -> Sql.analyse(value, input.schema()).columns());
            filled.put(
                name,
                needed.isEmpty()
                    ? Sql.FALSE
                    : Sql.and(
                        needed.stream()
                            .map(column -> Sql.expr("{0} IS NOT NULL", Sql.column(column)))
                            .toList()));
          });
      boolean looksAround =
          values.values().stream().map(input::looksAround).reduce(false, Boolean::logicalOr);
      if (looksAround && !replaced.isEmpty()) {
        // GoogleSQL allows no window function in REPLACE.
        items.addAll(
            0,
            input.schema().names().stream()
                .map(
                    name ->
                        replaced.stream()
                            .filter(each -> each.name().equals(name))
                            .findFirst()
                            .orElse(new Expr.Alias(Sql.column(name), name)))
                .toList());
      } else {
        items.add(0, new Expr.Star(null, List.of(), replaced, List.of(), Spot.NONE));
      }
      return new PerRow(
          input.from(),
          items,
          Optional.empty(),
          List.of(),
          looksAround,
          filled,
          Optional.empty(),
          false,
          List.of());
    }

    /** The columns that it gives new values. */
    public List<Expr.Alias> values() {
      return items.stream()
          .flatMap(
              item ->
                  item instanceof Expr.Star star
                      ? star.replace().stream()
                      : Stream.of((Expr.Alias) item))
          .filter(
              item ->
                  filled.isEmpty()
                      || filled.keySet().stream().anyMatch(item.name()::equalsIgnoreCase))
          .toList();
    }

    PerRow rejecting(List<Rejection> more) {
      return new PerRow(from, items, keep, more, looksAround, filled, unmatched, renumbers, guards);
    }

    PerRow guarded(Guard guard) {
      return new PerRow(
          from, items, keep, rejections, true, filled, unmatched, renumbers, List.of(guard));
    }
  }

  /** A step that makes new rows. Where the input is numbered, its query may number them too. */
  record Rebuilt(Query query) implements Stage {
    @Override
    public List<Guard> guards() {
      return List.of();
    }
  }
}
