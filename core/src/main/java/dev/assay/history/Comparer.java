package dev.assay.history;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.report.Json;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.SavedRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The job behind {@code assay compare}. */
public final class Comparer {
  private Comparer() {}

  /**
   * A location that is a number, perhaps after {@code @} or {@code run:}, is a saved run, unless a
   * file has that name.
   */
  public static Comparison compare(Job job, SourceSpec first, SourceSpec second, List<String> key) {
    Stream.of(first, second).forEach(spec -> job.catalog().expect(spec.location()));
    return job.read(
        () -> {
          List<Json> results = new ArrayList<>();
          List<Table> tables = new ArrayList<>();
          List<String> names = new ArrayList<>();
          for (SourceSpec spec : List.of(first, second)) {
            if (!Locations.namesFiles(spec) && spec.location().matches("(@|#|run:)?\\d{1,18}")) {
              SavedRun run =
                  History.run(job.session(), Long.parseLong(spec.location().replaceAll("\\D", "")));
              if (!run.result().has("rows")) {
                throw new AssayException(
                    "Run "
                        + run.id()
                        + " is not a profile or a verdict, so there is nothing to compare.");
              }
              results.add(run.result());
              names.add(run.name() + " (run " + run.id() + ")");
            } else {
              LoadedProfile study = new Profiler(job).load(spec, ProfileOptions.DEFAULT);
              results.add(study.profile().json());
              tables.add(study.table());
              names.add(spec.location());
            }
          }
          if (results.get(0).has("rules") != results.get(1).has("rules")) {
            throw new AssayException("A verdict can only be compared with another verdict.");
          }
          if (!key.isEmpty() && tables.size() < 2) {
            throw new AssayException("A saved run keeps no rows, so --key needs two sources.");
          }
          return new Comparison(
              names.get(0),
              names.get(1),
              results.get(0),
              results.get(1),
              key.isEmpty()
                  ? Optional.empty()
                  : Optional.of(
                      RowChanges.between(job.engine(), tables.get(0), tables.get(1), key)));
        });
  }
}
