package dev.assay.suggest;

import dev.assay.destination.AtomicFile;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.report.Figures;
import dev.assay.source.SourceSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
  private final Job job;

  public Suggester(Job job) {
    this.job = job;
  }

  public Suggestions suggest(SourceSpec spec, Options options) {
    Stream.concat(options.recipe().stream(), options.checks().stream())
        .map(job.folder()::allow)
        .filter(Files::exists)
        .findFirst()
        .ifPresent(
            file -> {
              throw new AssayException(
                  file + " exists, and a draft never replaces a file. Name another, or delete it.");
            });
    return job.read(
        () -> {
          Profiler.Study study = new Profiler(job).study(spec, ProfileOptions.DEFAULT);
          List<JoinKey> joins =
              options
                  .join()
                  .map(
                      other ->
                          JoinKey.between(
                              job.engine(), study.table(), job.catalog().open(other).table()))
                  .orElse(List.of());
          if (options.join().isPresent() && joins.isEmpty()) {
            job.notice(
                "No column shares enough values with "
                    + options.join().get().location()
                    + " to be a key.");
          }
          List<Suggestion> own = of(study);
          Function<Path, List<Suggestion>> joined =
              file ->
                  joins.stream()
                      .map(
                          key ->
                              key.suggestion(
                                  Drafts.locationFrom(file, options.join().orElseThrow())))
                      .toList();
          Drafts drafts = new Drafts(study, spec);
          options
              .recipe()
              .ifPresent(
                  file ->
                      write(
                          file,
                          drafts.recipe(
                              file,
                              Stream.concat(own.stream(), joined.apply(file).stream().limit(1))
                                  .toList())));
          options.checks().ifPresent(file -> write(file, drafts.checks(file)));
          return new Suggestions(
              study.profile().source(),
              Stream.concat(
                      joined.apply(job.folder().directory().resolve("recipe")).stream(),
                      own.stream())
                  .toList(),
              joins,
              "");
        });
  }

  /** The steps for a table that has been profiled, tried on all its rows. */
  public List<Suggestion> of(Profiler.Study study) {
    Stream<Proposal> ofColumns =
        IntStream.range(0, study.evidence().columns().size())
            .boxed()
            .flatMap(i -> ColumnProposals.of(study.evidence(), i).stream());
    List<Proposal> proposals =
        Stream.concat(
                study.profile().findings().stream()
                    .flatMap(finding -> FindingProposals.of(finding, study.profile()).stream()),
                ofColumns)
            .sorted(Comparator.comparing(Proposal::rank))
            .limit(MOST_TRIED)
            .toList();
    return new Trials(job, study.table())
        .of(proposals).stream()
            .filter(suggestion -> suggestion.rowsChanged() > 0)
            .map(suggestion -> guarded(suggestion, study.profile()))
            .toList();
  }

  /** A parse that loses cells which the sample did not show needs the owner's word too. */
  private static Suggestion guarded(Suggestion suggestion, Profile profile) {
    Proposal proposal = suggestion.proposal();
    ColumnProfile column = proposal.column().map(profile::column).orElse(null);
    boolean inPlace =
        column != null
            && proposal.step().get("set") instanceof Map<?, ?> set
            && set.containsKey(column.name());
    long lost =
        column == null ? 0 : suggestion.rowsUnconverted() - column.blank() - column.nullText();
    return inPlace && lost > 0 && proposal.question().isEmpty()
        ? new Suggestion(
            proposal.asking(
                "May " + Figures.count(lost, "cell") + " that it cannot read become NULL?"),
            suggestion.rowsChanged(),
            suggestion.rowsUnconverted(),
            suggestion.examples())
        : suggestion;
  }

  private void write(Path file, String text) {
    AtomicFile.writeString(file, text);
    job.notice("Wrote " + file + ".");
  }
}
