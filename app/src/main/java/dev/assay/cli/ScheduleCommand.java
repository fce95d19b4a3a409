package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.schedule.Schedules;
import dev.assay.yaml.Cron;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Run recipes, checks and profiles by the clock.",
    subcommands = {
      ScheduleCommand.Add.class,
      ScheduleCommand.Show.class,
      ScheduleCommand.Remove.class,
      ScheduleCommand.Serve.class
    })
final class ScheduleCommand {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Command(
      name = "add",
      header = "Schedule a recipe, a checks file, a project's build, or a source's profile.")
  static final class Add extends AssayCommand {
    @Parameters(
        paramLabel = "FILE_OR_SOURCE",
        description = "A recipe, checks file, folder or source.")
    String target = "";

    @Option(
        names = "--cron",
        paramLabel = "CRON",
        description = "Such as \"0 6 * * *\"; by default, the file's own schedule.")
    @Nullable String cron;

    @Option(names = "--timezone", paramLabel = "ZONE", description = "The zone of --cron (UTC).")
    String zone = "UTC";

    @Option(
        names = "--webhook",
        paramLabel = "URL",
        description = "With --cron, where to post when its status changes.")
    @Nullable String webhook;

    @Override
    int run(Assay assay) {
      if (cron == null && (webhook != null || !zone.equals("UTC"))) {
        throw new AssayException(
            "--timezone and --webhook go with --cron. For the file's own schedule, write them there.");
      }
      print(
          new Schedules(
              List.of(
                  assay
                      .scheduler()
                      .add(
                          assay.source(target),
                          Optional.ofNullable(cron)
                              .map(times -> Cron.of(times, zone, Optional.ofNullable(webhook)))))));
      notice("It runs while assay schedule run, or the studio, is running.");
      return Main.DONE;
    }
  }

  @Command(name = "list", header = "Show the schedules, and when each is next due.")
  static final class Show extends AssayCommand {
    @Override
    int run(Assay assay) {
      print(assay.scheduler().schedules());
      return Main.DONE;
    }
  }

  @Command(name = "remove", header = "Remove a schedule.")
  static final class Remove extends AssayCommand {
    @Parameters(paramLabel = "NAME", description = "As schedule list shows it.")
    String target = "";

    @Override
    int run(Assay assay) {
      assay.scheduler().remove(assay.source(target));
      return Main.DONE;
    }
  }

  @Command(name = "run", header = "Run the schedules, in the foreground, until stopped.")
  static final class Serve extends AssayCommand {
    @Option(names = "--once", description = "Run what is due, and exit.")
    boolean once;

    @Override
    boolean isService() {
      return true;
    }

    @Override
    int run(Assay assay) {
      Schedules schedules = assay.scheduler().schedules();
      if (schedules.list().isEmpty()) {
        throw new AssayException("Nothing is scheduled. Add something with assay schedule add.");
      }

      if (once && !dryRun) {
        return assay.scheduler().runDue(this::notice) ? Main.DONE : Main.NOT_FIT;
      }
      print(schedules);
      if (!dryRun) {
        assay.scheduler().serve(this::notice);
      }
      return Main.DONE;
    }
  }
}
