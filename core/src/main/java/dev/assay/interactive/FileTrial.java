package dev.assay.interactive;

import dev.assay.check.Checker;
import dev.assay.check.Verdict;
import dev.assay.connector.FileTarget;
import dev.assay.connector.TableTarget;
import dev.assay.connector.Target;
import dev.assay.destination.Destination;
import dev.assay.job.Job;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.Runner;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.RunRecord;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The text of a recipe or checks file, tried on all rows. Nothing is written or saved. */
public final class FileTrial {
  private static final int RUNS_SEARCHED = 200;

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
    for (Destination target : recipe().writes()) {
      target.file().ifPresent(job.folder()::allow);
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

  /** The files and tables that a run would replace, and that no saved run of this recipe wrote. */
  public List<String> othersReplaced() {
    List<String> written =
        job.folder().workspace().stream()
            .flatMap(
                found ->
                    found
                        .runs()
                        .latest(job.folder().nameOf(text.root().file()), RUNS_SEARCHED)
                        .stream())
            .flatMap(
                run ->
                    run.record() instanceof RunRecord.Ran ran
                        ? ran.written().stream()
                        : Stream.empty())
            .toList();
    return recipe().writes().stream()
        .filter(
            target -> !target.mode().adds() && !written.contains(nameOf(target)) && exists(target))
        .map(this::nameOf)
        .toList();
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
