package dev.assay.studio.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.Assay;
import dev.assay.check.CheckOptions;
import dev.assay.error.AssayException;
import dev.assay.interactive.ExploredProfile;
import dev.assay.interactive.ExploredVerdict;
import dev.assay.interactive.Loaded;
import dev.assay.interactive.ProjectFiles;
import dev.assay.interactive.RecipeCounts;
import dev.assay.interactive.RecipeSample;
import dev.assay.profile.ProfileOptions;
import dev.assay.report.Figures;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.web.Problems;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import io.javalin.http.Context;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The pages' way to Assay: single jobs, handles that stay loaded, and the folder's files. */
public final class Backend implements AutoCloseable {
  private final Supplier<Settings> settings;
  private final Assay shared;
  private final FileEdits edits;
  private final HandlePool handles;
  private final Problems problems;

  /** Each job gets new settings from the supplier. */
  public Backend(Supplier<Settings> settings) {
    shared = Assay.open(settings.get());
    edits = new FileEdits(shared.interactive().files());
    problems = new Problems(shared.interactive().files());
    this.settings = () -> settings.get().wording(problems.wording());
    handles = new HandlePool(this.settings);
  }

  /** For what the workspace knows, such as its history and schedules. It must run no job. */
  public Assay workspace() {
    return shared;
  }

  public ProjectFiles files() {
    return shared.interactive().files();
  }

  /** The same, read with the tab's parameters. */
  public ProjectFiles files(Links links) {
    return files().withParameters(links.parameters(), links.runDate());
  }

  public FileEdits edits() {
    return edits;
  }

  public HandlePool handles() {
    return handles;
  }

  public Problems problems() {
    return problems;
  }

  /** What the request's work has had to say. */
  public List<String> notices(Context request) {
    return Tasks.of(request).notices().stream().map(problems::plain).toList();
  }

  /** What a page quotes to say which state of the source's files it was made from. */
  public String stamp(OpenTable table) {
    return UUID.nameUUIDFromBytes(files().stamp(table.source()).getBytes(UTF_8)).toString();
  }

  public boolean hasSourceChanged(Context request) {
    String seen = requireNonNullElse(request.header("X-Source"), "");
    return !seen.isEmpty() && !seen.equals(stamp(table(request)));
  }

  /** Refuses to answer for the figures of a page that was made from an earlier file. */
  public void requireSameSource(Context request) {
    if (hasSourceChanged(request)) {
      throw new AssayException(
          "The file has changed since this page was made, so its figures no longer hold. Reload the page.");
    }
  }

  /** The names of the open table's columns; none if it cannot be read. */
  public List<String> columns(Context request) {
    return columns(request, () -> table(request).source());
  }

  /** The names of the columns of a table that a field of a file's form names. */
  public List<String> columnsOfOther(Context request, TextFile file, String field) {
    return new Form(request)
        .optional(field)
        .map(
            location ->
                columns(
                    request,
                    () ->
                        new SourceSpec(
                            location,
                            file.path().toAbsolutePath().resolveSibling(""),
                            ReadOptions.NONE)))
        .orElse(List.of());
  }

  private List<String> columns(Context request, Supplier<SourceSpec> source) {
    try {
      return withSample(request, "Reading the columns", sample -> sample.columns(source.get()));
    } catch (AssayException e) {
      return List.of();
    }
  }

  /** Whether to count all rows unasked. A remote engine may bill for it. */
  public boolean countsUnasked(Context request) {
    SourceSpec source = table(request).source();
    return withSample(request, "Choosing the engine", sample -> sample.countsCheaply(source));
  }

  /** Drops all that is loaded of a table. Nothing else notices that a remote one has changed. */
  public void forget(OpenTable table) {
    Stream.of(table.source(), table.recipe(), table.checks()).forEach(handles::forget);
  }

  /** What was loaded without one was not saved, so it is worked out again when next it is shown. */
  public void requireWorkspace() {
    if (!files().hasWorkspace()) {
      files().requireWorkspace();
      handles.forgetAllButRows();
    }
  }

  public OpenTable table(Context request) {
    return table(Links.of(request));
  }

