package dev.assay.project;

import dev.assay.check.CheckOptions;
import dev.assay.check.Verdict;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.job.RunSeries;
import dev.assay.project.BuildResult.Status;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A recipe or checks file that is run by itself, just as a build would run it, is built by that.
 * Otherwise the next build would do the same work again, which an append refuses.
 */
public final class SingleRun {
  private record Ending(Status status, boolean steady) {}

  private final Session session;
  private final Member member;
  private final BuildState state;
  private final Optional<String> inputs;

  private SingleRun(Session session, Member member) {
    this.session = session;
    this.member = member;
    state = new BuildState(session);
    inputs = state.inputs(member);
  }

  /** {@code work} starts a job of its own, and runs the recipe with these options. */
  public static RunResult ofRecipe(
      Session session, Path file, RunOptions options, Supplier<RunResult> work) {
    Optional<SingleRun> run =
        options.output().isPresent() ? Optional.empty() : of(session, file, options.source());
    return run.isEmpty()
        ? work.get()
        : run.get()
            .noting(
                work,
                result -> new Ending(Status.DONE, result.steady() && isTimeless(result.checks())));
  }

  /** The same for a checks file. The job that {@code work} starts is the session's last. */
  public static <T> T ofChecks(
      Session session,
      Path file,
      CheckOptions options,
      Supplier<T> work,
      Function<T, Verdict> verdictOf) {
    // With other values it is a what-if, which writes nothing and must not pass for the file's
    // state.
    Optional<SingleRun> run =
        RunSeries.given(session).isEmpty() ? of(session, file, options.source()) : Optional.empty();
    return run.isEmpty()
        ? work.get()
        : run.get()
            .noting(
                work,
                verdictOf.andThen(
                    verdict ->
                        new Ending(
                            ChecksOfTable.statusOf(verdict), isTimeless(Optional.of(verdict)))));
  }

  static boolean isTimeless(Optional<Verdict> verdict) {
    return verdict.filter(found -> found.basis().dependsOnClock()).isEmpty();
  }

  private static Optional<SingleRun> of(Session session, Path file, Optional<SourceSpec> source) {
    if (session.isDryRun() || !session.keepsHistory() || session.folder().workspace().isEmpty()) {
      return Optional.empty();
    }
    try {
      return Project.memberAlone(session, file)
          .filter(member -> member.file.source().isPresent())
          .filter(member -> source.isEmpty() || source.equals(member.file.source()))
          .map(member -> new SingleRun(session, member));
    } catch (AssayException mistake) {
      // The run itself reports it.
      return Optional.empty();
    }
  }

  private <T> T noting(Supplier<T> work, Function<T, Ending> toEnding) {
    T result;
    try {
      result = work.get();
    } catch (AssayException e) {
      // A run that fails writes nothing, so what the last one built from the same inputs stands.
      boolean cancelled = e instanceof EngineException failure && failure.isCancelled();
      if (!cancelled && !state.wasBuiltFrom(member, inputs)) {
        save(new Ending(Status.FAILED, false));
      }
      throw e;
    }
    save(toEnding.apply(result));
    return result;
  }

  private void save(Ending ending) {
    try {
      state.save(member, ending.status(), inputs.filter(digest -> ending.steady()));
    } catch (AssayException e) {
      session.notice("A build will not know of this run. " + e.getMessage());
    }
  }
}
