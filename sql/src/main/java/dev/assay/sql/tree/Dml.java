package dev.assay.sql.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that changes the rows of one table. */
public sealed interface Dml extends Command {
  /** The word DEFAULT in place of a value. */
  Expr DEFAULT = new Expr.Call("$DEFAULT", List.of(), Spot.NONE);

  Changed table();

  /** The table that is changed. */
  record Changed(String name, String alias, Spot spot) {}

  /** {@code path} is a column, and then fields within it. */
  record SetItem(List<String> path, Expr value, Spot spot) {}

  /** It has either rows or a query. No columns means all. */
  record Insert(
      Changed table, List<Expr.Name> columns, List<List<Expr>> rows, @Nullable Query query)
      implements Dml {
    @Override
    public List<Query> queries() {
      return query != null
          ? List.of(query)
          : selecting(rows.stream().flatMap(List::stream).toList(), null, null);
    }
  }

  record Update(Changed table, List<SetItem> items, @Nullable From from, Expr where)
      implements Dml {
    @Override
    public List<Query> queries() {
      return selecting(items.stream().map(SetItem::value).toList(), from, where);
    }
  }

  record Delete(Changed table, Expr where) implements Dml {
    @Override
    public List<Query> queries() {
      return selecting(List.of(where), null, null);
    }
  }

  record Truncate(Changed table) implements Dml {}

  record Merge(Changed table, From source, @Nullable String alias, Expr on, List<When> clauses)
      implements Dml {
    @Override
    public List<Query> queries() {
      List<Expr> values = new ArrayList<>();
      for (When clause : clauses) {
        values.add(clause.condition());
        if (clause.action() instanceof UpdateRow update) {
          update.items().forEach(item -> values.add(item.value()));
        } else if (clause.action() instanceof InsertRow insert) {
          values.addAll(insert.values());
        }
      }
      return selecting(values, source, on);
    }
  }

  /** Which rows a WHEN is about. */
  enum Match {
    BOTH,
    SOURCE_ONLY,
    TARGET_ONLY
  }

  record When(Match match, Expr condition, Action action, Spot spot) {}

  /** What follows THEN. */
  sealed interface Action {}

  record UpdateRow(List<SetItem> items) implements Action {}

  record DeleteRow() implements Action {}

  /** No values means ROW. */
  record InsertRow(List<Expr.Name> columns, List<Expr> values) implements Action {}

  private static List<Query> selecting(
      List<Expr> values, @Nullable From from, @Nullable Expr where) {
    return List.of(Query.Select.of(values, from, where, List.of()));
  }
}
