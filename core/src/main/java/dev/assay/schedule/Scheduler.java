package dev.assay.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.check.Checker;
import dev.assay.check.Verdict;
import dev.assay.connector.StoredDefinitions;
import dev.assay.connector.WriteLock;
import dev.assay.destination.RunStopped;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.Runner;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs what is due. Several may watch one workspace: each run is claimed by one, and none overlaps
 * its last.
 */
public final class Scheduler {
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final Duration WEBHOOK_TIMEOUT = Duration.ofSeconds(10);
  private final Supplier<Session> sessions;
  private final Consumer<String> log;

  /** Each run gets a session of its own. */
  public Scheduler(Supplier<Session> sessions, Consumer<String> log) {
    this.sessions = sessions;
    this.log = log;
  }

  /** Runs until the thread is interrupted. */
  public void serve() {
    try (Session watching = sessions.get()) {
      while (true) {
        try {
          runDue(watching);
        } catch (AssayException e) {
          log.accept(e.getMessage());
        }
        Thread.sleep(PAUSE.toMillis());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * Runs each due job once, however many of its times have passed, and says whether all went well.
   */
  public boolean runDue(Session watching) {
    boolean well = true;
    for (Schedule schedule : Schedules.of(watching).list()) {
      if (schedule.next().isAfter(watching.now())) {
        continue;
      }
      Workspace workspace = watching.folder().requireWorkspace();
      try (WriteLock unused =
          WriteLock.on(
              workspace.folder().resolve("schedule " + URLEncoder.encode(schedule.name(), UTF_8)),
              () -> {})) {
        if (!schedule.stored().equals(workspace.entries(Schedules.AREA).get(schedule.name()))) {
          continue;
        }
        well &= run(schedule);
        // Marked only now, so that a run which was killed is made up for, and times that passed
        // meanwhile are not.
        workspace.swap(
            Schedules.AREA,
            schedule.name(),
            schedule.stored(),
            Json.parse(schedule.stored().toString()).put("last", watching.now()));
      }
    }
    return well;
  }

  private boolean run(Schedule schedule) {
    String status;
    try (Session session = sessions.get()) {
      Instant started = session.now();
      try {
        status = perform(session, schedule);
        log.accept(started.truncatedTo(ChronoUnit.SECONDS) + " " + schedule.name() + ": " + status);
      } catch (RuntimeException e) {
        status = e instanceof RunStopped ? "stopped" : "error";
        log.accept(
            started.truncatedTo(ChronoUnit.SECONDS)
                + " "
                + schedule.name()
                + ": "
                + status
                + ": "
                + e.getMessage());
        if (session.folder().requireWorkspace().runs().latest(schedule.name(), 1).stream()
            .allMatch(saved -> saved.started().isBefore(started.truncatedTo(ChronoUnit.MILLIS)))) {
          session.save(schedule.job(), schedule.name(), started, status, () -> Runner.failure(e));
        }
      }
    }
    boolean well = status.equals("done") || status.equals("fit");
    if (!well && schedule.cron().webhook().isPresent()) {
      tell(schedule.cron().webhook().get(), schedule, status);
    }
    return well;
  }

  private static String perform(Session session, Schedule schedule) {
    Path file = session.folder().requireWorkspace().project().resolve(schedule.name());
    if (schedule.job().equals("check")) {
      Verdict verdict =
          new Checker(Job.start(session)).check(file, Optional.empty(), Optional.empty());
      return verdict.isBroken() ? "error" : verdict.isFit() ? "fit" : "not fit";
    }
    if (schedule.job().equals("run")) {
      new Runner(Job.start(session)).run(file, RunOptions.DEFAULT);
    } else {
      new Profiler(Job.start(session))
          .profile(
              new StoredDefinitions(session.folder()).sourceOf(schedule.stored().get("source")),
              ProfileOptions.DEFAULT);
    }
    return "done";
  }

  /** The message names the job and its status, and quotes no data. */
  private void tell(URI webhook, Schedule schedule, String status) {
    Json body =
        Json.object()
            .put(
                "text",
                "Assay: "
                    + schedule.name()
                    + " ended with status '"
                    + status
                    + "'. See assay history.")
            .put("name", schedule.name())
            .put("job", schedule.job())
            .put("status", status);
    try {
      int code =
          HttpClient.newHttpClient()
              .send(
                  HttpRequest.newBuilder(webhook)
                      .timeout(WEBHOOK_TIMEOUT)
                      .header("Content-Type", "application/json")
                      .POST(HttpRequest.BodyPublishers.ofString(body.toString()))
                      .build(),
                  HttpResponse.BodyHandlers.discarding())
              .statusCode();
      if (code >= 300) {
        log.accept("The webhook of " + schedule.name() + " answered " + code + ".");
      }
    } catch (IOException e) {
      log.accept("The webhook of " + schedule.name() + " could not be reached.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
