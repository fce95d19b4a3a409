package dev.assay.recipe.execute;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;

/** A pipeline's rows so far: a query in layers, with internal columns beside the user's. */
final class MarkedRows {
  private Table table;
  private int marks;

  MarkedRows(Table table) {
    this.table = table;
  }

  Table table() {
    return table;
  }

  From from() {
    return new From.Bound(table, null);
  }

  boolean has(Symbol mark) {
    return table.schema().has(mark);
  }

  List<String> internal() {
    return table.schema().columns().stream().filter(Column::isInternal).map(Column::name).toList();
  }

  /** Adds a value to a select list, under a name that no other mark has. */
  Symbol mark(Expr value, List<Expr> items) {
    Symbol name = Symbol.of("mark", ++marks);
    items.add(Sql.as(value, name));
    return name;
  }

  void become(Query query) {
    table = Sql.view(table.name(), query);
  }

  /** Adds these items, and removes some marks. */
  void extend(List<Expr> items, List<Symbol> removed) {
    if (!items.isEmpty() || !removed.isEmpty()) {
      List<String> names = removed.stream().map(Symbol::name).toList();
      Expr rest = new Expr.Star(null, names, List.of(), List.of(), Spot.NONE);
      become(Sql.query("SELECT {0}, {1} FROM {2}", rest, items, table));
    }
  }
}
