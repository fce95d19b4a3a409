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
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableDataWriteChannel;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.WriteChannelConfiguration;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs BigQuery jobs: each dry-run first, within the budget, and under an id of its own. */
final class BigQueryJobs {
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
  private static final String OUTAGE_SECONDS = "600";

  /** What a query would read. If BigQuery hides that, it is the size of the query's tables. */
  record Quote(long bytes, boolean hidden) {}

  final BigQuery client;
  private final Budget budget;
  private final Duration patience;
  private final String run = UUID.randomUUID().toString();
  private final AtomicInteger count = new AtomicInteger();
  private final Set<JobId> running = ConcurrentHashMap.newKeySet();
  private volatile @Nullable String location;

  /**
   * {@code sourceProject} pays only where neither an option nor the environment names a project.
   */
  BigQueryJobs(Map<String, String> options, Optional<String> sourceProject, Budget budget) {
    this.budget = budget;
    location = options.get("location");
    String seconds = options.getOrDefault("outage-seconds", OUTAGE_SECONDS);
    if (!seconds.matches("\\d{1,9}")) {
      throw new AssayException("The option outage-seconds is a whole number.");
    }
    patience = Duration.ofSeconds(Long.parseLong(seconds));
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
                    new AssayException("BigQuery needs a project that pays for the jobs.")
                        .advising(Remedy.Kind.BILLING_PROJECT, "Name one with --project."));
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
    return tryOut(query).getStatistics();
  }

  Quote quote(QueryJobConfiguration query) {
    return quote(dryRun(query));
  }

  private Job tryOut(QueryJobConfiguration query) {
    return ask(
        () ->
            client.create(JobInfo.of(newId(location), query.toBuilder().setDryRun(true).build())));
  }

  private Quote quote(QueryStatistics estimate) {
    List<TableId> tables = requireNonNullElse(estimate.getReferencedTables(), List.of());
    if (estimate.getTotalBytesProcessed() != null || tables.isEmpty()) {
      return new Quote(requireNonNullElse(estimate.getTotalBytesProcessed(), 0L), false);
    }
    budget.noteHidden();
    return new Quote(
        tables.stream()
            .flatMap(id -> metadata(id).stream())
            .mapToLong(table -> requireNonNullElse(table.getNumBytes(), 0L))
            .sum(),
        true);
  }

  Optional<Table> metadata(TableId table) {
    return ask(() -> Optional.ofNullable(client.getTable(table)));
  }

  Job query(QueryJobConfiguration query) {
    Job trial = tryOut(query);
    QueryStatistics estimate = trial.getStatistics();
    Quote quote = quote(estimate);
    QueryJobConfiguration capped =
        query.toBuilder()
            .setMaximumBytesBilled(budget.reserve(quote.bytes()))
            .setLabels(Map.of("tool", "assay", "assay-run", run))
            .build();
    boolean script = "SCRIPT".equals(String.valueOf(estimate.getStatementType()));
    // The dry run has found where the job belongs, so it can be asked for even if no reply comes.
    String where = Optional.ofNullable(trial.getJobId()).map(JobId::getLocation).orElse(location);
    long billed = 0;
    try {
      Job done = complete(id -> client.create(JobInfo.of(id, capped)), where, !script);
      billed =
          requireNonNullElse(
              done.<QueryStatistics>getStatistics().getTotalBytesBilled(),
              quote.hidden() ? Budget.billable(quote.bytes()) : 0L);
      return succeeded(done, script ? " The script's earlier statements stay done." : "");
    } finally {
      budget.settle(quote.bytes(), billed);
    }
  }

  void load(WriteChannelConfiguration load, Path file) {
    Consumer<JobId> upload =
        id -> {
          try (TableDataWriteChannel channel = client.writer(id, load)) {
            Files.copy(file, Channels.newOutputStream(channel));
          } catch (IOException e) {
            throw new BigQueryException(e);
          }
        };
    String where =
        metadata(load.getDestinationTable())
            .map(table -> table.<StandardTableDefinition>getDefinition().getLocation())
            .orElse(location);
    succeeded(complete(upload, where, true), "");
  }

  /** A single statement that has ended in a passing fault wrote nothing, so it can run again. */
  private Job complete(Consumer<JobId> start, @Nullable String where, boolean repeatable) {
    for (int tries = 1; ; tries++) {
      Job done = run(newId(where), start);
      BigQueryError error = done.getStatus().getError();
      if (error == null
          || !repeatable
          || !PASSING.contains(error.getReason())
          || tries == MOST_TRIES) {
        return done;
      }
      pause(tries);
    }
  }

  private static Job succeeded(Job done, String more) {
    BigQueryError error = done.getStatus().getError();
    if (error != null) {
      throw BigQueryErrors.explain(error.getReason(), error.getMessage(), more, null);
    }
    return done;
  }

  /**
   * Gives the job once it has ended. It fails only if the job is not running, or says otherwise.
   */
  private Job run(JobId id, Consumer<JobId> start) {
    running.add(id);
    AtomicBoolean mayExist = new AtomicBoolean();
    try {
      ask(() -> submit(id, start, mayExist));
      return await(id)
          .orElseThrow(
              () ->
                  BigQueryErrors.explain(
                      "notFound", "The job " + id.getJob() + " is gone", "", null));
    } catch (EngineException trouble) {
      if (!mayExist.get()) {
        throw trouble;
      }
      return abandon(id, trouble);
    } finally {
      running.remove(id);
    }
  }

  /** A request that failed may still have made the job. Under the same id, it cannot make two. */
  private boolean submit(JobId id, Consumer<JobId> start, AtomicBoolean mayExist) {
    try {
      start.accept(id);
    } catch (BigQueryException e) {
      if (e.getCode() != ALREADY_EXISTS) {
        mayExist.compareAndSet(false, e.getCode() / 100 != 4);
        throw e;
      }
    }
    mayExist.set(true);
    return true;
  }

  /** Empty if there is no such job. An outage is waited out. */
  private Optional<Job> await(JobId id) {
    for (int polls = 0; ; polls++) {
      Instant deadline = Instant.now().plus(patience);
      Optional<Job> job =
          ask(
              () -> Optional.ofNullable(client.getJob(id)),
              tries -> Instant.now().isBefore(deadline));
      if (job.isEmpty() || JobStatus.State.DONE.equals(job.get().getStatus().getState())) {
        return job;
      }
      pause(Math.min(polls, 4));
    }
  }

  /** Cancels a job that could not be followed, and gives it if it had ended by itself after all. */
  private Job abandon(JobId id, EngineException trouble) {
    boolean interrupted = Thread.interrupted();
    Optional<Job> ended;
    try {
      ended = ask(() -> client.cancel(id)) ? await(id) : Optional.empty();
    } catch (EngineException e) {
      throw new UnknownOutcome(id, trouble);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    Optional<BigQueryError> error = ended.map(job -> job.getStatus().getError());
    if (ended.isEmpty() || (error.isPresent() && trouble.isCancelled())) {
      throw trouble;
    }
    if (error.filter(found -> "stopped".equals(found.getReason())).isPresent()) {
      throw new AssayException(
          trouble.problem() + " The job " + id.getJob() + " was cancelled.", trouble);
    }
    return ended.get();
  }

  /** Makes a request, and repeats it a few times while its faults are of the passing kind. */
  <T> T ask(Supplier<T> request) {
    return ask(request, tries -> tries < MOST_TRIES);
  }

  private <T> T ask(Supplier<T> request, IntPredicate again) {
    for (int tries = 1; ; tries++) {
      try {
        return request.get();
      } catch (BigQueryException e) {
        String reason = String.valueOf(e.getReason());
        if (!again.test(tries)
            || !(e.isRetryable() || e.getCode() >= 500 || PASSING.contains(reason))) {
          throw BigQueryErrors.explain(reason, e.getMessage(), "", e);
        }
        pause(tries);
      }
    }
  }

  void cancel() {
    running.forEach(id -> ask(() -> client.cancel(id)));
  }

  private JobId newId(@Nullable String where) {
    return JobId.newBuilder()
        .setProject(project())
        .setLocation(where)
        .setJob("assay_" + run + "_" + count.incrementAndGet())
        .build();
  }

  /** An outage of ten minutes has pauses of eight seconds. */
  private void pause(int step) {
    long longest =
        Math.min(LONGEST_PAUSE.toMillis(), FIRST_PAUSE.toMillis() + patience.toMillis() / 75);
    try {
      Thread.sleep(Math.min(longest, FIRST_PAUSE.toMillis() << Math.min(step, 10)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw EngineException.cancelled();
    }
  }
}
