package dev.assay.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.api.gax.retrying.RetrySettings;
import com.google.cloud.NoCredentials;
import com.google.cloud.ServiceOptions;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.JobStatistics.QueryStatistics;
import com.google.cloud.bigquery.JobStatus;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.TableDataWriteChannel;
import com.google.cloud.bigquery.WriteChannelConfiguration;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs BigQuery jobs: each dry-run first, within the budget, and under an id of its own. */
final class Jobs {
  private static final int MOST_TRIES = 6;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);
  private static final Set<String> PASSING =
      Set.of(
          "backendError",
          "internalError",
          "rateLimitExceeded",
          "jobBackendError",
          "jobInternalError",
          "jobRateLimitExceeded",
          "tableUnavailable");
  private static final int ALREADY_EXISTS = 409;

  final BigQuery client;
  private final Budget budget;
  private final String run = UUID.randomUUID().toString();
  private final AtomicInteger count = new AtomicInteger();
  private final Set<JobId> running = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String location;

  /**
   * {@code sourceProject} pays only where neither an option nor the environment names a project.
   */
  Jobs(Map<String, String> options, Optional<String> sourceProject, Budget budget) {
    this.budget = budget;
    location = options.get("location");
    String endpoint = options.get("bigquery-endpoint");
    String project =
        Optional.ofNullable(options.get("project"))
            .or(
                () ->
                    endpoint == null
                        ? Optional.ofNullable(ServiceOptions.getDefaultProjectId())
                        : Optional.empty())
            .or(() -> sourceProject)
            .orElseThrow(
                () ->
                    new AssayException(
                        "BigQuery needs a project that pays for the jobs. Name one with --project."));
    BigQueryOptions.Builder settings =
        BigQueryOptions.newBuilder()
            .setProjectId(project)
            .setUseInt64Timestamps(true)
            .setRetrySettings(RetrySettings.newBuilder().setMaxAttempts(1).build());
    if (endpoint != null) {
      settings.setHost(endpoint).setCredentials(NoCredentials.getInstance());
    }
    BigQueryOptions built = settings.build();
    if (built.getCredentials() == null) {
      throw new AssayException(
          "There are no Google credentials. Run gcloud auth application-default login, or set GOOGLE_APPLICATION_CREDENTIALS.");
    }
    client = built.getService();
  }

  String project() {
    return client.getOptions().getProjectId();
  }

  /** Sends later jobs to where a table is, unless a location has been chosen. */
  void follow(@Nullable String tableLocation) {
    if (location == null) {
      location = tableLocation;
    }
  }

  QueryStatistics dryRun(QueryJobConfiguration query) {
    return ask(() -> client.create(JobInfo.of(newId(), query.toBuilder().setDryRun(true).build())))
        .getStatistics();
  }

  static long bytesOf(QueryStatistics estimate) {
    return requireNonNullElse(estimate.getTotalBytesProcessed(), 0L);
  }

  Job query(QueryJobConfiguration query) {
    long estimate = bytesOf(dryRun(query));
    QueryJobConfiguration capped =
        query.toBuilder()
            .setMaximumBytesBilled(budget.reserve(estimate))
            .setLabels(Map.of("tool", "assay", "assay-run", run))
            .build();
    long billed = 0;
    try {
      Job done = complete(id -> client.create(JobInfo.of(id, capped)));
      billed = requireNonNullElse(done.<QueryStatistics>getStatistics().getTotalBytesBilled(), 0L);
      return done;
    } finally {
      budget.settle(estimate, billed);
    }
  }

  void load(WriteChannelConfiguration load, Path file) {
    complete(
        id -> {
          try (TableDataWriteChannel channel = client.writer(id, load)) {
            Files.copy(file, Channels.newOutputStream(channel));
          } catch (IOException e) {
            throw new BigQueryException(e);
          }
        });
  }

  /** A job that has ended in a passing fault wrote nothing, so it is run again under a new id. */
  private Job complete(Consumer<JobId> start) {
    for (int tries = 1; ; tries++) {
      JobId id = newId();
      running.add(id);
      Job done;
      try {
        submit(id, start);
        done = await(id);
      } finally {
        running.remove(id);
      }
      BigQueryError error = done.getStatus().getError();
      if (error == null) {
        return done;
      }
      if (!PASSING.contains(error.getReason()) || tries == MOST_TRIES) {
        throw explain(error.getReason(), error.getMessage(), null);
      }
      pause(tries);
    }
  }

  /**
   * A request that failed may still have made the job. Sent again under the same id, it cannot make
   * two.
   */
  private void submit(JobId id, Consumer<JobId> start) {
    ask(
        () -> {
          try {
            start.accept(id);
          } catch (BigQueryException e) {
            if (e.getCode() != ALREADY_EXISTS) {
              throw e;
            }
          }
          return true;
        });
  }

  private Job await(JobId id) {
    for (int polls = 0; ; polls++) {
      Job job =
          ask(() -> Optional.ofNullable(client.getJob(id)))
              .orElseThrow(() -> explain("notFound", "The job " + id.getJob() + " is gone.", null));
      if (JobStatus.State.DONE.equals(job.getStatus().getState())) {
        return job;
      }
      pause(Math.min(polls, 4));
    }
  }

  /** Makes a request, and repeats it for as long as its faults are of the passing kind. */
  <T> T ask(Supplier<T> request) {
    for (int tries = 1; ; tries++) {
      try {
        return request.get();
      } catch (BigQueryException e) {
        String reason = String.valueOf(e.getReason());
        if (tries == MOST_TRIES
            || !(e.isRetryable() || e.getCode() >= 500 || PASSING.contains(reason))) {
          throw explain(reason, e.getMessage(), e);
        }
        pause(tries);
      }
    }
  }

  void cancel() {
    running.forEach(id -> ask(() -> client.cancel(id)));
  }

  private JobId newId() {
    return JobId.newBuilder()
        .setProject(project())
        .setLocation(location)
        .setJob("assay_" + run + "_" + count.incrementAndGet())
        .build();
  }

  private static void pause(int step) {
    try {
      Thread.sleep(Math.min(LONGEST_PAUSE.toMillis(), FIRST_PAUSE.toMillis() << step));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw EngineException.cancelled();
    }
  }

  private static EngineException explain(
      String reason, @Nullable String message, @Nullable Throwable cause) {
    if (reason.equals("stopped")) {
      return EngineException.cancelled();
    }
    String said = String.valueOf(message).strip().replaceFirst("\\.?$", ".");
    String wayOut =
        said.startsWith("Query exceeded limit for bytes billed")
            ? " Raise --max-bytes, or narrow the job."
            : switch (reason) {
              case "notFound" -> " Check the name, and --location.";
              case "accessDenied" ->
                  " The job needs the roles BigQuery Job User and, on its sources, Data Viewer.";
              case "responseTooLarge" ->
                  " Name a dataset for large results with --scratch-dataset.";
              default -> "";
            };
    return new EngineException("BigQuery: " + said + wayOut, said, cause);
  }
}
