package dev.assay.connector;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Expressions that change a value's parts, however deeply they are nested. */
public final class Retyping {
  private Retyping() {}

  /** A CAST that also reaches the elements of arrays. */
  public static Expr of(Expr value, Type from, Type to) {
    if (areAlike(from, to)) {
      return value;
    } else if (from.is(Kind.ARRAY) && to.is(Kind.ARRAY)) {
      return eachElement(value, element -> of(element, from.element(), to.element()));
    } else if (from.is(Kind.STRUCT) && from.fields().size() == to.fields().size()) {
      return eachField(
          value,
          to,
          i -> of(field(value, i), from.fields().get(i).type(), to.fields().get(i).type()));
    }
    return Sql.expr("CAST({0} AS {1})", value, to);
  }

  /** Whether two types differ only in their digits. Unlike GoogleSQL, it minds fields' names. */
  static boolean areAlike(Type one, Type other) {
    return ColumnDefinition.of("", one).type().equals(ColumnDefinition.of("", other).type());
  }

  public static Expr field(Expr struct, int position) {
    return Sql.expr("{0}[OFFSET({1})]", struct, position);
  }

  /** A struct with the names of this type and these values, or NULL where the struct is. */
  static Expr eachField(Expr struct, Type type, IntFunction<Expr> value) {
    return Sql.expr("IF({0} IS NULL, NULL, {1})", struct, struct(type, value));
  }

  public static Expr struct(Type type, IntFunction<Expr> value) {
    return new Expr.StructOf(
        IntStream.range(0, type.fields().size())
            .mapToObj(i -> Sql.as(value.apply(i), type.fields().get(i).name()))
            .toList(),
        null,
        Spot.NONE);
  }

  static Expr eachElement(Expr array, UnaryOperator<Expr> change) {
    return Sql.expr(
        "IF({0} IS NULL, NULL, ARRAY(SELECT {1} FROM UNNEST({0}) AS $element WITH OFFSET AS $place ORDER BY $place))",
        array, change.apply(Sql.expr("$element")));
  }

  /** A table's rows, with other values for the columns that these are named after. */
  static Query replacing(Table table, List<Expr> named) {
    Expr star =
        new Expr.Star(
            null,
            List.of(),
            named.stream().map(Expr.Alias.class::cast).toList(),
            List.of(),
            Spot.NONE);
    return Query.Select.of(List.of(star), new From.Bound(table, null), null, List.of());
  }

  /** Rows as Parquet can hold them exactly. It keeps an INTERVAL only to the millisecond. */
  public static Query storable(Query rows) {
    Table view = Sql.view("rows", rows);
    List<Expr> changed = new ArrayList<>();
    for (Column column : view.schema().columns()) {
      Type stored = inFile(column.type());
      if (!stored.sameAs(column.type())) {
        changed.add(Sql.as(of(Sql.column(column.name()), column.type(), stored), column.name()));
      }
    }
    return changed.isEmpty() ? rows : replacing(view, changed);
  }

  private static Type inFile(Type type) {
    return type.withLeaves(leaf -> leaf.is(Kind.INTERVAL) ? Type.STRING : leaf);
  }
}
