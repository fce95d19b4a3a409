package dev.assay.project;

import dev.assay.alert.Channel;
import dev.assay.check.ResultNotFit;
import dev.assay.check.Verdict;
import dev.assay.destination.RunStopped;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.project.BuildResult.NodeResult;
import dev.assay.project.BuildResult.Status;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.session.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The job behind {@code assay build}. */
public final class ProjectBuilder {
  private final Session session;
  private final Project project;
  private final BuildOptions options;
  private final boolean notifies;
  private final BuildState state;
  private final Preflight preflight;
  private final Map<Member, NodeResult> results = new LinkedHashMap<>();

  private ProjectBuilder(Session session, Project project, BuildOptions options, boolean notifies) {
    this.session = session;
    this.options = options;
    this.project = project;
    this.notifies = notifies;
    state = new BuildState(session);
    preflight = new Preflight(session);
  }

  /** Whether a path is a folder with something to build in it. */
  public static boolean isProject(Path folder) {
    return Files.isDirectory(folder) && !filesIn(folder).isEmpty();
  }

  /** A project's files, whatever mistakes they have. */
  public static List<Path> filesIn(Path folder) {
    return Project.filesIn(folder);
  }

  public static BuildResult build(Session session, Path folder, BuildOptions options) {
    return session.notifies() && !session.isDryRun()
        ? new ProjectAlerts(session, folder, List.of())
            .around(() -> build(session, folder, options, true))
        : build(session, folder, options, false);
  }

  /**
   * For a build that nobody watches: its files send their alerts, and these channels hear of the
   * whole.
   */
  public static BuildResult unattended(Session session, Path folder, List<Channel> channels) {
    return new ProjectAlerts(session, folder, channels)
        .around(() -> build(session, folder, BuildOptions.DEFAULT, true));
  }

  private static BuildResult build(
      Session session, Path folder, BuildOptions options, boolean notifies) {
    long started = System.nanoTime();
    Project project = Project.read(session, folder);
    // Made now, so that the files before the first table are remembered too.
    if (!session.isDryRun() && session.engines().isEmbedded() && project.writesTables()) {
      session.folder().requireWorkspace();
    }
    List<NodeResult> nodes = new ProjectBuilder(session, project, options, notifies).build();
    return new BuildResult(nodes, Duration.ofNanos(System.nanoTime() - started));
  }

  /**
   * The files that such a build would take, and how each stands. It runs and type-checks nothing.
   */
  public static ProjectStatus status(Session session, Path folder, BuildOptions options) {
    ProjectBuilder builder =
        new ProjectBuilder(session, Project.read(session, folder), options, false);
    List<Member> selected = Selectors.of(builder.project.members(), options.select());
    Set<Member> due = builder.due(selected);
    return new ProjectStatus(
        selected.stream()
            .map(
                member -> {
                  Optional<BuildState.Last> last = builder.state.last(member);
                  return new ProjectStatus.NodeState(
                      member.node(),
                      last.map(BuildState.Last::status),
                      last.map(BuildState.Last::time),
                      !due.contains(member));
                })
            .toList());
  }

  public static ProjectLineage lineage(Session session, Path folder) {
    return new ProjectBuilder(session, Project.read(session, folder), BuildOptions.DEFAULT, false)
        .lineage();
  }

  private ProjectLineage lineage() {
    Preflight all = new Preflight(session);
    project.members().forEach(member -> all.check(member, !isBuilt(member)));
    return LineageLinks.of(project.members(), all);
  }

  /** Whether its tables are there as its definition makes them, so that they can be looked at. */
  private boolean isBuilt(Member member) {
    return results.containsKey(member)
        ? results.get(member).status().wentWell()
        : state.isUpToDate(member);
  }

  /** Those that have changed, and those that read what they write. */
  private Set<Member> due(List<Member> members) {
    Set<Member> due = new LinkedHashSet<>();
    for (Member member : members) {
      if (member.writers.stream().anyMatch(due::contains) || needsBuilding(member)) {
        due.add(member);
      }
    }
    return due;
  }

  /** An append that has been made could only be refused, so it is not made again even if asked. */
  private boolean needsBuilding(Member member) {
    return (options.all() && !member.file.appendsOnce()) || !state.isUpToDate(member);
  }

  private List<NodeResult> build() {
    List<Member> selected = Selectors.of(project.members(), options.select());
    Set<Member> due = due(selected);
    due.forEach(member -> preflight.check(member, true));
    Project.refuse(preflight.problems(), session.wording());
    for (Member member : selected) {
      NodeResult result = settle(member, due.contains(member));
      results.put(member, result);
      options.progress().accept(new BuildOptions.Advance(result, results.size(), selected.size()));
    }
    return withWhatFailuresTouch();
  }