  public OpenTable table(Links links) {
    return OpenTable.of(files(links), shared::source, links);
  }

  /** Runs one job. {@code stage} says what it does, for whoever waits. */
  public <R> R job(Context request, String stage, Function<Assay, R> work) {
    return job(request, stage, UnaryOperator.identity(), work);
  }

  public <R> R job(
      Context request, String stage, UnaryOperator<Settings> change, Function<Assay, R> work) {
    try (Worker worker = new Worker(change.apply(Links.of(request).given(settings.get())))) {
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
    OpenTable table = table(request);
    SourceSpec source = table.source();
    HandlePool.Loader<ExploredProfile> loader =
        loader(
            request,
            ExploredProfile.class,
            source,
            "",
            "Profiling all rows",
            assay -> assay.interactive().explore(source, ProfileOptions.DEFAULT));
    return handles.with(
        Tasks.of(request),
        table.isTried() ? loader.withoutHistory() : loader,
        "Finding the rows",
        work);
  }

  public <R> R withVerdict(Context request, Function<ExploredVerdict, R> work) {
    Path checks = table(request).checks();
    return handles.with(
        Tasks.of(request),
        loader(
            request,
            ExploredVerdict.class,
            checks,
            files().text(checks),
            "Checking all rows",
            assay ->
                assay
                    .interactive()
                    .explore(
                        checks,
                        new CheckOptions(
                            datedSource(request, checks),
                            Optional.empty(),
                            Optional.empty(),
                            Optional.empty()))),
        "Finding the rows",
        work);
  }

  public <R> R withSample(Context request, String stage, Function<RecipeSample, R> work) {
    Path recipe = table(request).recipe();
    return handles.with(
        Tasks.of(request),
        loader(
            request,
            RecipeSample.class,
            recipe,
            "",
            "Reading the first rows",
            assay -> assay.interactive().sample()),
        stage,
        work);
  }

  public <R> R withCounts(Context request, Function<RecipeCounts, R> work) {
    TextFile recipe = recipe(table(request));
    return handles.with(
        Tasks.of(request),
        loader(
            request,
            RecipeCounts.class,
            recipe.path(),
            recipe.text(),
            "Counting on all rows",
            assay -> assay.interactive().trial(recipe.yaml()).counts()),
        "Finding the rows",
        work);
  }

  /** A handle that was loaded with other parameters is of another version. */
  public static <T extends Loaded> HandlePool.Loader<T> loader(
      Context request,
      Class<T> type,
      Object key,
      String text,
      String stage,
      Function<Assay, T> load) {
    Links links = Links.of(request);
    return new HandlePool.Loader<>(
        type,
        key,
        links.parameters() + " " + links.runDate() + text,
        stage,
        load,
        fresh -> links.given(fresh).watchingSources());
  }

  /** A file's own source, if that is one day's file. Naming it gives a saved run that day. */
  public Optional<SourceSpec> datedSource(Context request, Path file) {
    ProjectFiles files = files(Links.of(request));
    return OpenTable.sourceIn(files, file).filter(source -> TableFiles.isDated(files, source));
  }

  /** Saves a form's edit. A comment goes with the part that it is on, and the page then says so. */
  public void save(Context request, TextFile file, YamlEdit after, String deed) {
    List<String> gone = new ArrayList<>(file.yaml().comments());
    after.comments().forEach(gone::remove);
    edits.save(Map.of(file, after.text()), deed);
    if (!gone.isEmpty()) {
      List<String> quoted =
          gone.stream().map(comment -> "“" + Passwords.hide(comment) + "”").toList();
      Pages.alsoSay(
          request,
          (gone.size() == 1 ? "The comment " : "The comments ")
              + Figures.list(quoted, 3)
              + " went with it. Undo brings all back.");
    }
  }

  /** The recipe as it is saved, or as it would start. */
  public TextFile recipe(OpenTable table) {
    return edits.read(table.recipe(), head(table, table.recipe()) + "steps: []\n");
  }

  /** The checks file as it is saved, or as it would start. */
  public TextFile checks(OpenTable table) {
    return edits.read(table.checks(), head(table, table.checks()) + "purpose: general use\n");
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
