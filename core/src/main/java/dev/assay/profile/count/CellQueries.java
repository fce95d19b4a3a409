package dev.assay.profile.count;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.CellReader;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.PatternGroup;
import dev.assay.profile.measure.SortedValues;
import dev.assay.profile.measure.Summariser;
import dev.assay.profile.measure.Summary;
import dev.assay.profile.measure.TextMeasurement;
import dev.assay.profile.measure.TextStatistics;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Asks the engine about a column's cells, in the way that its plan says. */
final class CellQueries {
  private static final int MOST_SEPARATE = 40;
  private static final int MOST_TOGETHER = 64;
  private static final long FEWEST_ROWS_SEPARATE = 50_000;

  /** The statistics of a column of many texts, and its missing cells. */
  record Texts(QueryBatch.Listing missing, Supplier<TextStatistics> statistics) {}

  private final Engine engine;
  private final LoadedRows rows;
  private final QueryBatch batch;
  private Optional<SharedShuffle> shared = Optional.empty();

  CellQueries(Engine engine, LoadedRows rows, QueryBatch batch) {
    this.engine = engine;
    this.rows = rows;
    this.batch = batch;
  }

  /**
   * Where each grouping is a shuffle of its own, groups now by all that will be asked of these
   * columns. Listed columns alone share one anyway.
   */
  void shareOneShuffle(List<ColumnPlan> plans, List<List<String>> samples) {
    if (engine.can(Capability.CHEAP_GROUPINGS)
        || plans.stream().allMatch(plan -> plan.way() == ColumnPlan.Way.LISTED)) {
      return;
    }
    Map<Expr, Type> keys = new LinkedHashMap<>();
    for (ColumnPlan plan : plans) {
      if (plan.way() == ColumnPlan.Way.VALUES) {
        keys.put(value(plan), plan.reader().type());
        oddCell(plan).ifPresent(cell -> keys.put(cell, Type.STRING));
        if (plan.keepsText()) {
          keys.put(shape(plan, samples.get(plan.index())), Type.STRING);
        }
      } else {
        keys.put(plan.text(), Type.STRING);
      }
    }
    shared = Optional.of(new SharedShuffle(engine, rows.table(), keys));
  }

  /** Every cell of each of these columns. */
  Map<ColumnPlan, QueryBatch.Listing> allCells(List<ColumnPlan> plans) {
    Map<ColumnPlan, QueryBatch.Listing> listings = new LinkedHashMap<>();
    plans.forEach(plan -> listings.put(plan, batch.newListing()));
    if (!plans.isEmpty() && plans.stream().allMatch(plan -> shuffled(plan.text()).isPresent())) {
      Map<Expr, QueryBatch.Listing> byText = new LinkedHashMap<>();
      listings.forEach((plan, listing) -> byText.put(plan.text(), listing));
      batch.add(shared.orElseThrow().filling(byText));
      return listings;
    }
    List<Map.Entry<ColumnPlan, QueryBatch.Listing>> all = List.copyOf(listings.entrySet());
    boolean cheap = engine.can(Capability.CHEAP_QUERIES);
    boolean separate = cheap && rows.count() > FEWEST_ROWS_SEPARATE && all.size() <= MOST_SEPARATE;
    // A short table gets one thread, so a wide one is counted in parts, two at a time.
    int part = cheap ? MOST_TOGETHER : all.size();
    for (int from = 0; from < all.size(); from += part) {
      List<Map.Entry<ColumnPlan, QueryBatch.Listing>> some =
          all.subList(from, Math.min(all.size(), from + part));
      batch.add(
          separate
              ? Sql.unionAll(
                  some.stream()
                      .map(each -> each.getValue().filledBy(grouped(each.getKey())))
                      .toList())
              : unpivoted(some));
    }
    return listings;
  }

  /** The cells of a column of many values that are not values. */
  QueryBatch.Listing oddCells(ColumnPlan plan) {
    return oddCell(plan).map(this::count).orElseGet(batch::newListing);
  }

  /** The text of a cell that is no value, if the column can have one. */
  private static Optional<Expr> oddCell(ColumnPlan plan) {
    return plan.keepsText() || plan.reader().type().is(Kind.FLOAT64)
        ? Optional.of(
            Sql.expr(
                "IF({0} IS NULL, {1}, NULL)",
                value(plan), plan.keepsText() ? plan.kept() : plan.text()))
        : Optional.empty();
  }

  /** A column of many texts, each analysed once however often it occurs. */
  Texts texts(ColumnPlan plan, UnaryOperator<Expr> isMissing, List<String> sample) {
    QueryBatch.Listing missing = batch.newListing();
    List<Query> parts = new ArrayList<>();
    parts.add(missing.filledBy(Sql.query("SELECT value AS text, n FROM counted WHERE missing")));
    Supplier<TextStatistics> statistics =
        TextStatistics.ask(
            new TextMeasurement.Taker() {
              @Override
              public <R> Supplier<R> ask(TextMeasurement<R> measurement) {
                QueryBatch.Listing listing = batch.newListing();
                parts.add(
                    listing.filledBy(
                        Sql.query(
                            "WITH cells AS (SELECT value, size, n FROM counted WHERE NOT missing) SELECT * FROM {0}",
                            measurement.list().get())));
                return () -> measurement.decode().apply(listing.get());
              }
            },
            sample);
    batch.add(
        Sql.query(
            """
            WITH counted AS (
              SELECT value, n, LENGTH(value) AS size, {1} AS missing
              FROM {0})
            SELECT * FROM {2}""",
            countsOf(plan.text()), isMissing.apply(Sql.column("value")), Sql.unionAll(parts)));
    return new Texts(missing, statistics);
  }

