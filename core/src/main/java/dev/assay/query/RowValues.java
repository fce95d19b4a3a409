package dev.assay.query;

import dev.assay.connector.Retyping;
import dev.assay.sql.Sql;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Dml;
import dev.assay.sql.tree.Dml.SetItem;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Whole rows of a table, from the values that INSERT and SET give for some of its columns. */
final class RowValues {
  private final List<ColumnDefinition> columns;
  private final Dml.Changed table;

  RowValues(List<ColumnDefinition> columns, Dml.Changed table) {
    this.columns = columns;
    this.table = table;
  }

  static Expr defaultOf(ColumnDefinition column) {
    Fragment text = column.defaultValue();
    return assigned(
        text == null ? Sql.literal(null) : new Parser(text, Catalog.EMPTY).expr(), column);
  }

  /** A query with these columns and no rows. */
  static Query none(List<ColumnDefinition> columns) {
    return Sql.query(
        "SELECT {0} LIMIT 0",
        columns.stream().map(own -> Sql.as(assigned(Sql.literal(null), own), own.name())).toList());
  }

  /** BigQuery stores a NULL array as an empty one, to which a later statement can append. */
  static Expr stored(Expr value, Type type) {
    if (type.is(Type.Kind.ARRAY)) {
      return Sql.expr("IFNULL({0}, [])", value);
    }
    return holdsArray(type)
        ? Sql.expr(
            "IF({0} IS NULL, NULL, {1})",
            value,
            Retyping.struct(
                type, i -> stored(Retyping.field(value, i), type.fields().get(i).type())))
        : value;
  }

  /** The same for each column of a query. */
  static Query stored(Query query) {
    Table rows = Sql.view("rows", query);
    List<Column> columns = rows.schema().columns();
    return columns.stream().noneMatch(column -> holdsArray(column.type()))
        ? query
        : Sql.query(
            "SELECT {0} FROM {1}",
            columns.stream()
                .map(own -> Sql.as(stored(Sql.column(own.name()), own.type()), own.name()))
                .toList(),
            rows);
  }

  private static boolean holdsArray(Type type) {
    return type.is(Type.Kind.ARRAY)
        || type.fields().stream().anyMatch(field -> holdsArray(field.type()));
  }

  private static Expr assigned(Expr value, ColumnDefinition column) {
    return value.equals(Dml.DEFAULT)
        ? defaultOf(column)
        : Sql.assigned(value, column.type(), "The column " + column.name());
  }

  /** One array holds the rows, since a union of thousands of queries is slow to plan. */
  Query ofValues(List<Expr.Name> names, List<List<Expr>> rows) {
    List<Expr> structs = new ArrayList<>();
    for (List<Expr> row : rows) {
      List<Expr> values = ofRow(names, row);
      structs.add(
          new Expr.StructOf(
              IntStream.range(0, values.size())
                  .mapToObj(i -> Sql.as(values.get(i), "c" + i))
                  .toList(),
              null,
              Spot.NONE));
    }
    return Sql.query(
        "SELECT {0} FROM UNNEST({1})",
        IntStream.range(0, columns.size())
            .mapToObj(i -> Sql.as(Sql.column("c" + i), columns.get(i).name()))
            .toList(),
        new Expr.ArrayOf(structs, null, table.spot()));
  }

  Query ofQuery(List<Expr.Name> names, Query query) {
    List<ColumnDefinition> given = named(names);
    Table rows = Sql.assigned(query, asColumns(given), table.spot());
    return Sql.query("SELECT {0} FROM {1}", ofRow(names, Sql.columns(rows.schema().names())), rows);
  }

  static List<Column> asColumns(List<ColumnDefinition> declared) {
    return declared.stream().map(own -> new Column(own.name(), own.type())).toList();
  }

  /** A named value for each column: the one that is given, or its default. */
  List<Expr> ofRow(List<Expr.Name> names, List<Expr> values) {
    List<ColumnDefinition> given = named(names);
    if (values.size() != given.size()) {
      throw new SqlException(
          values.get(0).spot().place() == null ? table.spot() : values.get(0).spot(),
          "There are " + values.size() + " values for " + given.size() + " columns.");
    }
    List<Expr> row = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      int position = names.isEmpty() ? row.size() : given.indexOf(column);
      row.add(
          Sql.as(
              assigned(position < 0 ? Dml.DEFAULT : values.get(position), column), column.name()));
    }
    return row;
  }

  private List<ColumnDefinition> named(List<Expr.Name> names) {
    List<ColumnDefinition> found = new ArrayList<>();
    for (Expr.Name name : names) {
      ColumnDefinition column = find(columns, name.name(), table.name(), name.spot());
      if (found.contains(column)) {
        throw new SqlException(name.spot(), "The column " + name.name() + " is named twice.");
      }
      found.add(column);
    }
    return names.isEmpty() ? columns : found;
  }

  static ColumnDefinition find(List<ColumnDefinition> all, String name, String holder, Spot spot) {
    return all.stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new SqlException(
                    spot,
                    holder
                        + " has no column "
                        + name
                        + "."
                        + Schema.hint(name, all.stream().map(ColumnDefinition::name).toList())));
  }

  /** A named value for each column of a row that is updated. */
  List<Expr> afterSet(List<SetItem> written) {
    List<SetItem> items = written.stream().map(this::withoutAlias).toList();
    items.forEach(item -> find(columns, item.path().get(0), table.name(), item.spot()));
    return columns.stream()
        .map(own -> Sql.as(after(Sql.column(table.alias(), own.name()), own, items), own.name()))
        .toList();
  }

  private SetItem withoutAlias(SetItem item) {
    return item.path().size() > 1 && item.path().get(0).equalsIgnoreCase(table.alias())
        ? inside(item)
        : item;
  }

  private static SetItem inside(SetItem item) {
    return new SetItem(item.path().subList(1, item.path().size()), item.value(), item.spot());
  }

  /** A column or field, after those of the items whose paths start with its name. */
  private static Expr after(Expr before, ColumnDefinition column, List<SetItem> all) {
    List<SetItem> own =
        all.stream().filter(item -> item.path().get(0).equalsIgnoreCase(column.name())).toList();
    if (own.isEmpty()) {
      return before;
    } else if (own.stream().anyMatch(item -> item.path().size() == 1)) {
      if (own.size() > 1) {
        throw new SqlException(own.get(1).spot(), "SET gives " + column.name() + " two values.");
      }
      return assigned(own.get(0).value(), column);
    } else if (!column.type().is(Type.Kind.STRUCT)) {
      throw new SqlException(
          own.get(0).spot(), column.name() + " is " + column.type() + ", so SET it as a whole.");
    }
    List<SetItem> fields = own.stream().map(RowValues::inside).toList();
    fields.forEach(item -> find(column.parts(), item.path().get(0), column.name(), item.spot()));
    return Sql.expr(
        "IF({0} IS NULL, ERROR({1}), {2})",
        before,
        "SET cannot change a field of " + column.name() + " where that is NULL. Set all of it.",
        Retyping.struct(
            column.type(), i -> after(Retyping.field(before, i), column.parts().get(i), fields)));
  }
}
