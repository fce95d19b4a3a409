package dev.assay.check.rule;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Builds a view whose columns are typed and compiled only if a query uses them. */
final class LazyColumns {
  private final List<String> names = new ArrayList<>();
  private final BitSet hidden = new BitSet();
  private final List<Supplier<Column>> columns = new ArrayList<>();
  private final List<Supplier<Expr>> values = new ArrayList<>();

  void add(String name, boolean isHidden, Supplier<Column> column, Supplier<Expr> value) {
    hidden.set(names.size(), isHidden);
    names.add(name);
    columns.add(column);
    values.add(value);
  }

  void addHidden(Symbol symbol, Type type, Supplier<Expr> value) {
    add(symbol.name(), true, () -> new Column(symbol.name(), type, true), value);
  }

  /** Passes on a column of the input, or puts another value in its place. */
  void addLike(Schema input, int position, Supplier<Expr> value) {
    add(input.name(position), input.isHidden(position), () -> input.all().get(position), value);
  }

  void addAll(Schema input) {
    IntStream.range(0, input.all().size())
        .forEach(i -> addLike(input, i, () -> Sql.column(input.name(i))));
  }

  Table over(String name, Table input) {
    Schema schema = Schema.lazy(names, hidden::get, i -> columns.get(i).get());
    return new Table(name, schema, Table.View.perColumn(input, names, i -> values.get(i).get()));
  }
}
