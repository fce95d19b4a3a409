package dev.assay.profile.count;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Capability;
import dev.assay.engine.PackedType;
import dev.assay.job.Job;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.CellReader;
import dev.assay.profile.measure.PackedValues;
import dev.assay.profile.measure.TextStatistics;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.source.type.ColumnTyping;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.Spelling;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Counts with SQL: loads the rows into the engine, and settles each column's type on all of them.
 */
public final class EngineCounter implements Counter {

  private static final int MOST_LOADS = 3;
  private static final int MOST_ROWS_SORTED = 4_000_000;

  private final Job job;
  private final BiPredicate<List<String>, Long> seemsMany;

  public EngineCounter(Job job) {
    this(job, ColumnPlan::seemsMany);
  }

  /** Guesses in another way, from a column's sample and the table's rows, if it has many values. */
  public EngineCounter(Job job, BiPredicate<List<String>, Long> seemsMany) {
    this.job = job;
    this.seemsMany = seemsMany;
  }

  @Override
  public Result count(Request request) {
    for (int loads = 1; ; loads++) {
      Load load = new Load(request, loads >= MOST_LOADS);
      if (load.settlesTypes()) {
        return load.measure();
      }
      job.engine().drop(load.rows.table());
    }
  }

  /** The first character rules out most cells. To trim the end too, Spark walks the whole text. */
  private static Expr isMissing(ColumnTyping typing, Expr cell) {
    List<Long> starts =
        Stream.concat(Stream.of(""), typing.nullText().stream())
            .map(text -> (long) text.codePoints().findFirst().orElse(0))
            .distinct()
            .toList();
    return Sql.expr(
        "IF(UNICODE(LTRIM({0})) NOT IN ({1}), FALSE, {2})", cell, starts, typing.isMissing(cell));
  }

  /** One load under one plan. It fails if cells that the plan left aside turn out to be values. */
  private final class Load {
    final LoadedRows rows;
    private final TypedSource source;
    private final boolean allRows;
    private final List<ColumnPlan> counted;
    private final List<List<String>> samples = new ArrayList<>();
    private final QueryBatch batch;
    private final CellQueries queries;
    private final Map<ColumnPlan, QueryBatch.Listing> listed = new HashMap<>();
    private final Map<ColumnPlan, Supplier<TextStatistics>> texts = new HashMap<>();

    Load(Request request, boolean listAll) {
      source = request.source();
      allRows = request.rows().equals(source.source().table());
      List<ColumnPlan> plans = new ArrayList<>();
      for (Column column : request.columns()) {
        List<String> sample =
            plans.size() < request.counted() ? request.sampled(column) : List.of();
        samples.add(sample);
        plans.add(
            listAll || sample.isEmpty() || !seemsMany.test(sample, request.expectedRows())
                ? ColumnPlan.listed(plans.size(), column)
                : ColumnPlan.measured(plans.size(), column, proposedSpelling(column)));
      }
      counted = plans.subList(0, request.counted());
      rows = LoadedRows.load(job, source, request.rows(), plans);
      batch = new QueryBatch(job.engine(), rows);
      queries = new CellQueries(job.engine(), rows, batch);
    }

    private Optional<Spelling> proposedSpelling(Column column) {
      return column.type().is(Kind.STRING)
          ? CountedColumn.mainSpelling(source, column.name(), source.typing(column.name()))
          : Optional.empty();
    }

    /** Lists the cells that could change a type, and says whether the plan still holds. */
    boolean settlesTypes() {
      queries.shareOneShuffle(counted, samples);
      for (ColumnPlan plan : planned(ColumnPlan.Way.TEXT)) {
        CellQueries.Texts asked =
            queries.texts(
                plan,
                cell -> plan.isText() ? isMissing(source.proposal(plan.name()), cell) : Sql.FALSE,
                samples.get(plan.index()));
        listed.put(plan, asked.missing());
        texts.put(plan, asked.statistics());
      }
      listed.putAll(queries.allCells(planned(ColumnPlan.Way.LISTED)));
      planned(ColumnPlan.Way.VALUES).forEach(plan -> listed.put(plan, queries.oddCells(plan)));
      batch.run();
      planned(ColumnPlan.Way.LISTED).stream()
          .filter(plan -> allRows && plan.isText())
          .forEach(plan -> source.offer(plan.name(), cells(plan).values(), cells(plan)::count));
      counted.stream()
          .filter(ColumnPlan::isText)
          .forEach(
              plan ->
                  TypeLessons.teach(source, plan, cells(plan), samples.get(plan.index()), allRows));
      return counted.stream()
          .filter(ColumnPlan::keepsText)
          .allMatch(plan -> TypeLessons.keepsItsSpelling(source, plan, cells(plan)));
    }

