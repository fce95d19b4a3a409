package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.job.Job;
import dev.assay.privacy.PersonalData;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.Counter;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.count.held.OnePassCounter;
import dev.assay.profile.finding.ExactCopies;
import dev.assay.profile.finding.Findings;
import dev.assay.profile.finding.InspectedRows;
import dev.assay.profile.finding.TableFacts;
import dev.assay.profile.measure.Counted;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.Keys;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Schema;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The job behind {@code assay profile}. */
public final class Profiler {
  private static final int PASSES = 10;

  private final Job job;
  private final Counter counter;

  public Profiler(Job job) {
    this(job, new OnePassCounter(job));
  }

  public Profiler(Job job, Counter counter) {
    this.job = job;
    this.counter = counter;
  }

  /** Profiles a source, or recalls its profile. Call it inside {@link Job#read}. */
  public Profile profile(SourceSpec spec, ProfileOptions options) {
    TypedSource source = job.catalog().open(spec);
    Supplier<Profile> counted = () -> load(source, options).profile();
    // A condition may depend on the clock or a stored function, and a sample does on chance.
    if (options.narrowsRows() || options.cells().isPresent()) {
      return counted.get();
    }
    Profile profile = job.cached(options, Profile.class, counted);
    profile.reading().notices().forEach(job::notice);
    return profile;
  }

  /** Profiles a source, and keeps its rows loaded. Call it inside {@link Job#read}. */
  public LoadedProfile load(SourceSpec spec, ProfileOptions options) {
    return load(job.catalog().open(spec), options);
  }

  public LoadedProfile load(TypedSource source, ProfileOptions options) {
    LoadedProfile loaded = source.inOneSpelling(uniform -> loadUniform(uniform, options));
    Keys.requireApart(new Keys.Side(loaded.source(), options.key()));
    return loaded;
  }

  private LoadedProfile loadUniform(TypedSource source, ProfileOptions options) {
    job.costs().expectPasses(PASSES);
    Counter.Result counts = counter.count(new RowsToProfile(job, source, options).request());
    LoadedRows loaded = counts.rows();
    List<ColumnPlan> by = named(loaded.plans(), ColumnPlan::name, options.by());
    source.verify(
        by.stream().filter(plan -> !plan.stored().hidden()).map(ColumnPlan::name).toList());
    List<ColumnAnalysis> analyses =
        counts.columns().parallelStream()
            .map(column -> new ColumnAnalysis(column, loaded.count()))
            .toList();

    TableFacts facts = facts(loaded, analyses);
    CompletableFuture<Findings.RowFacts> rowFacts = rowFacts(loaded, analyses, options);
    Findings findings =
        new Findings(
            job.engine(), facts, () -> Parallel.join(rowFacts), options.sample().isEmpty());
    options.cells().ifPresent(file -> SuspectCells.write(job, findings, loaded, options, file));
    Profile profile =
        new Profile(
            source.source().name(),
            source.source().reading().withNotices(source.notices()),
            options,
            loaded.count(),
            Parallel.join(rowFacts).copies().surplus(),
            Parallel.join(rowFacts).key(),
            markedPersonal(analyses.stream().map(ColumnAnalysis::profile).toList()),
            FieldCounter.count(
                job.engine(), loaded, options.narrowsRows() ? List.of() : source.source().fields()),
            GroupCounter.count(job.engine(), counts, by),
            findings.list(),
            counts.estimated() ? List.of("the quantiles of columns with many values") : List.of());
    return new LoadedProfile(profile, facts, new DrillDown(job.engine(), counts));
  }

  /** The engine seeks copies and the key while Java searches the cells. */
  private CompletableFuture<Findings.RowFacts> rowFacts(
      LoadedRows loaded, List<ColumnAnalysis> analyses, ProfileOptions options) {
    Engine engine = job.engine();
    List<ColumnAnalysis> key =
        named(analyses, analysis -> analysis.profile().name(), options.key());
    return Parallel.start(
        () -> {
          ExactCopies copies = CopyFinder.find(engine, loaded, analyses);
          return new Findings.RowFacts(
              copies, new KeyFinder(engine, loaded, analyses, copies).find(key));
        });
  }

  private TableFacts facts(LoadedRows loaded, List<ColumnAnalysis> analyses) {
    Predicate<ColumnAnalysis> needsCells =
        analysis ->
            analysis.column().plan().index() < InspectedRows.MOST_COMPARED
                || !analysis.isComplete();
    Iterator<List<@Nullable String>> cells =
        InspectedRows.read(
                job.engine(),
                loaded,
                analyses.stream()
                    .filter(needsCells)
                    .map(analysis -> analysis.column().plan())
                    .toList())
            .iterator();
    return new TableFacts(
        loaded,
        analyses.stream()
            .map(analysis -> analysis.facts(needsCells.test(analysis) ? cells.next() : List.of()))
            .toList());
  }

  private static List<ColumnProfile> markedPersonal(List<ColumnProfile> columns) {
    List<String> names = columns.stream().map(ColumnProfile::name).toList();
    return columns.stream()
        .map(
            column ->
                PersonalData.of(
                                column.name(),
                                column.top().stream().map(Counted::value).toList(),
                                names)
                            .isPresent()
                        || column.quoted().anyMatch(PersonalData::isIn)
                    ? column.markedPersonal()
                    : column)
        .toList();
  }

  private static <T> List<T> named(
      List<T> columns, Function<T, String> nameOf, List<String> names) {
    return names.stream()
        .flatMap(
            name ->
                columns.stream()
                    .filter(column -> Schema.key(nameOf.apply(column)).equals(Schema.key(name)))
                    .limit(1))
        .toList();
  }
}
