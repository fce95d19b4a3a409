package dev.assay.profile.count.held;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.engine.PackedType;
import dev.assay.engine.Parallel;
import dev.assay.job.Job;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.Counter;
import dev.assay.profile.count.EngineCounter;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.count.TypeLessons;
import dev.assay.source.Source;
import dev.assay.source.feed.CellFeed;
import dev.assay.source.type.TypedSource;
import dev.assay.spelling.DigitReaders;
import dev.assay.spelling.DigitShape;
import dev.assay.spelling.Spelling;
import dev.assay.spelling.StoredSpellings;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Counts in Java while the files are read, and holds the rows there. It hands over to another
 * counter what no reader feeds it, and what would not fit in memory.
 */
public final class OnePassCounter implements Counter {
  /** Merging and sorting need about as much again as the columns. */
  private static final int PEAK_TO_HELD = 2;

  /** What Java and the engine take with no data. */
  private static final long BASE_BYTES = 250L << 20;

  private static final int CELLS_TRIED = 50;

  /** Beyond so many rows, the engine is quicker at values that only their whole text gives. */
  private static final long MOST_READ_AS_TEXT = 100_000;

  private final Job job;
  private final Counter otherwise;
  private final BiPredicate<List<String>, Long> seemsMany;
  private final UnaryOperator<CellFeed> cutting;

  public OnePassCounter(Job job) {
    this(job, new EngineCounter(job), ColumnPlan::seemsMany, feed -> feed);
  }

  /** Guesses in another way whether a column has many values, and cuts the files elsewhere. */
  public OnePassCounter(
      Job job,
      Counter otherwise,
      BiPredicate<List<String>, Long> seemsMany,
      UnaryOperator<CellFeed> cutting) {
    this.job = job;
    this.otherwise = otherwise;
    this.seemsMany = seemsMany;
    this.cutting = cutting;
  }

  @Override
  public Result count(Request request) {
    Source source = request.source().source();
    boolean suits =
        job.engines().isEmbedded()
            && !job.isDryRun()
            && request.rows().equals(source.table())
            && request.columns().stream().allMatch(OnePassCounter::canHold);
    return (suits
            ? source.feed(request.columns().stream().map(Column::name).toList())
            : Optional.<CellFeed>empty())
        .flatMap(feed -> count(request, cutting.apply(feed)))
        .orElseGet(() -> otherwise.count(request));
  }

  private static boolean canHold(Column column) {
    return !column.hidden()
        && (column.type().is(Kind.STRING) || StoredSpellings.of(column.type()).isPresent());
  }

  private Optional<Result> count(Request request, CellFeed feed) {
    List<List<String>> samples = new ArrayList<>();
    List<ColumnCoder> coders = new ArrayList<>();
    Map<String, Integer> places = new HashMap<>();
    request.rows().schema().names().forEach(name -> places.put(name, places.size()));
    for (Column column : request.columns()) {
      List<String> sample =
          samples.size() < request.counted() ? request.sampled(column) : List.of();
      Optional<Spelling> ofMany = spellingOfMany(request, column, sample);
      boolean byShape = ofMany.filter(spelling -> isReadByDigits(spelling, sample)).isPresent();
      if (ofMany.isPresent() && !byShape && request.expectedRows() > MOST_READ_AS_TEXT) {
        return Optional.empty();
      }
      samples.add(sample);
      coders.add(
          new ColumnCoder(requireNonNull(places.get(column.name())), byShape, feed.threads()));
    }
    TableCoder coder = new TableCoder(feed, coders, request.expectedRows(), allowedBytes());
    try {
      return job.engines().during(feed, coder::read)
          ? Optional.of(count(request, coder, samples))
          : Optional.empty();
    } catch (TypedColumn.Unplain | OutOfMemoryError e) {
      // Other work may have taken the heap meanwhile, and the engine needs little of it.
      return Optional.empty();
    }
  }

  private Result count(Request request, TableCoder coder, List<List<String>> samples) {
    TypedSource source = request.source();
    List<ColumnPlan> plans =
        IntStream.range(0, samples.size())
            .mapToObj(i -> ColumnPlan.listed(i, request.columns().get(i)))
            .toList();
    List<ColumnPlan> counted = plans.subList(0, request.counted());
    ColumnCount[] begun = new ColumnCount[counted.size()];
    Function<ColumnPlan, ColumnCount> begin =
        plan -> {
          int index = plan.index();
          if (begun[index] == null) {
            begun[index] = new ColumnCount(source, take(coder, plan), samples.get(index));
          }
          return begun[index];
        };
    List<ColumnPlan> heaviestFirst =
        counted.stream()
            .sorted(Comparator.comparingLong(plan -> -coder.weight(plan.index())))
            .toList();
    // Columns offer their cells before any is judged, since one may settle another's doubt.
    Parallel.map(counted.stream().filter(plan -> !coder.hasMany(plan.index())).toList(), begin);
    source.prepare(counted.stream().filter(ColumnPlan::isText).map(ColumnPlan::name).toList());
    Parallel.map(heaviestFirst, plan -> begin.apply(plan).count());
    List<ColumnCount> counts = List.of(begun);
    counted.forEach(plan -> source.confirm(plan.name()));
    List<HeldRows.Stored> stored =
        new ArrayList<>(counts.stream().map(ColumnCount::stored).toList());
    for (ColumnPlan plan : plans.subList(counted.size(), plans.size())) {
      stored.add(take(coder, plan));
    }
    HeldRows held = new HeldRows(job.engines().embedded(), stored, coder.rows());
    LoadedRows rows =
        new LoadedRows(
            source,
            held.first(coder.rows()),
            stored.stream().map(HeldRows.Stored::plan).toList(),
            coder.rows(),
            Optional.of(held));
    return new Result(rows, counts.stream().map(ColumnCount::counted).toList(), false);
  }

  private static HeldRows.Stored take(TableCoder coder, ColumnPlan plan) {
    HeldColumn cells = coder.take(plan.index());
    return plan.isText()
        ? new HeldRows.Stored(plan, cells, Optional.empty())
        : TypedColumn.read(plan, cells);
  }

  /** The spelling of a column that seems to hold many numbers or times. */
  private Optional<Spelling> spellingOfMany(Request request, Column column, List<String> sample) {
    return sample.isEmpty() || !seemsMany.test(sample, request.expectedRows())
        ? Optional.empty()
        : (column.type().is(Kind.STRING)
                ? TypeLessons.mainSpelling(request.source(), column.name())
                : StoredSpellings.of(column.type()))
            .filter(spelling -> spelling.type().isNumber() || spelling.type().isTemporal());
  }

  private static boolean isReadByDigits(Spelling spelling, List<String> sample) {
    int values = 0;
    int read = 0;
    for (int i = 0; i < sample.size(); i += sample.size() / CELLS_TRIED + 1) {
      byte[] cell = sample.get(i).getBytes(UTF_8);
      long digits = DigitShape.strip(cell, 0, cell.length);
      values += spelling.read(sample.get(i)).isPresent() ? 1 : 0;
      read +=
          DigitReaders.of(spelling, new DigitShape(cell)).applyAsLong(digits) == PackedType.NONE
              ? 0
              : 1;
    }
    return read >= values * 0.9;
  }

  private long allowedBytes() {
    Runtime runtime = Runtime.getRuntime();
    long heap = (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory()) / 4 * 3;
    long given = job.engines().memory().orElse(Long.MAX_VALUE) - BASE_BYTES;
    return Math.min(heap, given) / PEAK_TO_HELD;
  }
}
