package dev.assay.sql.bind;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Term;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.LazyList;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Resolves the names and types of a tree as it was written. */
public final class Binder {
  /**
   * An expression as the one column of a query over its table.
   *
   * @param readsRows whether it reads a column outside any aggregate
   */
  public record OverTable(Term term, Plan plan, boolean readsRows) {}

  private Binder() {}

  public static Plan bind(Query query) {
    return columnsOf(new QueryBinder(Context.TOP).bind(query));
  }

  public static Plan bind(Table.View view) {
    return new FromBinder(Context.TOP).view(view);
  }

  public static OverTable bind(Expr expr, Schema schema) {
    Table table =
        new Table(
            "",
            schema,
            new Table.Stored(
                "source",
                LazyList.view(schema.all().size(), i -> GoogleSql.identifier(schema.name(i)))));
    Context context =
        new Context(null, List.of(), Clause.NONE, schema.all().isEmpty() ? null : table, 0);
    Clause rows = new FromBinder(context).table(table, null);
    Term term = new ExprBinder(context, rows.scope()).bind(expr);
    List<Range> own = requireNonNull(rows.input()).ranges();
    return new OverTable(
        term,
        rows.select(Columns.of(List.of(new Columns.Binding("", term)))),
        GroupBinder.ungrouped(term, Set.of(), own::contains) != null);
  }

  /** A query's rows as a table with these columns holds them, matched by position. */
  public static Table assigned(Query query, List<Column> columns, Spot spot) {
    Projection rows = new Projection(bind(query));
    if (rows.values().size() != columns.size()) {
      throw new SqlException(
          spot,
          "The query gives "
              + rows.values().size()
              + " values for "
              + columns.size()
              + " columns.");
    }
    List<Term> values = new ArrayList<>();
    for (Column column : columns) {
      Term value = rows.values().get(values.size());
      values.add(Assigning.to(value, column.type(), "The column " + column.name(), spot));
    }
    return view("rows", query, rows.giving(columns.stream().map(Column::name).toList(), values));
  }

  static Table view(String name, Query query, Plan bound) {
    Table.View view = new Table.View(query);
    return new Table(name, view.bound(Plan.class, () -> bound).schema(), view);
  }

  /** A result of structs has their fields for columns. */
  static Plan columnsOf(Relation relation) {
    Plan plan = relation.plan();
    if (!relation.valueTable() || plan.schema().all().get(0).type().fields().isEmpty()) {
      return plan;
    }
    Projection projection = new Projection(plan);
    Term row = projection.values().get(0);
    Columns fields = Columns.fieldsOf(row);
    return projection.giving(
        fields.schema().names(),
        row instanceof Term.Compose struct ? struct.parts() : fields.values());
  }
}
