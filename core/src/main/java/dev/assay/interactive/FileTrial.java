package dev.assay.interactive;

import dev.assay.check.Checker;
import dev.assay.check.Verdict;
import dev.assay.connector.FileTarget;
import dev.assay.connector.TableTarget;
import dev.assay.connector.Target;
import dev.assay.destination.Destination;
import dev.assay.destination.Publisher;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.Runner;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.RunRecord;
import dev.assay.workspace.SavedRun;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The text of a recipe or checks file, tried on all rows. Nothing is written or saved. */
public final class FileTrial {
  private static final int RUNS_SEARCHED = 200;
  private static final Duration CLOCK_ROUNDING = Duration.ofMillis(10);
  private final Job job;
  private final YamlEdit text;

  public FileTrial(Job job, YamlEdit text) {
    this.job = job;
    this.text = text;
  }

  /** Finds the mistakes of a checks file, without running it. */
  public void validateChecks() {
    new Checker(job).validate(text.root());
  }

  public Verdict verdict() {
    return new Checker(job).trial(text.root());
  }

  /** Finds the mistakes in a recipe's form, schedule and destination, without running it. */
  public void validateRecipe() {
    text.root()
        .find("schedule")
        .ifPresent(node -> node.placing(() -> Cron.read(node).next(job.now())));
    Recipe recipe = recipe();
    job.read(
        () -> {
          recipe.reads().forEach(this::openIfThere);
          recipe.writes().forEach(target -> Publisher.requireApartFromSources(job, target));
          return recipe;
        });
  }

  private void openIfThere(SourceSpec source) {
    try {
      job.catalog().open(source);
    } catch (AssayException notYet) {
      // Another recipe may be about to write it, and a run says so if not.
    }
  }

  /** What the reading and each step of a recipe do to all rows. */
  public RecipeCounts counts() {
    return new RecipeCounts(job, new Runner(job).count(recipe()));
  }

  public Optional<SourceSpec> destination() {
    return recipe().destination().map(found -> found.target().place());
  }

  public Optional<SourceSpec> rejects() {
    return recipe().rejects().map(found -> found.target().place());
  }

  /**
   * What the destination or the rejects hold now, with the cells of a file of text as it has them.
   */
  public RowSet rowsIn(SourceSpec written) {
    return RowSet.asWritten(
        job,
        recipe().writes().stream()
            .filter(each -> each.target().place().equals(written))
            .findFirst()
            .orElseThrow());
  }

  /**
   * The files and tables that a run would replace, and that hold more than a run of this recipe has
   * put in their place: they are another's, or were added to, or have been edited since.
   */
  public List<String> othersReplaced() {
    List<SavedRun> latestFirst =
        job.folder().workspace().stream()
            .flatMap(
                found ->
                    found
                        .runs()
                        .latest(job.folder().nameOf(text.root().file()), RUNS_SEARCHED)
                        .stream())
            .sorted(Comparator.comparing(SavedRun::id).reversed())
            .toList();
    return recipe().writes().stream()
        .filter(target -> !target.mode().adds() && !isOwn(target, latestFirst) && exists(target))
        .map(this::nameOf)
        .toList();
  }

  private boolean isOwn(Destination target, List<SavedRun> latestFirst) {
    Optional<Instant> changed =
        target.file().map(file -> Instant.ofEpochMilli(file.toFile().lastModified()));
    for (SavedRun run : latestFirst) {
      Instant ended = run.started().plus(run.duration()).plus(CLOCK_ROUNDING);
      boolean untouchedSince = changed.filter(ended::isBefore).isEmpty();
      if (run.record() instanceof RunRecord.Ran ran && ran.written().contains(nameOf(target))) {
        return untouchedSince && !ran.addedTo().contains(nameOf(target));
      }
      // A run that too many rejects stop has written those.
      if (target.holdsRejects()
          && untouchedSince
          && changed.filter(run.started()::isBefore).isPresent()) {
        return true;
      }
    }
    return false;
  }

  private String nameOf(Destination target) {
    return job.session().secrets().mask(target.name());
  }

  private boolean exists(Destination destination) {
    if (destination.file().isPresent()) {
      return Files.exists(destination.file().get());
    }
    if (!destination.target().place().isAddress()
        && job.engines().isEmbedded()
        && !destination.target().place().isPath()) {
      return job.folder()
          .workspace()
          .flatMap(found -> found.relations().find(destination.name(), job.now()))
          .isPresent();
    }
    try (Target target = job.catalog().target(destination.target())) {
      return target instanceof FileTarget file
          ? file.current().isPresent()
          : ((TableTarget) target).describe().isPresent();
    }
  }

  private Recipe recipe() {
    job.requireCurrent();
    return Recipe.of(job, text.root(), Optional.empty());
  }
}
