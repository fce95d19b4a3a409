package dev.assay.series;

import dev.assay.job.Job;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The job behind {@code assay gaps}. */
public final class GapFinder {
  /** What is left out is worked out from the table. */
  public record Options(
      Optional<String> time, Optional<Duration> over, List<String> by, Optional<String> valid) {
    public static final Options DEFAULT =
        new Options(Optional.empty(), Optional.empty(), List.of(), Optional.empty());
  }

  private GapFinder() {}

  public static GapReport find(Job job, SourceSpec spec, Options options) {
    return job.read(
        () -> {
          TypedSource source = job.catalog().open(spec);
          Table table = source.table();
          Schema schema = table.schema();
          TimeAxis axis =
              options
                  .time()
                  .map(text -> TimeAxis.of(job.expression(text, "--time"), schema))
                  .orElseGet(() -> TimeAxis.find(source, schema))
                  .in(source.zone());
          List<String> by =
              options.by().stream().map(name -> schema.require(name, null).name()).toList();
          Validity validity =
              options
                  .valid()
                  .map(text -> Validity.of(job.expression(text, "--valid")))
                  .orElseGet(() -> Validity.ofCells(source, schema));
          return new Gaps(job.engine(), axis, by).find(table, validity, options.over());
        });
  }
}
