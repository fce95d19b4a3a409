package dev.assay.sql.compile;

import dev.assay.sql.function.Dialect;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * A query in an engine's SQL.
 *
 * @param schema the result's columns, each with a name of its own
 * @param reads the columns of tables that the result depends on
 */
public record Compiled(String text, Schema schema, Set<Read> reads) {
  public static Compiled of(Query query, Dialect dialect) {
    Context context = Context.of(dialect);
    Relation relation = new QueryTranslator(context).translate(query);
    List<Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    int unnamed = 0;
    for (Relation.Output output : relation.outputs()) {
      String wanted = output.name().isEmpty() ? "f" + unnamed++ + "_" : output.name();
      String name = wanted;
      for (int copy = 1; !taken.add(Schema.key(name)); copy++) {
        name = wanted + "_" + copy;
      }
      columns.add(new Column(name, context.needed(output.value()).type()));
    }
    return new Compiled(
        dialect == Dialect.BIGQUERY ? Printer.forBigQuery().query(query) : relation.text(),
        new Schema(columns),
        context.shared().reads);
  }

  /** The type of an expression over one table. */
  public record Analysis(
      Type type, List<String> columns, boolean aggregates, boolean windows, boolean readsRows) {}

  public static Analysis analyse(Expr expr, Schema schema) {
    Table table = Table.stored("", schema, "source", Dialect.BIGQUERY);
    Context bare = Context.of(Dialect.BIGQUERY);
    // A subquery calls the table source.
    Context context =
        schema.columns().isEmpty()
            ? bare
            : bare.with(
                new Context.Cte(
                    "source",
                    "source",
                    new QueryTranslator(bare)
                        .translate(
                            Query.Select.of(
                                List.of(Expr.Star.ALL),
                                new From.Bound(table, null),
                                null,
                                List.of())),
                    new AtomicInteger()));
    Typed typed =
        new ExprTranslator(
                context,
                new FromTranslator(context)
                    .translate(new From.Bound(table, null), Scope.EMPTY)
                    .scope())
            .translate(expr);
    List<String> columns =
        Stream.concat(typed.reads().stream(), context.shared().reads.stream())
            .filter(read -> read.table().isEmpty())
            .map(Read::column)
            .distinct()
            .toList();
    return new Analysis(
        typed.type(), columns, typed.aggregates(), typed.windows(), typed.ungrouped() != null);
  }
}