  private NodeResult settle(Member member, boolean due) {
    List<String> blockers =
        member.predecessors().filter(this::holdsBack).map(other -> other.name).toList();
    if (!blockers.isEmpty()) {
      return NodeResult.of(
          member.node(), Status.SKIPPED, Text.of("Held back by " + Figures.list(blockers, 3)));
    }
    if (due && session.isDryRun()) {
      return preflight
          .unreadable(member)
          .map(failure -> NodeResult.of(member.node(), Status.FAILED, words(failure)))
          .orElseGet(() -> NodeResult.of(member.node(), Status.DUE, Text.EMPTY));
    }
    // A writer that has run may have left its table as it was.
    if (!due || !needsBuilding(member)) {
      return NodeResult.of(member.node(), Status.UNCHANGED, Text.EMPTY);
    }
    return run(member);
  }

  /** One that is not selected holds back too, if it is known that it would not be fit. */
  private boolean holdsBack(Member earlier) {
    NodeResult result = results.get(earlier);
    return result != null
        ? !result.status().wentWell()
        : state.stillHolding(earlier).equals(Optional.of(Status.NOT_FIT));
  }

  private NodeResult run(Member member) {
    long started = System.nanoTime();
    Optional<String> inputs = state.inputs(member).filter(digest -> isSteady(member));
    ProjectFile.Outcome outcome;
    boolean stopped = false;
    try {
      outcome = member.file.namesAllTables() ? runFile(member) : runWatched(member);
    } catch (AssayException e) {
      if (e instanceof EngineException failure && failure.isCancelled()) {
        throw e;
      }
      stopped = e instanceof RunStopped;
      outcome =
          new ProjectFile.Outcome(
              Status.FAILED,
              words(e),
              Optional.empty(),
              e instanceof ResultNotFit unfit ? Optional.of(unfit.verdict()) : Optional.empty());
    }
    boolean timeless = SingleRun.isTimeless(outcome.verdict());
    state.save(member, outcome.status(), inputs.filter(digest -> timeless));
    return new NodeResult(
        member.node(),
        outcome.status(),
        outcome.words(),
        stopped,
        Duration.ofNanos(System.nanoTime() - started),
        outcome.run(),
        outcome.verdict(),
        List.of());
  }

  private ProjectFile.Outcome runFile(Member member) {
    return member.file.run(
        session,
        () -> {
          Job job = Job.start(session, member::dependsOn);
          return notifies ? Recorder.unattended(job, List.of()) : new Recorder(job);
        });
  }

  /** Fails a script that turns out to write what an earlier file has read. */
  private ProjectFile.Outcome runWatched(Member script) {
    Map<TableRef, Optional<String>> before = state.versions(results.keySet());
    ProjectFile.Outcome outcome = runFile(script);
    state
        .versions(results.keySet())
        .forEach(
            (table, version) -> {
              if (!version.equals(before.get(table))) {
                throw new AssayException(
                    "The script changed %s after other files had read it. Name that table in full in a plain statement too, such as CREATE TABLE IF NOT EXISTS, so that they come after this file."
                        .formatted(table.name()));
              }
            });
    return outcome;
  }

  private Text words(AssayException failure) {
    return new Text(
        Project.describe(failure, session.wording()).spans().stream()
            .map(
                span ->
                    new Text.Span(
                        span.tone(), session.secrets().maskMessage(span.text()), span.quote()))
            .toList());
  }

  /** Its inputs are there by now, so what could not be checked before can be. */
  private boolean isSteady(Member member) {
    return preflight
        .of(member)
        .or(
            () -> {
              Preflight late = new Preflight(session);
              late.check(member, false);
              return late.of(member);
            })
        .filter(ProjectFile.Checked::steady)
        .isPresent();
  }

  private List<NodeResult> withWhatFailuresTouch() {
    if (results.values().stream().noneMatch(result -> result.status() == Status.NOT_FIT)) {
      return List.copyOf(results.values());
    }
    ProjectLineage lineage = lineage();
    List<NodeResult> nodes = new ArrayList<>();
    results.forEach(
        (member, result) ->
            nodes.add(
                result.status() == Status.NOT_FIT
                    ? result.touching(touched(member, result, lineage))
                    : result));
    return nodes;
  }

  private List<ColumnRef> touched(Member checks, NodeResult result, ProjectLineage lineage) {
    List<String> tables = LineageLinks.namesOf(checks.judged().orElseThrow(), checks);
    return result.verdict().orElseThrow().rules().stream()
        .filter(rule -> rule.status() == Verdict.Status.FAILED)
        .flatMap(rule -> rule.columns().stream())
        .flatMap(column -> tables.stream().map(table -> new ColumnRef(table, column)))
        .flatMap(column -> lineage.touchedBy(column).stream())
        .distinct()
        .toList();
  }
}
