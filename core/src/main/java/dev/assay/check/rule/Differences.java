package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.series.GroupLabels;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sums of two tables by key, side by side, and the keys at which they differ. */
final class Differences {
  /**
   * A table, with the keys that it is grouped by what each row adds, and if it should and cannot.
   */
  record Sums(Table table, List<Expr> keys, Expr amount, Expr isUnknown) {}

  private static final int DETAILS = 1000;
  private static final int EXAMPLES = 3;
  private static final List<String> FIGURES =
      List.of("rows", "sum", "with_rows", "with_sum", "difference");

  private final Engine engine;
  private final List<String> keys;
  private final Sums own;
  private final Sums other;
  private final String otherName;

  Differences(Engine engine, List<String> keys, Sums own, Sums other, String otherName) {
    this.engine = engine;
    this.keys = keys;
    this.own = own;
    this.other = other;
    this.otherName = otherName;
  }

  /** One row for each key. A union, unlike a join, lets NULL be a key too. */
  Query query() {
    List<Expr> groups = IntStream.range(0, keys.size()).mapToObj(Differences::key).toList();
    Query both = Sql.unionAll(List.of(side(own, true), side(other, false)));
    return Sql.query(
        """
        SELECT *, $sum - $with_sum AS $difference FROM (
          SELECT {0}, MAX(IF($own, $hash, NULL)) AS $hash,
            COUNTIF($lacks AND $own) AS $unknown, COUNTIF($lacks AND NOT $own) AS $with_unknown,
            COUNTIF($own) AS $rows, IFNULL(SUM(IF($own, $amount, NULL)), 0) AS $sum,
            COUNTIF(NOT $own) AS $with_rows, IFNULL(SUM(IF($own, NULL, $amount)), 0) AS $with_sum
          FROM {1} GROUP BY {0}, $all)""",
        groups, both);
  }

  /** The columns that a decision, or a list of the differences, has. */
  Schema schema() {
    return Sql.schemaOf(Sql.query("SELECT {0} FROM {1}", named(), query()));
  }

  TableTest.Result find(RuleSettings settings, BigDecimal within, boolean isShare) {
    Table sums = engine.materialise(query());
    Row totals =
        engine
            .query(
                Sql.query(
                    "SELECT COUNT(*) AS n, SUM($unknown) AS unknown, SUM($with_unknown) AS with_unknown FROM {0}",
                    sums))
            .single();
    Expr limit = isShare ? Sql.expr("{0} * ABS($with_sum)", within) : Sql.literal(within);
    Query differing =
        Sql.query("SELECT *, {0} FROM {1} WHERE ABS($difference) > {2}", named(), sums, limit);
    List<String> remarks = new ArrayList<>();
    lacking(settings, totals.getLong("unknown"), "").ifPresent(remarks::add);
    lacking(settings, totals.getLong("with_unknown"), " of " + otherName).ifPresent(remarks::add);
    return new TableTest.Result(
        totals.getLong("n"),
        chosen -> faults(Sql.query("SELECT * FROM {0} WHERE {1}", differing, chosen), settings),
        List.of(),
        remarks);
  }

  private static Optional<String> lacking(RuleSettings settings, long rows, String whose) {
    return Optional.of(
            settings.name()
                + " adds nothing for "
                + Figures.count(rows, "row")
                + whose
                + " without an amount.")
        .filter(unused -> rows > 0);
  }

  private Faults faults(Query chosen, RuleSettings settings) {
    List<Expr> order = new ArrayList<>(List.of(Sql.descending(Sql.expr("ABS($difference)"))));
    IntStream.range(0, keys.size()).mapToObj(Differences::key).forEach(order::add);
    Rows largest =
        engine.query(
            Sql.query(
                "SELECT *, COUNT(*) OVER () AS $count, SUM(ABS($difference)) OVER () AS $gross FROM {0} ORDER BY {1} LIMIT {2}",
                chosen, order, DETAILS));
    if (largest.isEmpty()) {
      return Faults.NONE;
    }
    Count count = new Count(largest.get(0).getLong(Symbol.of("count")), Count.Unit.KEY);
    BigDecimal gross = decimal(largest.get(0), "gross");
    Expr rows =
        Sql.expr(
            "{0} AND {1} IN (SELECT $hash FROM {2} WHERE $hash IS NOT NULL)",
            settings.applies(), hash(own), chosen);
    return new Faults(
        count,
        Text.format(
            "{} from {} by {}{}",
            keys.isEmpty()
                ? "The total differs"
                : Figures.count(count.number(), "key differs", "keys differ"),
            otherName,
            Figures.money(gross),
            count.number() == 1 ? "" : " in all"),
        largest.stream().map(this::detail).toList(),
        Sql.query("SELECT {0} FROM {1} ORDER BY {2}", Sql.columns(names()), chosen, order),
        Optional.of(rows),
        largest.stream().limit(EXAMPLES).map(this::example).toList(),
        Optional.of(gross));
  }

  private Query side(Sums sums, boolean isOwn) {
    List<Expr> items = new ArrayList<>();
    sums.keys().forEach(key -> items.add(Sql.as(key, Symbol.of("key", items.size()))));
    return Sql.query(
        "SELECT {0}, 0 AS $all, {1} AS $own, {2} AS $hash, {3} AS $amount, {4} AS $lacks FROM {5}",
        items,
        isOwn,
        isOwn ? hash(sums) : Sql.nullOf(Type.INT64),
        sums.amount(),
        sums.isUnknown(),
        sums.table());
  }

  private static Expr hash(Sums sums) {
    return sums.keys().isEmpty() ? Sql.literal(0) : CheckedTable.hash(sums.keys());
  }

  private static Expr key(int position) {
    return Symbol.of("key", position).column();
  }

  /** The keys, then the figures, each under a name that no key has. */
  private List<String> names() {
    Schema taken = new Schema(keys.stream().map(key -> new Column(key, Type.STRING)).toList());
    return Stream.concat(keys.stream(), FIGURES.stream().map(taken::unused)).toList();
  }

  private List<Expr> named() {
    List<String> names = names();
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                Sql.as(
                    i < keys.size() ? key(i) : Symbol.of(FIGURES.get(i - keys.size())).column(),
                    names.get(i)))
        .toList();
  }

  private GroupLabels group(Row row) {
    List<@Nullable String> values = new ArrayList<>();
    keys.forEach(key -> values.add(row.getString(key)));
    return new GroupLabels(keys, values);
  }

  private Json detail(Row row) {
    return Json.object()
        .put("group", group(row).json())
        .put("rows", row.getLong(Symbol.of("rows")))
        .put("sum", Measure.text(decimal(row, "sum")))
        .put("with_rows", row.getLong(Symbol.of("with_rows")))
        .put("with_sum", Measure.text(decimal(row, "with_sum")))
        .put("difference", Measure.text(decimal(row, "difference")));
  }

  private Text example(Row row) {
    return Text.format(
        "{} ({} against {})",
        group(row).describe(),
        sumOf(row, "rows", "sum"),
        sumOf(row, "with_rows", "with_sum"));
  }

  private static String sumOf(Row row, String rows, String sum) {
    return row.getLong(Symbol.of(rows)) == 0 ? "no row" : Figures.money(decimal(row, sum));
  }

  private static BigDecimal decimal(Row row, String figure) {
    return Measure.decimal(row.get(Symbol.of(figure)));
  }
}
