package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.RecipeSample;
import dev.assay.recipe.Preview;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.source.SourceSpec;
import dev.assay.studio.form.FileForms;
import dev.assay.studio.form.ItemForm;
import dev.assay.studio.form.Items;
import dev.assay.studio.form.Patch;
import dev.assay.studio.form.Submission;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.web.Remedies;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.ReadingChange;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** How the source is read. Looking at it another way changes no file, until the user saves that. */
public final class ReadingRoutes {
  private static final List<String> SOURCE = List.of("source");
  private final Backend backend;

  public ReadingRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/reading", this::form);
    routes.post("/reading/preview", this::preview);
    routes.post("/reading/look", this::look);
    routes.post("/reading/save", this::save);
  }

  private void form(Context request) {
    OpenTable table = backend.table(request);
    ItemForm form = ItemForm.of(FileForms.READING, FileForms.reading(table.source().options()));
    Pages.send(
        request,
        "reading",
        Map.of("links", table.links(), "form", form, "columns", backend.columns(request)));
  }

  private SourceSpec typed(Context request) {
    SourceSpec source = backend.table(request).source();
    Map<String, Object> options =
        new Submission(
                new Form(request),
                FileForms.READING,
                FileForms.reading(source.options()),
                List.of())
            .item();
    options.forEach(
        (name, value) -> {
          try {
            ReadOptions unused = ReadOptions.of(Map.of(name, value));
          } catch (AssayException e) {
            throw Refusal.of("item." + name, Remedies.problem(e));
          }
        });
    return source.withOptions(ReadOptions.of(options));
  }

  private void preview(Context request) {
    OpenTable table = backend.table(request);
    SourceSpec source = typed(request);
    Optional<Preview> before = before(request, table);
    YamlEdit recipe = reading(table, source);
    ReadingPreview shown =
        backend.job(
            request,
            "Reading the first rows",
            assay -> {
              RecipeSample sample = assay.interactive().sample();
              Preview rows = sample.preview(recipe, OptionalInt.empty());
              Reading reading = sample.reading(source);
              ReadOptions found = reading.layout().with(sample.spelling(source).written());
              return new ReadingPreview(reading, source.options(), found, rows, before);
            });
    Pages.send(request, "readingPreview", Map.of("shown", shown));
  }

  private Optional<Preview> before(Context request, OpenTable table) {
    YamlEdit recipe = reading(table, table.source());
    try {
      return Optional.of(
          backend.withSample(
              request,
              "Reading the first rows",
              sample -> sample.preview(recipe, OptionalInt.empty())));
    } catch (AssayException unreadable) {
      return Optional.empty();
    }
  }

  /** A recipe that only reads a source. */
  private YamlEdit reading(OpenTable table, SourceSpec source) {
    Object written = backend.files().written(source, table.recipe());
    return YamlEdit.of(
        YamlText.block(Map.of("assay", 1, "source", written, "steps", List.of())), table.recipe());
  }

  private void look(Context request) {
    OpenTable table = backend.table(request);
    SourceSpec source = typed(request);
    Links looking =
        backend.job(
            request,
            "Reading the first rows",
            assay -> {
              RecipeSample sample = assay.interactive().sample();
              sample.columns(source);
              Links named = table.looking(source.options());
              return backend.table(named).savedIn().isEmpty() && namesTheUsualSheet(source, sample)
                  ? table.looking(source.options().without("sheet"))
                  : named;
            });
    request.header("HX-Redirect", looking.to("/profile"));
  }

  /** The sheet that is read unasked is the same table by its name, with the same files. */
  private static boolean namesTheUsualSheet(SourceSpec source, RecipeSample sample) {
    Optional<String> sheet = source.options().sheet();
    try {
      return sheet.isPresent()
          && sheet.equals(sample.reading(source.withOptions(ReadOptions.NONE)).layout().sheet());
    } catch (AssayException noneIsUsual) {
      return false;
    }
  }

  /**
   * The table's files that lack the tab's changes, each with the reading that they would give it.
   */
  static Map<TextFile, ReadOptions> unsaved(Backend backend, OpenTable table) {
    Map<TextFile, ReadOptions> readings = new LinkedHashMap<>();
    if (table.isTried() && table.savedIn().isEmpty()) {
      readings.put(backend.recipe(table), table.source().options());
    } else if (table.isTried()) {
      for (TextFile file : List.of(backend.recipe(table), backend.checks(table))) {
        OpenTable.sourceIn(backend.files(table.links()), file.path())
            .map(SourceSpec::options)
            .filter(own -> !own.equals(table.changed(own)))
            .ifPresent(own -> readings.put(file, table.changed(own)));
      }
    }
    return readings;
  }

  private void save(Context request) {
    OpenTable table = backend.table(request);
    Map<TextFile, String> texts = new LinkedHashMap<>();
    unsaved(backend, table)
        .forEach(
            (file, options) -> texts.put(file, withReading(table, file.yaml(), options).text()));
    backend.edits().save(texts, "change how the source is read");
    request.header("HX-Redirect", table.looking(table.saved()).to(Links.pageOf(request)));
  }

  /** Only the options that differ are touched. The location may hold a parameter or a password. */
  private YamlEdit withReading(OpenTable table, YamlEdit file, ReadOptions options) {
    YamlNode own = file.root().get("source");
    Map<String, Object> old = own.isMap() ? Items.at(file, SOURCE) : Map.of("path", own.text());
    Map<String, Object> now = new LinkedHashMap<>(old);
    now.putAll(
        ReadingChange.between(backend.files(table.links()).sourceIn(file).options(), options)
            .options());
    now.values().removeIf(Optional.class::isInstance);
    return own.isMap()
        ? Patch.of(file, SOURCE, old, now, List.of())
        : now.equals(old) ? file : file.set(SOURCE, now);
  }
}
