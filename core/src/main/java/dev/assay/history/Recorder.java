package dev.assay.history;

import dev.assay.alert.Alert;
import dev.assay.alert.Channel;
import dev.assay.alert.Notifier;
import dev.assay.check.CheckOptions;
import dev.assay.check.Checker;
import dev.assay.check.ResultNotFit;
import dev.assay.check.Verdict;
import dev.assay.check.VerdictRows;
import dev.assay.destination.RepeatedKeys;
import dev.assay.destination.RunStopped;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.job.RunSeries;
import dev.assay.privacy.Failures;
import dev.assay.privacy.Privacy;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.recipe.Runner;
import dev.assay.report.Json;
import dev.assay.report.Mask;
import dev.assay.session.Parameters;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.RuleRecord;
import dev.assay.workspace.RunRecord;
import dev.assay.workspace.SavedRun;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs a profile, check or recipe, saves how it ended, and sends its alerts if they are asked for.
 */
public final class Recorder {
  /** What is being run. {@code file} has its channels, unless it is a profile. */
  private record Task(String kind, String name, RunSeries series, Optional<Path> file) {}

  /** How a job ended. {@code saved} is worked out only where there is a history. */
  private record Ending(
      String status, long rows, Optional<Verdict> verdict, Supplier<Saved> saved) {}

  /** The record of a result and its JSON, both without private values. */
  private record Saved(RunRecord record, Json printed) {}

  private final Job job;
  private final Session session;
  private final boolean notifies;
  private final List<Channel> channels;
  private boolean delivered = true;

  public Recorder(Job job) {
    this(job, job.session().notifies(), List.of());
  }

  private Recorder(Job job, boolean notifies, List<Channel> channels) {
    this.job = job;
    this.session = job.session();
    this.notifies = notifies;
    this.channels = channels;
  }

  /** For a job that nobody watches: it sends its file's alerts, and to these channels too. */
  public static Recorder unattended(Job job, List<Channel> channels) {
    return new Recorder(job, true, channels);
  }

  /** Whether every alert arrived. */
  public boolean hasDelivered() {
    return delivered;
  }

  public Profile profile(SourceSpec source, ProfileOptions options) {
    return watch(
        task(source),
        () -> job.read(() -> new Profiler(job).profile(source, options)),
        Recorder::ending);
  }

  /** The profile's rows stay loaded until the next job. */
  public LoadedProfile load(SourceSpec source, ProfileOptions options) {
    return watch(
        task(source),
        () -> job.read(() -> new Profiler(job).load(source, options)),
        loaded -> ending(loaded.profile()));
  }

  public Verdict check(Path file, CheckOptions options) {
    return watch(
        task("check", file, options.source()),
        () -> new Checker(job).check(file, options),
        Recorder::ending);
  }

  public VerdictRows inspect(Path file, CheckOptions options) {
    return watch(
        task("check", file, options.source()),
        () -> new Checker(job).inspect(file, options),
        found -> ending(found.verdict()));
  }

  public RunResult run(Path file, RunOptions options) {
    return watch(
        task("run", file, options.source()),
        () -> new Runner(job).run(file, options),
        Recorder::ending);
  }

  /** The word for a verdict in the history. */
  public static String statusOf(Verdict verdict) {
    return verdict.isBroken() ? "error" : verdict.isFit() ? "fit" : "not fit";
  }

  public static String statusOf(RuntimeException failure) {
    return failure instanceof RunStopped ? "stopped" : "error";
  }

  private Task task(SourceSpec profiled) {
    return new Task(
        "profile",
        job.folder().nameOf(profiled),
        RunSeries.ofSource(session, profiled),
        Optional.empty());
  }

  private Task task(String kind, Path file, Optional<SourceSpec> source) {
    RunSeries series = RunSeries.ofFile(job, file, source);
    return new Task(kind, job.folder().nameOf(file), series, Optional.of(file));
  }

