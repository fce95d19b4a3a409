package dev.assay.history;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.privacy.ColumnSample;
import dev.assay.privacy.Privacy;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.Keys;
import dev.assay.workspace.ColumnRecord;
import dev.assay.workspace.RunRecord;
import dev.assay.workspace.SavedRun;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The job behind {@code assay compare}. */
public final class Comparer {
  /** One of the two things compared. Only a source has rows. */
  private record Side(
      String name, RunRecord record, Privacy privacy, Optional<LoadedProfile> rows) {}

  private Comparer() {}

  /**
   * A location that is a number, perhaps after {@code @} or {@code run:}, is a saved run, unless a
   * file has that name.
   */
  public static Comparison compare(Job job, SourceSpec first, SourceSpec second, List<String> key) {
    Stream.of(first, second).forEach(spec -> job.catalog().expect(spec.location()));
    return job.read(
        () -> {
          Side before = side(job, first);
          Side after = side(job, second);
          if (before.record().getClass() != after.record().getClass()) {
            throw new AssayException("A verdict can only be compared with another verdict.");
          }
          Optional<RowChanges> rows =
              key.isEmpty() ? Optional.empty() : Optional.of(byKey(job, before, after, key));
          return new Comparison(
              before.name(),
              after.name(),
              before.record(),
              after.record(),
              rows,
              before.privacy().and(after.privacy()));
        });
  }

  private static RowChanges byKey(Job job, Side before, Side after, List<String> key) {
    if (before.rows().isEmpty() || after.rows().isEmpty()) {
      throw new AssayException("A saved run keeps no rows, so --key needs two sources.");
    }
    LoadedProfile first = before.rows().get();
    LoadedProfile second = after.rows().get();
    Keys.requireApart(new Keys.Side(first.source(), key), new Keys.Side(second.source(), key));
    return new RowComparer(first, second, key).run(job.engine());
  }

  private static Side side(Job job, SourceSpec spec) {
    if (Locations.namesFiles(spec) || !spec.location().matches("(@|#|run:)?\\d{1,18}")) {
      LoadedProfile loaded = new Profiler(job).load(spec, ProfileOptions.DEFAULT);
      Profile profile = loaded.profile();
      return new Side(
          spec.location(), RunRecords.of(profile), profile.privacy(), Optional.of(loaded));
    }
    SavedRun run =
        new SavedRuns(job.session()).find(Long.parseLong(spec.location().replaceAll("\\D", "")));
    if (run.record() instanceof RunRecord.Ran || run.record() instanceof RunRecord.Failed) {
      throw new AssayException(
          "Run " + run.id() + " is not a profile or a verdict, so there is nothing to compare.");
    }
    // An earlier release masked less, so what it saved is judged again.
    List<ColumnSample> samples =
        Comparison.columns(run.record()).stream().map(Comparer::sample).toList();
    return new Side(
        run.name() + " (run " + run.id() + ")",
        run.record(),
        Privacy.of(samples),
        Optional.empty());
  }

  private static ColumnSample sample(ColumnRecord column) {
    List<String> values = column.top().stream().map(ColumnRecord.Common::value).toList();
    return new ColumnSample(column.name(), values, column.filled(), column.distinct());
  }
}
