package dev.assay.sql.compile;

import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.analysis.Analysis;
import dev.assay.sql.analysis.Lineage;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.tree.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Translates and analyses. */
public final class Compiler {
  static final Read CLOCK = new Read("$", "clock");
  static final Read CHANCE = new Read("$", "chance");

  private Compiler() {}

  static Set<Read> columns(Set<Read> reads) {
    Set<Read> columns = new LinkedHashSet<>(reads);
    columns.removeAll(Set.of(CLOCK, CHANCE));
    return columns;
  }

  private static Lineage lineage(Set<Read> reads, boolean aggregated) {
    return new Lineage(
        columns(reads),
        Set.of(),
        reads.contains(CHANCE)
            ? Volatility.CHANCE
            : reads.contains(CLOCK) ? Volatility.CLOCK : Volatility.STABLE,
        aggregated);
  }

  public static QueryAnalysis analyse(Query query) {
    Context context = Context.of(Dialect.BIGQUERY);
    List<Lineage> columns =
        new QueryTranslator(context)
            .translate(query).outputs().stream()
                .map(output -> lineage(output.value().reads(), output.value().aggregates()))
                .toList();
    Compiled compiled = of(query, Dialect.BIGQUERY);
    return new QueryAnalysis(
        compiled.schema(),
        columns,
        lineage(context.shared().reads, columns.stream().anyMatch(Lineage::aggregated)),
        compiled.reads(),
        Set.of());
  }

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
        columns(context.shared().reads));
  }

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
        typed.type(),
        columns,
        List.of(),
        typed.aggregates(),
        typed.windows(),
        !Trees.find(expr, Expr.Subquery.class).isEmpty(),
        typed.ungrouped() != null,
        lineage(typed.reads(), false).volatility());
  }
}