  private <T> T watch(Task task, Supplier<T> work, Function<T, Ending> toEnding) {
    Instant started = job.now();
    T result;
    try {
      result = work.get();
    } catch (RuntimeException e) {
      // A slip in a command that somebody watches is no part of the history, but a failed run is.
      if (notifies
          || (task.kind().equals("run") && task.file().filter(Files::exists).isPresent())) {
        finish(task, started, ending(e), Optional.of(e));
      }
      throw e;
    }
    finish(task, started, toEnding.apply(result), Optional.empty());
    return result;
  }

  private static Ending ending(Profile profile) {
    return new Ending(
        profile.options().narrowsRows() ? "partial" : "done",
        profile.rows(),
        Optional.empty(),
        () -> {
          Profile masked = profile.masked();
          return new Saved(RunRecords.of(masked), masked.json());
        });
  }

  private static Ending ending(Verdict verdict) {
    return new Ending(
        statusOf(verdict),
        verdict.rows(),
        Optional.of(verdict),
        () -> new Saved(RunRecords.of(verdict), verdict.masked().json()));
  }

  private static Ending ending(RunResult result) {
    return new Ending(
        "done",
        result.checks().map(Verdict::rows).orElse(result.rowsIn()),
        result.checks(),
        () -> {
          Privacy privacy = result.privacy();
          return new Saved(RunRecords.of(result, privacy), result.json().masked(privacy));
        });
  }

  private Ending ending(RuntimeException failure) {
    Optional<Verdict> verdict =
        failure instanceof ResultNotFit unfit ? Optional.of(unfit.verdict()) : Optional.empty();
    return new Ending(
        statusOf(failure),
        verdict.map(Verdict::rows).orElse(0L),
        verdict,
        () -> {
          String error = Failures.masked(failure, maskOf(failure), session.wording());
          List<RuleRecord> rules = verdict.map(RunRecords::rules).orElse(List.of());
          return new Saved(new RunRecord.Failed(error, rules), Json.object().put("error", error));
        });
  }

  private static Mask maskOf(RuntimeException failure) {
    if (failure instanceof ResultNotFit unfit) {
      return unfit.verdict().privacy();
    }
    return failure instanceof RepeatedKeys keys ? keys.mask() : Privacy.NO_CELLS;
  }

  /** A history that fails does not fail the job. */
  private void finish(
      Task task, Instant started, Ending ending, Optional<RuntimeException> failure) {
    if (job.isDryRun()) {
      return;
    }
    try {
      if (session.keepsHistory()) {
        job.folder().workspace().ifPresent(workspace -> save(workspace, task, started, ending));
      }
    } catch (AssayException e) {
      session.notice("The result was not saved. " + e.getMessage());
    }
    if (notifies) {
      send(task, Alerts.of(task.series(), task.kind(), ending.status(), ending.verdict(), failure));
    }
  }

  private void save(Workspace workspace, Task task, Instant started, Ending ending) {
    Duration taken = Duration.between(started, job.now());
    Saved saved = ending.saved().get();
    RunSeries series = task.series();
    SavedRun run =
        new SavedRun(
            0,
            task.kind(),
            task.name(),
            series.name(),
            series.day(),
            series.dataOf(job, ending.rows()),
            started,
            taken,
            ending.status(),
            saved.record(),
            saved.printed().toString());
    workspace.runs().save(run, session.secrets()::mask);
  }

  private void send(Task task, Alert alert) {
    List<Channel> all = new ArrayList<>(channels);
    Parameters parameters = session.parameters();
    try {
      if (task.file().isPresent()) {
        YamlNode root = YamlFile.read(job.folder().allow(task.file().get()));
        all.addAll(Channel.listIn(root));
        parameters = ParamsBlock.of(root, session);
      }
    } catch (AssayException e) {
      if (all.isEmpty()) {
        delivered = false;
        session.warn(
            "No alert about " + task.name() + " was sent, since its 'notify' cannot be read.");
      }
    }
    if (!all.isEmpty()) {
      delivered = new Notifier(session).send(alert, all, parameters);
    }
  }
}
