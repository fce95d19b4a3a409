package dev.assay.studio.work;

import dev.assay.Assay;
import dev.assay.check.CheckOptions;
import dev.assay.interactive.ExploredProfile;
import dev.assay.interactive.ExploredVerdict;
import dev.assay.interactive.ProjectFiles;
import dev.assay.interactive.RecipeSample;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Links;
import dev.assay.yaml.YamlText;
import io.javalin.http.Context;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The pages' way to Assay: single jobs, handles that stay loaded, and the folder's files. */
public final class Backend implements AutoCloseable {
  private final Supplier<Settings> settings;
  private final Assay shared;
  private final FileEdits edits;
  private final HandlePool handles;

  /** Each job gets new settings from the supplier. */
  public Backend(Supplier<Settings> settings) {
    this.settings = settings;
    shared = Assay.open(settings.get());
    edits = new FileEdits(shared.files());
    handles = new HandlePool(() -> new Worker(settings.get().watchingSources()));
  }

  /** For what the workspace knows, such as its history and schedules. It must run no job. */
  public Assay workspace() {
    return shared;
  }

  public ProjectFiles files() {
    return shared.files();
  }

  public FileEdits edits() {
    return edits;
  }

  public HandlePool handles() {
    return handles;
  }

  public OpenTable table(Context request) {
    return OpenTable.of(shared, Links.of(request));
  }

  /** Runs one job. {@code stage} says what it does, for whoever waits. */
  public <R> R job(Context request, String stage, Function<Assay, R> work) {
    return job(request, stage, UnaryOperator.identity(), work);
  }

  public <R> R job(
      Context request, String stage, UnaryOperator<Settings> change, Function<Assay, R> work) {
    try (Worker worker = new Worker(change.apply(settings.get()))) {
      return worker.run(Tasks.of(request), stage, work);
    }
  }

  /** Runs one job that gives nothing back. */
  public void act(Context request, String stage, Consumer<Assay> work) {
    job(
        request,
        stage,
        assay -> {
          work.accept(assay);
          return assay;
        });
  }

  public <R> R withProfile(Context request, Function<ExploredProfile, R> work) {
    SourceSpec source = table(request).source();
    return handles.with(
        Tasks.of(request),
        new HandlePool.Loader<>(
            ExploredProfile.class,
            source,
            "",
            "Profiling all rows",
            assay -> assay.explore(source, ProfileOptions.DEFAULT)),
        "Finding the rows",
        work);
  }

  public <R> R withVerdict(Context request, Function<ExploredVerdict, R> work) {
    Path checks = table(request).checks();
    return handles.with(
        Tasks.of(request),
        new HandlePool.Loader<>(
            ExploredVerdict.class,
            checks,
            files().text(checks),
            "Checking all rows",
            assay -> assay.explore(checks, CheckOptions.DEFAULT)),
        "Finding the rows",
        work);
  }

  public <R> R withSample(Context request, String stage, Function<RecipeSample, R> work) {
    Path recipe = table(request).recipe();
    return handles.with(
        Tasks.of(request),
        new HandlePool.Loader<>(
            RecipeSample.class, recipe, "", "Reading the first rows", Assay::sample),
        stage,
        work);
  }

  /** The recipe as it is saved, or as it would start. */
  public TextFile recipe(OpenTable table) {
    return edits.read(table.recipe(), head(table, table.recipe()) + "steps: []\n");
  }

  /** The checks file as it is saved, or as it would start. */
  public TextFile checks(OpenTable table) {
    return edits.read(table.checks(), head(table, table.checks()) + "purpose: any use\n");
  }

  private String head(OpenTable table, Path file) {
    return "assay: 1\n" + YamlText.block(Map.of("source", files().written(table.source(), file)));
  }

  @Override
  public void close() {
    handles.close();
    shared.close();
  }
}
