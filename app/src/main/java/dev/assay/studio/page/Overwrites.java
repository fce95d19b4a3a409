package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.schedule.Schedule;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/**
 * A recipe that is about to run, or will run unwatched, replaces nothing but its own last result
 * unasked.
 */
record Overwrites(Backend backend) {
  /** What to ask, if these recipes would replace anything else. */
  Optional<String> question(Context request, List<YamlEdit> recipes) {
    List<String> others =
        backend.job(
            request,
            "Checking the destination",
            assay ->
                recipes.stream()
                    .flatMap(recipe -> assay.interactive().trial(recipe).othersReplaced().stream())
                    .toList());
    return Optional.of(others)
        .filter(names -> !names.isEmpty())
        .map(
            names ->
                "A run would replace "
                    + Figures.list(names)
                    + ". What is there now is not just the recipe’s last result, and would be lost.");
  }

  /** What another text would have a schedule replace, unless it would replace that as it is. */
  Optional<String> ofSchedule(Context request, TextFile file, String text) {
    List<Schedule> all = schedules();
    Optional<Schedule> own = scheduleOf(file, all);
    if (own.isEmpty() && !hasBuild(all)) {
      return Optional.empty();
    }
    return ofText(request, file, text)
        .filter(
            question ->
                own.filter(Schedule::paused).isPresent()
                    || !ofText(request, file, file.text()).equals(Optional.of(question)))
        .map(question -> whyUnwatched(own) + " " + question);
  }

  private static String whyUnwatched(Optional<Schedule> schedule) {
    return schedule
        .map(
            own ->
                own.paused()
                    ? "This recipe has a paused schedule, which may start again."
                    : "This recipe is scheduled.")
        .orElse("A build is scheduled, which may run this recipe.");
  }

  private Optional<String> ofText(Context request, TextFile file, String text) {
    try {
      return question(request, List.of(YamlEdit.of(text, file.path())));
    } catch (AssayException noRecipeThatRuns) {
      return Optional.empty();
    }
  }

  /** The schedule of the recipe itself. */
  Optional<Schedule> scheduleOf(TextFile recipe) {
    return scheduleOf(recipe, schedules());
  }

  private Optional<Schedule> scheduleOf(TextFile recipe, List<Schedule> all) {
    String name = backend.files().nameOf(recipe.path());
    return all.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** By itself, or perhaps in a build. */
  boolean isScheduled(TextFile recipe) {
    List<Schedule> all = schedules();
    return scheduleOf(recipe, all).isPresent() || hasBuild(all);
  }

  private static boolean hasBuild(List<Schedule> all) {
    return all.stream().anyMatch(each -> each.job().equals("build"));
  }

  private List<Schedule> schedules() {
    return backend.workspace().scheduler().schedules().list();
  }
}
