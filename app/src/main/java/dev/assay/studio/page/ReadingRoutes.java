package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.ProjectFiles;
import dev.assay.interactive.RecipeSample;
import dev.assay.recipe.Preview;
import dev.assay.source.ReadOptions;
import dev.assay.source.Reading;
import dev.assay.source.SourceSpec;
import dev.assay.studio.form.FileForms;
import dev.assay.studio.form.ItemForm;
import dev.assay.studio.form.Submission;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.web.Remedies;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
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
import java.util.stream.Stream;

/** How the source is read. Looking at it another way changes no file, until the user saves that. */
public final class ReadingRoutes {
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
        new Submission(new Form(request), FileForms.READING, Map.of(), List.of()).item();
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
    SourceSpec source = typed(request);
    backend.act(
        request, "Reading the first rows", assay -> assay.interactive().sample().columns(source));
    Links looking = Links.of(request).withReading(YamlText.inline(source.options().written()));
    request.header("HX-Redirect", looking.to("/profile"));
  }

  /** The table's files that would have to change, or the recipe that would have to be made. */
  static List<TextFile> readOtherwise(Backend backend, OpenTable table) {
    if (table.links().reading().isEmpty()) {
      return List.of();
    }
    List<TextFile> saved =
        Stream.of(backend.recipe(table), backend.checks(table)).filter(TextFile::exists).toList();
    return saved.isEmpty()
        ? List.of(backend.recipe(table))
        : saved.stream()
            .filter(
                file ->
                    OpenTable.sourceIn(backend.files(table.links()), file.path())
                        .map(SourceSpec::options)
                        .filter(
                            own ->
                                !own.equals(table.changedFrom(backend.files(table.links()), own)))
                        .isPresent())
            .toList();
  }

  private void save(Context request) {
    OpenTable table = backend.table(request);
    ProjectFiles files = backend.files(table.links());
    // All are worked out first, since each starts from what the files say now.
    Map<TextFile, ReadOptions> readings = new LinkedHashMap<>();
    for (TextFile file : readOtherwise(backend, table)) {
      readings.put(
          file,
          OpenTable.sourceIn(files, file.path())
              .map(own -> table.changedFrom(files, own.options()))
              .orElse(table.source().options()));
    }
    for (Map.Entry<TextFile, ReadOptions> reading : readings.entrySet()) {
      TextFile file = reading.getKey();
      YamlEdit text = file.yaml();
      // The location stays as it is written, since it may hold a parameter or a password.
      YamlNode own = text.root().get("source");
      Map<String, Object> source =
          new LinkedHashMap<>(Map.of("path", (own.isMap() ? own.get("path") : own).text()));
      source.putAll(reading.getValue().written());
      backend
          .edits()
          .save(file, text.set(List.of("source"), source), "change how the source is read");
    }
    request.header("HX-Refresh", "true");
  }
}
