package dev.assay.suggest;

import dev.assay.connector.AtomicFile;
import dev.assay.engine.Capability;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.privacy.Privacy;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.source.SourceSpec;
import dev.assay.suggest.draft.ChecksDraft;
import dev.assay.suggest.draft.ColumnProposals;
import dev.assay.suggest.draft.DraftSource;
import dev.assay.suggest.draft.FindingProposals;
import dev.assay.suggest.draft.RecipeDraft;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.Suggestion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The job behind {@code assay suggest}. */
public final class Suggester {
  /** The drafts to write, and a table to find join keys for. */
  public record Options(Optional<Path> recipe, Optional<Path> checks, Optional<SourceSpec> join) {
    public static final Options DEFAULT =
        new Options(Optional.empty(), Optional.empty(), Optional.empty());
  }

  private static final int MOST_TRIED = 300;
  private static final int FEWEST_ROWS_BY_VALUE = 20_000;
  private final Job job;

  public Suggester(Job job) {
    this.job = job;
  }

  public Suggestions suggest(SourceSpec spec, Options options) {
    drafts(options).stream()
        .map(job.folder()::allow)
        .filter(Files::exists)
        .findFirst()
        .ifPresent(
            file -> {
              throw new AssayException(
                  file + " exists, and a draft never replaces a file. Name another, or delete it.");
            });
    if (options.recipe().isPresent() && options.recipe().equals(options.checks())) {
      throw new AssayException("The two drafts need two files. Name another for one of them.");
    }
    return job.read(() -> suggestions(spec, options));
  }

  private static List<Path> drafts(Options options) {
    return Stream.concat(options.recipe().stream(), options.checks().stream()).toList();
  }

  private Suggestions suggestions(SourceSpec spec, Options options) {
    LoadedProfile study = new Profiler(job).load(spec, ProfileOptions.DEFAULT);
    List<JoinKey> keys = options.join().map(other -> joinKeys(study, other)).orElse(List.of());
    Function<Path, Stream<Suggestion>> joins =
        file ->
            keys.stream()
                .map(
                    key ->
                        key.suggestion(
                            DraftSource.locationFrom(file, options.join().orElseThrow())));
    List<Suggestion> own = of(study);
    options
        .recipe()
        .ifPresent(
            file ->
                write(
                    file,
                    RecipeDraft.of(
                        study,
                        spec,
                        file,
                        Stream.concat(joins.apply(file).limit(1), own.stream()).toList())));
    options.checks().ifPresent(file -> write(file, ChecksDraft.of(study, spec, file)));
    return new Suggestions(
        study.profile().source(),
        Stream.concat(joins.apply(job.folder().directory().resolve("recipe")), own.stream())
            .toList(),
        keys,
        "",
        drafts(options),
        study.profile().privacy().and(Privacy.ofSources(job.catalog().sources())));
  }

  private List<JoinKey> joinKeys(LoadedProfile study, SourceSpec other) {
    List<JoinKey> keys =
        JoinFinder.between(job.engine(), study.table(), job.catalog().open(other).table());
    if (keys.isEmpty()) {
      job.notice("No column shares enough values with " + other.location() + " to be a key.");
    }
    return keys;
  }

  /** The steps for a table that has been profiled, tried on all its rows. */
  public List<Suggestion> of(LoadedProfile study) {
    Stream<Proposal> ofColumns =
        IntStream.range(0, study.facts().columns().size())
            .boxed()
            .flatMap(i -> ColumnProposals.of(study.facts(), i).stream());
    List<Proposal> proposals =
        Stream.concat(
                study.profile().findings().stream()
                    .flatMap(finding -> FindingProposals.of(finding, study.profile()).stream()),
                ofColumns)
            .sorted(Comparator.comparing(Suggester::rank))
            .limit(MOST_TRIED)
            .toList();
    boolean byValue =
        study.profile().rows() >= FEWEST_ROWS_BY_VALUE
            && job.engine().can(Capability.CHEAP_QUERIES);
    return new StepPreviewer(job, study.table())
        .of(proposals, byValue).stream()
            .filter(suggestion -> suggestion.rowsChanged() > 0)
            .map(Suggester::askedIfLossy)
            .toList();
  }

  /** The most useful first. Questions keep the order of their findings. */
  private static int rank(Proposal proposal) {
    return proposal.question().isPresent()
        ? 1
        : switch (proposal.purpose()) {
          case COPIES, PARSE, JOIN, REQUESTED -> 0;
          case MERGE, DOUBT, EXTRACT -> 2;
          case TIDY -> 3;
          case OPTIONAL -> 4;
        };
  }

  /** A conversion that fails on cells which the sample did not show needs the owner's word too. */
  private static Suggestion askedIfLossy(Suggestion suggestion) {
    Proposal proposal = suggestion.proposal();
    return proposal.purpose() == Proposal.Purpose.PARSE
            && proposal.isActive()
            && suggestion.rowsUnconverted() > 0
        ? suggestion.asking("Some cells are written in another way. May their rows be rejected?")
        : suggestion;
  }

  private void write(Path file, String text) {
    AtomicFile.writeString(file, text);
    job.notice("Wrote " + file + ".");
  }
}