  /**
   * A column of many numbers or times. Once the batch has run, the result asks for the second
   * round.
   *
   * @param byText whether the column is text, in which 10 and 10.0 are two values
   */
  Supplier<Supplier<ValueStatistics>> values(ColumnPlan plan, boolean byText, List<String> sample) {
    Summariser summariser = new Summariser(plan.reader(), batch.taker(plan));
    QueryBatch.Listing surplus = batch.newListing();
    QueryBatch.Listing top = batch.newListing();
    batch.add(
        Sql.query(
            "WITH repeated AS (SELECT * FROM {0} WHERE n > 1) SELECT * FROM {1}",
            countsOf(
                byText
                    ? Sql.expr("IF({0} IS NULL, NULL, {1})", value(plan), plan.written())
                    : value(plan)),
            Sql.unionAll(
                List.of(
                    surplus.filledBy(Sql.query("SELECT '' AS text, SUM(n - 1) AS n FROM repeated")),
                    top.filledBy(
                        Sql.query(
                            "SELECT CAST(value AS STRING) AS text, n FROM (SELECT * FROM repeated ORDER BY n DESC, value LIMIT {0})",
                            ValueStatistics.TOP))))));
    QueryBatch.Listing shapes = shapes(plan, sample);
    return () -> {
      Optional<Supplier<Summary>> asked = summariser.askSecondRound();
      return () -> {
        Optional<Summary> summary = asked.map(Supplier::get);
        long count = summary.map(Summary::rows).orElse(0L);
        return new ValueStatistics(
            count,
            count - surplus.get().total(),
            byText
                ? Counted.top(top.get(), ValueStatistics.TOP)
                : inOrderOfValue(top.get(), plan.reader()),
            shapes.get().by(dev.assay.sql.runtime.Texts::pattern),
            summary);
      };
    };
  }

  private static List<Counted> inOrderOfValue(ValueCounts top, CellReader reader) {
    return top.values().stream()
        .sorted(
            Comparator.comparingLong((String text) -> -top.count(text))
                .thenComparing(reader::parse, SortedValues::compare))
        .map(text -> new Counted(Values.shown(reader.parse(text)), top.count(text)))
        .toList();
  }

  /** The rows of each pattern among a column's values, under the pattern or a cell that has it. */
  private QueryBatch.Listing shapes(ColumnPlan plan, List<String> sample) {
    if (!plan.keepsText()) {
      return batch.newListing();
    }
    Expr value = value(plan);
    QueryBatch.Listing shapes = count(shape(plan, sample));
    if (engine.can(Capability.PLAIN_NUMBER_TEXT)) {
      // What prints back the same has a pattern that follows from its length and sign.
      batch.add(
          shapes.filledBy(
              Sql.query(
                  "SELECT ASSAY.TRUSTED_TEXT(ANY_VALUE({0})) AS text, COUNT(*) AS n FROM {1} WHERE {2} IS NULL AND {0} IS NOT NULL GROUP BY {3}",
                  value,
                  rows.table(),
                  plan.kept(),
                  Sql.expr(
                      plan.reader().type().isNumber()
                          ? "LENGTH(ASSAY.TRUSTED_TEXT({0})) * IF({0} < 0, -1, 1)"
                          : "{0} IS NULL",
                      value))));
    }
    return shapes;
  }

  /** The pattern of a value's text, where that was kept. */
  private static Expr shape(ColumnPlan plan, List<String> sample) {
    return Sql.expr(
        "IF({0} IS NULL OR {1} IS NULL, NULL, {2})",
        plan.kept(), value(plan), PatternGroup.pattern(plan.kept(), sample));
  }

  private QueryBatch.Listing count(Expr text) {
    return batch.list(Sql.query("SELECT value AS text, n FROM {0}", countsOf(text)));
  }

  /** A query of (value, n), without NULL. A number or time that occurs once may be left out. */
  private Query countsOf(Expr key) {
    return shuffled(key)
        .map(shuffle -> shuffle.countsOf(key))
        .orElseGet(
            () ->
                Sql.query(
                    "SELECT * FROM (SELECT {0} AS value, COUNT(*) AS n FROM {1} GROUP BY 1) WHERE value IS NOT NULL",
                    key, rows.table()));
  }

  private Optional<SharedShuffle> shuffled(Expr key) {
    return shared.filter(shuffle -> shuffle.has(key));
  }

  /** Groups before it spells, so that each value is spelled once. */
  private Query grouped(ColumnPlan plan) {
    List<Expr> keys = plan.identity();
    return plan.stored().type().isOrderable()
        ? Sql.query(
            "SELECT {0} AS text, n FROM (SELECT {1}, COUNT(*) AS n FROM {2} GROUP BY {1})",
            plan.text(), keys, rows.table())
        : Sql.query(
            "SELECT {0} AS text, COUNT(*) AS n FROM {1} GROUP BY 1", plan.text(), rows.table());
  }

  private Query unpivoted(List<Map.Entry<ColumnPlan, QueryBatch.Listing>> columns) {
    return Sql.query(
        "SELECT list, text, COUNT(*) AS n FROM (SELECT {0} FROM {1}) UNPIVOT(text FOR list IN ({2})) GROUP BY list, text",
        columns.stream()
            .map(each -> Sql.as(each.getKey().text(), each.getKey().loadedName()))
            .toList(),
        rows.table(),
        columns.stream()
            .map(
                each ->
                    new From.Group(
                        List.of(each.getKey().loadedName()), Sql.literal(each.getValue().id)))
            .toList());
  }

  private static Expr value(ColumnPlan plan) {
    return plan.reader().finite(plan.loaded());
  }
}
