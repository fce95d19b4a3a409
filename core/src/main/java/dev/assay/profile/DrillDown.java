package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.profile.count.CountedColumn;
import dev.assay.profile.count.Counter;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.Conditions;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.series.GapReport;
import dev.assay.series.Gaps;
import dev.assay.series.TimeAxis;
import dev.assay.series.Validity;
import dev.assay.series.Volume;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The rows behind each part of a profile, while they are still loaded. */
public final class DrillDown {
  private final Engine engine;
  private final Counter.Result counts;

  DrillDown(Engine engine, Counter.Result counts) {
    this.engine = engine;
    this.counts = counts;
  }

  public Query rowsOf(Finding finding) {
    Table rows =
        finding.kind() == FindingKind.UNREADABLE ? counts.rows().asText() : counts.rows().typed();
    return finding.kind() == FindingKind.DUPLICATE_ROWS
        ? copies(rows, finding)
        : select(rows, finding.where());
  }

  /** A quicker way through rows that this gave with their types, where there is one. */
  public Optional<HeldPages> pagesOf(
      Query rows, Function<HeldChoices, Optional<HeldPages.Known>> choice) {
    return counts
        .rows()
        .held()
        .map(
            held ->
                new HeldPages(
                    engine,
                    counts.rows(),
                    rows,
                    choice.apply(new HeldChoices(engine, counts.rows(), this::counted))));
  }

  /** Whether {@link #rowsOf} gives a finding's rows with their types, and nothing else. */
  public static boolean givesPlainRows(Finding finding) {
    return finding.kind() != FindingKind.UNREADABLE && finding.kind() != FindingKind.DUPLICATE_ROWS;
  }

  /** Each original, followed by its copies, with a first column that says which is which. */
  private static Query copies(Table rows, Finding finding) {
    boolean numbered = rows.schema().has(Symbol.ROW);
    Expr same = Conditions.joined(Sql.columns(finding.columns()));
    Expr place = numbered ? Symbol.ROW.column() : same;
    Expr first = Sql.expr("MIN({0}) OVER (PARTITION BY {1})", place, same);
    Expr turn = Sql.expr("ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1})", same, place);
    Expr mark =
        numbered
            ? Sql.expr("CONCAT('copy of row ', CAST({0} + 1 AS STRING))", first)
            : Sql.literal("copy");
    List<Expr> items = new ArrayList<>(items(rows));
    items.add(
        0,
        Sql.as(Sql.expr("IF({0} = 1, 'original', {1})", turn, mark), rows.schema().unused("copy")));
    return Conditions.over(
        rows,
        Sql.query(
            "SELECT {0} FROM source AS $rows WHERE {1} ORDER BY {2}, {3}",
            items, finding.where(), first, turn));
  }

  public Query rowsMissing(String column) {
    return ofLoaded(counted(column).isMissing());
  }

  /** The rows of one of a column's top values. */
  public Query rowsWithValue(String name, String value) {
    CountedColumn column = counted(name);
    Expr written = Sql.expr("{0} = {1}", column.plan().text(), value);
    // In a typed column 10 and 10.0 are one value. A cell that is no value goes by its text.
    boolean typed =
        !column.type().is(Kind.STRING)
            && (column.reader().isOrdered() || column.type().is(Kind.BOOL));
    return ofLoaded(
        typed && !(column.listed().count(value) > 0 && column.reader().read(value) == null)
            ? Sql.expr(
                "{0} = SAFE_CAST({1} AS {2})",
                column.reader().finite(column.value()), value, wide(column))
            : written);
  }

  public Query rowsWithPattern(String name, String pattern) {
    CountedColumn column = counted(name);
    return ofLoaded(
        Sql.expr(
            "ASSAY.PATTERN({0}) = {1} AND NOT {2}",
            column.plan().text(), pattern, column.isMissing()));
  }

  /** The rows of one bar of a histogram: from a value up to, and without, the next bar's. */
  public Query rowsBetween(String name, String from, Optional<String> to) {
    CountedColumn column = counted(name);
    Expr value = column.reader().finite(column.value());
    return ofLoaded(
        Sql.and(
            List.of(
                Sql.expr("{0} >= CAST({1} AS {2})", value, from, wide(column)),
                to.map(end -> Sql.expr("{0} < CAST({1} AS {2})", value, end, wide(column)))
                    .orElse(Sql.TRUE))));
  }

  /** The rows of each group on each day. */
  public Volume.Result volume(List<String> by) {
    Table table = counts.rows().typed();
    return new Volume(
            engine, TimeAxis.find(counts.rows().source(), table.schema()), by, Volume.Period.DAY)
        .judge(table, (group, day) -> false);
  }

  public GapReport gaps(List<String> by) {
    Table table = counts.rows().typed();
    TypedSource source = counts.rows().source();
    return new Gaps(engine, TimeAxis.find(source, table.schema()), by)
        .find(table, Validity.ofCells(source, table.schema()), Optional.empty());
  }

  private static Type wide(CountedColumn column) {
    return column.reader().type().is(Kind.NUMERIC) ? Type.NUMERIC : column.reader().type();
  }

  private CountedColumn counted(String name) {
    return counts.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new AssayException("The profile has no column " + name + "."));
  }

  private Query ofLoaded(Expr condition) {
    LoadedRows loaded = counts.rows();
    return select(loaded.typed(loaded.where(condition), loaded.plans(), List.of()), Sql.TRUE);
  }

  static Query select(Table rows, Expr condition) {
    List<Expr> order = rows.schema().has(Symbol.ROW) ? List.of(Symbol.ROW.column()) : List.of();
    return Conditions.over(
        rows,
        Sql.query(
            "SELECT {0} FROM source AS $rows WHERE {1} ORDER BY {2}",
            items(rows), condition, order));
  }

  private static List<Expr> items(Table rows) {
    List<Expr> items = new ArrayList<>();
    if (rows.schema().has(Symbol.ROW)) {
      items.add(Sql.as(Sql.expr("{0} + 1", Symbol.ROW.column()), rows.schema().unused("row")));
    }
    items.addAll(Sql.columns(rows.schema().names()));
    return items;
  }
}
