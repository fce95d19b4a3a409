package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.profile.finding.Conditions;
import dev.assay.profile.finding.Finding;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.TimeAxis;
import dev.assay.series.Validity;
import dev.assay.series.Volume;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The rows behind each part of a profile, while they are still loaded. */
public final class Explorer {
  private final Engine engine;
  private final Census census;
  private final TypedSource source;
  private final Table table;
  private final Function<String, Expr> isMissing;

  Explorer(
      Engine engine,
      Census census,
      TypedSource source,
      Table table,
      Function<String, Expr> isMissing) {
    this.engine = engine;
    this.census = census;
    this.source = source;
    this.table = table;
    this.isMissing = isMissing;
  }

  public Query rowsOf(Finding finding) {
    return select(table, finding.where());
  }

  public Query rowsMissing(String column) {
    return ofLoaded(isMissing.apply(plan(column).name()));
  }

  public Query rowsWithValue(String column, String value) {
    ColumnPlan plan = plan(column);
    Type type = source.type(column);
    Expr written = Sql.expr("{0} = {1}", plan.text(), value);
    return ofLoaded(
        type.isNumber() || type.isTemporal()
            ? Sql.expr(
                "{0} OR {1} = SAFE_CAST({2} AS {3})", written, value(plan), value, wide(type))
            : written);
  }

  public Query rowsWithPattern(String column, String pattern) {
    return ofLoaded(
        Sql.expr(
            "ASSAY.PATTERN({0}) = {1} AND NOT {2}",
            plan(column).text(), pattern, isMissing.apply(plan(column).name())));
  }

  /** The rows of one bar of a histogram: from a value up to, and without, the next bar's. */
  public Query rowsBetween(String column, String from, Optional<String> to) {
    Expr value = value(plan(column));
    Type type = wide(Sql.analyse(value, census.loaded.schema()).type());
    return ofLoaded(
        Sql.and(
            List.of(
                Sql.expr("{0} >= CAST({1} AS {2})", value, from, type),
                to.map(end -> Sql.expr("{0} < CAST({1} AS {2})", value, end, type))
                    .orElse(Sql.TRUE))));
  }

  /** The rows of each group on each day. */
  public Volume.Result volume(List<String> by) {
    return new Volume(engine, TimeAxis.find(source, table.schema()), by, Volume.Period.DAY)
        .judge(table, (group, day) -> false);
  }

  public GapReport gaps(List<String> by) {
    return new Gaps(engine, TimeAxis.find(source, table.schema()), by)
        .find(table, Validity.ofCells(source, table.schema()), Optional.empty());
  }

  private static Type wide(Type type) {
    return type.is(Kind.NUMERIC) ? Type.NUMERIC : type;
  }

  private Expr value(ColumnPlan plan) {
    return plan.isText() && !plan.keepsText()
        ? source
            .proposal(plan.name())
            .mainSpelling()
            .map(spelling -> spelling.convert(plan.loaded()))
            .orElse(plan.loaded())
        : plan.loaded();
  }

  private ColumnPlan plan(String column) {
    String name = table.schema().require(column, null).name();
    return census.plans.stream().filter(plan -> plan.name().equals(name)).findFirst().orElseThrow();
  }

  private Query ofLoaded(Expr condition) {
    Table chosen =
        Sql.view(
            "chosen",
            Sql.query(
                "SELECT {0} FROM {1} WHERE {2}",
                Sql.columns(census.loaded.schema().all().stream().map(Column::name).toList()),
                census.loaded,
                condition));
    return select(Loader.typed(chosen, census.plans, source), Sql.TRUE);
  }

  private static Query select(Table rows, Expr condition) {
    List<Expr> order =
        rows.schema().find(Engine.ROW).isPresent() ? List.of(Sql.column(Engine.ROW)) : List.of();
    List<Expr> items =
        new ArrayList<>(
            order.stream()
                .map(row -> Sql.as(Sql.expr("{0} + 1", row), rows.schema().unused("row")))
                .toList());
    items.addAll(Sql.columns(rows.schema().names()));
    return Conditions.over(
        rows, Sql.query("SELECT {0} FROM source WHERE {1} ORDER BY {2}", items, condition, order));
  }
}