    Result measure() {
      counted.forEach(plan -> source.confirm(plan.name()));
      Map<ColumnPlan, Supplier<Supplier<ValueStatistics>>> firstRound = new LinkedHashMap<>();
      Map<ColumnPlan, Supplier<ValueStatistics>> values = sortedInJava();
      for (ColumnPlan plan : planned(ColumnPlan.Way.VALUES)) {
        if (!values.containsKey(plan)) {
          boolean byText = source.type(plan.name()).is(Kind.STRING);
          firstRound.put(plan, queries.values(plan, byText, samples.get(plan.index())));
        }
      }
      batch.run();
      firstRound.forEach((plan, asked) -> values.put(plan, asked.get()));
      batch.run();
      List<CountedColumn> columns = new ArrayList<>();
      for (ColumnPlan plan : counted) {
        CountedColumn column = CountedColumn.listed(source, plan, cells(plan));
        columns.add(
            switch (plan.way()) {
              case LISTED -> column;
              case VALUES -> column.with(requireNonNull(values.get(plan)).get());
              case TEXT -> column.with(requireNonNull(texts.get(plan)).get());
            });
      }
      listWhatProvedFew(columns);
      boolean estimated =
          !job.engine().can(Capability.EXACT_QUANTILES)
              && columns.stream().anyMatch(column -> column.values().isPresent());
      return new Result(rows, columns, estimated);
    }

    /** One sort gives every statistic of a stored number or time, for less than any one query. */
    private Map<ColumnPlan, Supplier<ValueStatistics>> sortedInJava() {
      Map<ColumnPlan, Supplier<ValueStatistics>> values = new ConcurrentHashMap<>();
      boolean hasRoom = job.engines().memory().isEmpty() && rows.count() <= MOST_ROWS_SORTED;
      if (hasRoom && job.engines().isEmbedded()) {
        for (ColumnPlan plan : planned(ColumnPlan.Way.VALUES)) {
          if (!plan.isText()) {
            batch.addWork(() -> sorted(plan).ifPresent(found -> values.put(plan, () -> found)));
          }
        }
        batch.run();
      }
      return values;
    }

    private Optional<ValueStatistics> sorted(ColumnPlan plan) {
      CellReader reader = plan.reader();
      Query column = Sql.query("SELECT {0} FROM {1}", reader.finite(plan.loaded()), rows.table());
      return job.engines()
          .embedded()
          .packed(column, (int) rows.count())
          .map(packed -> new PackedValues(new PackedType(reader.type()), packed))
          .map(values -> ValueStatistics.of(values, Optional.empty(), ValueCounts.NONE, reader));
    }

    private void listWhatProvedFew(List<CountedColumn> columns) {
      Map<ColumnPlan, QueryBatch.Listing> few =
          queries.allCells(
              columns.stream()
                  .filter(
                      column ->
                          column
                              .values()
                              .map(ValueStatistics::distinct)
                              .or(() -> column.texts().map(TextStatistics::distinct))
                              .filter(distinct -> distinct <= ValueStatistics.FEW)
                              .isPresent())
                  .map(CountedColumn::plan)
                  .toList());
      batch.run();
      few.forEach(
          (plan, all) -> {
            if (plan.isText() && !plan.keepsText()) {
              ColumnPlan asListed = ColumnPlan.listed(plan.index(), plan.stored());
              TypeLessons.teach(source, asListed, all.get(), samples.get(plan.index()), allRows);
            }
            columns.set(plan.index(), CountedColumn.listed(source, plan, all.get()));
          });
    }

    private List<ColumnPlan> planned(ColumnPlan.Way way) {
      return counted.stream().filter(plan -> plan.way() == way).toList();
    }

    private ValueCounts cells(ColumnPlan plan) {
      return requireNonNull(listed.get(plan)).get();
    }
  }
}
