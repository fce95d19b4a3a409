package dev.assay.schedule;

import dev.assay.alert.Channel;
import dev.assay.check.CheckOptions;
import dev.assay.check.ChecksFile;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.profile.ProfileOptions;
import dev.assay.project.BuildOptions;
import dev.assay.project.ProjectBuilder;
import dev.assay.project.SingleRun;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.RunOptions;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/** What can be scheduled. */
enum ScheduledJob {
  PROFILE,
  CHECK,
  RUN,
  BUILD;

  /** {@code root} is the target's content, if it is a YAML file. */
  static ScheduledJob of(Path target, Optional<YamlNode> root) {
    if (ProjectBuilder.isProject(target)) {
      return BUILD;
    }
    return root.map(node -> node.has("steps") || node.has("destination") ? RUN : CHECK)
        .orElse(PROFILE);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Fails now for the mistakes that would make every run fail. */
  void validate(Job job, SourceSpec target) {
    switch (this) {
      case PROFILE -> job.read(() -> job.catalog().open(target));
      case BUILD -> ProjectBuilder.status(job.session(), fileOf(target), BuildOptions.DEFAULT);
      case CHECK -> ChecksFile.read(job, fileOf(target));
      case RUN -> Recipe.read(job, fileOf(target), Optional.empty());
    }
  }

  /** Runs it, and gives its status. A build tells the schedule's own channels itself. */
  String perform(
      Session session, Supplier<Recorder> recorder, List<Channel> channels, SourceSpec target) {
    switch (this) {
      case BUILD -> {
        return ProjectBuilder.unattended(session, fileOf(target), channels).status();
      }
      case PROFILE -> recorder.get().profile(target, ProfileOptions.DEFAULT);
      case RUN ->
          SingleRun.ofRecipe(
              session,
              fileOf(target),
              RunOptions.DEFAULT,
              () -> recorder.get().run(fileOf(target), RunOptions.DEFAULT));
      case CHECK -> {
        return Recorder.statusOf(
            SingleRun.ofChecks(
                session,
                fileOf(target),
                CheckOptions.DEFAULT,
                () -> recorder.get().check(fileOf(target), CheckOptions.DEFAULT),
                verdict -> verdict));
      }
    }
    return "done";
  }

  static Path fileOf(SourceSpec target) {
    return target.base().resolve(target.location());
  }
}
