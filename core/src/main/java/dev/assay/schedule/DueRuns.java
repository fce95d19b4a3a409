package dev.assay.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.assay.alert.Channel;
import dev.assay.connector.StoredDefinitions;
import dev.assay.connector.WriteLock;
import dev.assay.error.AssayException;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.Workspace;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs what is due. Several may watch one workspace: each run is claimed by one, and none overlaps
 * its last.
 */
final class DueRuns {
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private final Supplier<Session> sessions;
  private final Consumer<String> log;

  /** Each run gets a session of its own. */
  DueRuns(Supplier<Session> sessions, Consumer<String> log) {
    this.sessions = sessions;
    this.log = log;
  }

  /** Runs until the thread is interrupted. */
  void serve() {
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
  boolean runDue(Session watching) {
    boolean well = true;
    for (Schedule schedule : new Scheduler(watching, sessions).schedules().list()) {
      if (schedule.isDue(watching.now())) {
        well &= claimAndRun(watching, schedule);
      }
    }
    return well;
  }

  private boolean claimAndRun(Session watching, Schedule schedule) {
    Workspace workspace = watching.folder().requireWorkspace();
    Path lock = workspace.folder().resolve("schedule " + URLEncoder.encode(schedule.name(), UTF_8));
    try (WriteLock unused = WriteLock.on(lock, () -> {})) {
      Json stored = workspace.entries(ScheduleEntry.AREA).get(schedule.name());
      // While this process waited, another may have run or removed it.
      if (stored == null || !ScheduleEntry.read(stored).last().equals(schedule.last())) {
        return true;
      }
      ScheduleEntry entry = ScheduleEntry.read(stored);
      boolean well = run(schedule, entry);
      // Marked only now, so that a run which was killed is made up for, and times that passed
      // meanwhile are not.
      workspace.swap(
          ScheduleEntry.AREA, schedule.name(), stored, entry.runUpTo(watching.now()).json());
      return well;
    }
  }

  private boolean run(Schedule schedule, ScheduleEntry entry) {
    try (Session session = sessions.get()) {
      String line = session.now().truncatedTo(ChronoUnit.SECONDS) + " " + schedule.name() + ": ";
      List<Channel> own = schedule.cron().webhook().map(Channel::webhook).stream().toList();
      Supplier<Recorder> recorder =
          Suppliers.memoize(() -> Recorder.unattended(Job.start(session), own));
      try {
        SourceSpec target = new StoredDefinitions(session.folder()).sourceOf(entry.source());
        String status = entry.job().perform(session, recorder, own, target);
        boolean delivered = recorder.get().hasDelivered();
        log.accept(line + status + (delivered ? "" : ", and an alert was not delivered"));
        return delivered && (status.equals("done") || status.equals("fit"));
      } catch (RuntimeException e) {
        log.accept(
            session.secrets().maskMessage(line + Recorder.statusOf(e) + ": " + e.getMessage()));
        return false;
      }
    }
  }
}
