package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A step that takes each row by itself, or gives each row its matches.
 *
 * @param items a star and then new columns, or else all the user's columns, each with its name
 * @param assignments the items that give a column a new value
 * @param keep the rows that go on
 * @param unmatched for a join, the input rows that found no partner
 */
public record RowStage(
    From from,
    List<Expr> items,
    List<Assignment> assignments,
    Optional<Expr> keep,
    List<Rejection> rejections,
    Reach reach,
    Optional<Expr> unmatched,
    List<Guard> guards)
    implements Stage {
  /** How far a step looks beyond the row at hand. */
  public enum Reach {
    OWN_ROW,
    /** To a subquery or another table, or to all rows for a guard. */
    OTHER_TABLE,
    /** To other rows of its input, through a window function. */
    WINDOW,
    /** It may give rows that its input lacks. */
    NEW_ROWS;

    static Reach of(Analysis analysis) {
      return analysis.windows() ? WINDOW : analysis.subqueries() ? OTHER_TABLE : OWN_ROW;
    }

    Reach or(Reach other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /**
   * A column's new value.
   *
   * @param hadValue whether the row had a value to lose: in the column, or in all that a new one
   *     reads
   * @param old the column whose cells it is said to change, if the step counts those
   */
  public record Assignment(String column, Expr value, Expr hadValue, Optional<String> old) {
    /** A mapping changes the cells that it does not leave as they were, wherever it puts them. */
    static Assignment mapping(Expr.Name column, String into, Expr value) {
      return new Assignment(
          into, value, Sql.expr("{0} IS NOT NULL", column), Optional.of(column.name()));
    }
  }

  public static RowStage of(From from, List<Expr> items, Reach reach) {
    return new RowStage(
        from, items, List.of(), Optional.empty(), List.of(), reach, Optional.empty(), List.of());
  }

  /** Passes every column on. */
  static RowStage passing(From from, Reach reach) {
    return of(from, List.of(Expr.Star.ALL), reach);
  }

  /** Gives just these columns. */
  static RowStage selecting(StepInput input, List<Expr.Alias> columns) {
    return of(input.from(), NamedValues.distinct(columns), Reach.OWN_ROW);
  }

  /** Gives columns new values, in their places, and adds new ones at the end. */
  static RowStage setting(StepInput input, List<Expr.Alias> values, boolean counted) {
    Map<String, Expr.Alias> replaced = new LinkedHashMap<>();
    List<Expr> items = new ArrayList<>();
    List<Assignment> assignments = new ArrayList<>();
    Reach reach = Reach.OWN_ROW;
    for (Expr.Alias value : values) {
      Analysis analysis = input.analyse(value.value());
      reach = reach.or(Reach.of(analysis));
      Optional<String> old = input.schema().find(value.name()).map(Column::name);
      old.ifPresentOrElse(
          name -> replaced.put(name, new Expr.Alias(value.value(), name)), () -> items.add(value));
      Expr hadValue = allPresent(old.map(List::of).orElse(analysis.columns()));
      String column = old.orElse(value.name());
      assignments.add(
          new Assignment(
              column, value.value(), hadValue, Optional.of(column).filter(name -> counted)));
    }
    // GoogleSQL allows no window function in REPLACE.
    if (reach == Reach.WINDOW && !replaced.isEmpty()) {
      items.addAll(
          0,
          input.schema().all().stream()
              .filter(column -> !column.hidden() || replaced.containsKey(column.name()))
              .map(column -> replaced.getOrDefault(column.name(), NamedValues.copy(column.name())))
              .toList());
    } else {
      items.add(
          0, new Expr.Star(null, List.of(), List.copyOf(replaced.values()), List.of(), Spot.NONE));
    }
    return of(input.from(), items, reach).assigning(assignments);
  }

  private static Expr allPresent(List<String> columns) {
    return columns.isEmpty()
        ? Sql.FALSE
        : Sql.and(
            columns.stream().map(name -> Sql.expr("{0} IS NOT NULL", Sql.column(name))).toList());
  }

  /** Also gives each row its place in the scan, for an engine that scans in order. */
  public RowStage numbering() {
    Expr row = Sql.as(Sql.expr("ROW_NUMBER() OVER ()"), Symbol.ROW);
    List<Expr> more = Stream.concat(items.stream(), Stream.of(row)).toList();
    return new RowStage(from, more, assignments, keep, rejections, reach, unmatched, guards);
  }

  RowStage assigning(List<Assignment> values) {
    return new RowStage(from, items, values, keep, rejections, reach, unmatched, guards);
  }

  RowStage keeping(Optional<Expr> rows) {
    return new RowStage(from, items, assignments, rows, rejections, reach, unmatched, guards);
  }

  public RowStage rejecting(List<Rejection> rows) {
    return new RowStage(from, items, assignments, keep, rows, reach, unmatched, guards);
  }

  RowStage unmatched(Optional<Expr> rows) {
    return new RowStage(from, items, assignments, keep, rejections, reach, rows, guards);
  }

  RowStage guarded(Guard guard) {
    Reach wider = reach.or(Reach.OTHER_TABLE);
    return new RowStage(
        from, items, assignments, keep, rejections, wider, unmatched, List.of(guard));
  }

  @Override
  public boolean keepsOrder() {
    return reach == Reach.OWN_ROW;
  }

  @Override
  public boolean hides(String column) {
    return named().noneMatch(item -> item.name().equalsIgnoreCase(column));
  }

  private Stream<Expr.Alias> named() {
    return items.stream()
        .flatMap(
            item ->
                item instanceof Expr.Star star
                    ? star.replace().stream()
                    : Stream.of((Expr.Alias) item));
  }

  /** The items, and with them those of these columns that they would leave behind. */
  public List<Expr> itemsCarrying(List<String> columns) {
    return items.get(0) instanceof Expr.Star
        ? items
        : Stream.concat(items.stream(), columns.stream().filter(this::hides).map(NamedValues::copy))
            .toList();
  }

  @Override
  public Query query(StepInput input) {
    List<String> carried = new ArrayList<>(input.hidden());
    if (input.numbered()) {
      carried.add(Symbol.ROW.name());
    }
    return query(carried);
  }

  /** The rows that go on, with these columns of the input carried along. */
  public Query query(List<String> carried) {
    List<Expr> conditions = new ArrayList<>(keep.stream().toList());
    rejections.forEach(rejection -> conditions.add(opposite(rejection.when())));
    return select(itemsCarrying(carried), conditions.isEmpty() ? null : Sql.and(conditions));
  }

  /** A query of the step's input rows for which a condition of the step holds. */
  public Query select(List<Expr> columns, @Nullable Expr condition) {
    return reach == Reach.WINDOW
        ? Query.Select.of(columns, from, null, List.of()).qualified(condition)
        : Query.Select.of(columns, from, condition, List.of());
  }

  /** The condition that a row must meet, as a person would write it. */
  public static Expr opposite(Expr condition) {
    if (!(condition instanceof Expr.Call not && not.name().equals("$NOT"))) {
      return Sql.expr("NOT {0}", condition);
    }
    return not.arguments().get(0) instanceof Expr.Call test && test.name().equals("$IS_TRUE")
        ? test.arguments().get(0)
        : not.arguments().get(0);
  }
}
