package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.Expressions;
import dev.assay.report.Json;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/** What pages do with the file that they edit: its text, undo, and word of a change elsewhere. */
public final class FileRoutes {
  private final Backend backend;

  public FileRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/file",
        request ->
            Pages.send(
                request,
                "filePage",
                Map.of("path", new Form(request).text("path"), "links", Links.of(request))));
    routes.get("/file/text", this::text);
    routes.post("/file/check", this::check);
    routes.post("/file/save", this::save);
    routes.post(
        "/file/undo",
        request -> revert(request, "Undone: ", backend.edits()::undone, backend.edits()::undo));
    routes.post(
        "/file/redo",
        request -> revert(request, "Redone: ", backend.edits()::redone, backend.edits()::redo));
    routes.get("/changes", this::changes);
    routes.get("/banners", this::banners);
    routes.get(
        "/columns",
        request -> Pages.send(request, "columns", Map.of("columns", backend.columns(request))));
    routes.get("/functions", request -> Pages.send(request, Json.array(Expressions.functions())));
  }

  /** The open table's recipe or checks file, or else a YAML or SQL file by its path. */
  private TextFile file(Context request) {
    Form form = new Form(request);
    if (!form.has("path")) {
      OpenTable table = backend.table(request);
      return form.text("file").equals("checks") ? backend.checks(table) : backend.recipe(table);
    }
    String path = form.text("path");
    if (!path.matches("(?i).*\\.(ya?ml|sql)")) {
      throw new AssayException("Only recipes, checks files and SQL files can be edited here.");
    }
    String start =
        "assay: 1\nsource: \n" + (path.contains(".checks.") ? "purpose: \n" : "steps: []\n");
    return backend
        .edits()
        .read(backend.files().directory().resolve(path), isSql(path) ? "" : start);
  }

  private static boolean isSql(String name) {
    return name.matches("(?i).*\\.sql");
  }

  private void text(Context request) {
    TextFile file = file(request);
    Pages.send(
        request,
        "fileText",
        Map.of(
            "file",
            file,
            "name",
            backend.files().relative(file.path()),
            "query",
            String.valueOf(request.queryString()),
            "language",
            isSql(file.name()) ? "sql" : "yaml"));
  }

  /** The text that was typed, with the file's own passwords and line ends. */
  private static String typed(Form form, TextFile file) {
    String text = Passwords.restore(form.text("text").replace("\r\n", "\n"), file.text());
    return file.text().contains("\r\n") ? text.replace("\n", "\r\n") : text;
  }

  private void check(Context request) {
    TextFile file = file(request);
    validate(request, file, typed(new Form(request), file));
    Pages.sendText(request, isSql(file.name()) ? "" : "Valid.");
  }

  private void validate(Context request, TextFile file, String text) {
    if (isSql(file.name())) {
      return;
    }
    try {
      YamlEdit edited = YamlEdit.of(text, file.path());
      backend.act(
          request,
          "Checking the text",
          assay -> {
            if (OpenTable.isRecipe(edited)) {
              assay.interactive().trial(edited).validateRecipe();
              assay.interactive().sample().preview(edited, OptionalInt.empty());
            } else {
              assay.interactive().trial(edited).validateChecks();
            }
          });
    } catch (AssayException e) {
      throw e.place().filter(place -> Path.of(place.file()).endsWith(file.name())).isPresent()
          ? Refusal.inText("text", e)
          : e;
    }
  }

  /** Text with a mistake is saved if the user insists: it may be on its way to being right. */
  private void save(Context request) {
    Form form = new Form(request);
    TextFile file = file(request);
    String text = typed(form, file);
    List<String> doubts = new ArrayList<>();
    if (!file.version().equals(form.text("base"))) {
      doubts.add(
          file.name()
              + " has changed since you began to type, and this text would replace that change.");
    }
    try {
      validate(request, file, text);
      new Overwrites(backend).ofSchedule(request, file, text).ifPresent(doubts::add);
    } catch (AssayException e) {
      doubts.add("The text has a mistake: " + backend.problems().words(e));
    }
    if (!doubts.isEmpty()) {
      form.confirm(String.join(" ", doubts), "Save it anyway");
    }
    Optional<OpenTable> table =
        Optional.of(request).filter(asked -> !form.has("path")).map(backend::table);
    backend.edits().save(Map.of(file, text), "edit the text");
    Pages.saved(request, "Saved " + file.name() + ".").status(HttpStatus.NO_CONTENT);
    table.ifPresent(before -> follow(request, before, file));
  }

  /** A file that now names another source is no longer that of the open table, so it is opened. */
  private void follow(Context request, OpenTable before, TextFile file) {
    Optional<SourceSpec> named = OpenTable.sourceIn(backend.files(before.links()), file.path());
    if (named
        .filter(source -> !OpenTable.isSameTable(backend.files(), source, before.source()))
        .isPresent()) {

      request.header(
          "HX-Redirect",
          before.links().turningTo(backend.files().relative(file.path())).firstPage());
    }
  }

  private void revert(
      Context request,
      String word,
      Function<TextFile, Optional<TextFile>> outcome,
      Function<TextFile, String> step) {
    OpenTable table = backend.table(request);
    TextFile file = file(request).requireSeen(new Form(request));
    outcome
        .apply(file)
        .flatMap(then -> new Overwrites(backend).ofSchedule(request, file, then.text()))
        .ifPresent(
            danger -> {
              throw new AssayException(danger + " Remove the schedule first.");
            });
    Pages.saved(request, word + step.apply(file) + ".").status(HttpStatus.NO_CONTENT);
    leaveIfGone(request, table, file);
  }

  /** Undo and Redo can remove and make the file that the page was made from. */
  private void leaveIfGone(Context request, OpenTable table, TextFile file) {
    boolean exists = Files.exists(file.path());
    if (!exists && table.links().opensYaml() && table.savedIn().equals(Optional.of(file.path()))) {
      request.header("HX-Redirect", "/");
    } else if (file.path().equals(table.checks())
        && (exists != file.exists() || !backend.table(request).checks().equals(file.path()))) {
      // Without a checks file, Verdict is the form for a draft.
      request.header("HX-Refresh", "true");
    }
  }

  private void banners(Context request) {
    OpenTable table = backend.table(request);
    Pages.send(
        request, "banners", Map.of("banners", Banners.of(backend, table), "links", table.links()));
  }

  /** A sentence, if the source or the page's file is no longer as the page shows it. */
  private void changes(Context request) {
    Form form = new Form(request);
    Json news = Json.object();
    if (backend.hasSourceChanged(request)) {
      SourceSpec source = backend.table(request).source();
      // All that is known of a database's table is that its file has changed.
      String name =
          backend
              .files()
              .pathOf(source)
              .filter(Files::isRegularFile)
              .map(backend.files()::relative)
              .orElse(source.location());
      news.put("said", name + " has changed since this page was made.").put("reload", true);
    } else if (form.has("version") && !file(request).version().equals(form.text("version"))) {
      news.put("said", file(request).name() + " was changed in another tab or an editor.");
    } else if (form.has("shows") && backend.handles().hasChangedFiles(file(request).path())) {
      news.put(
              "said",
              "A table that "
                  + file(request).name()
                  + " reads has changed since this page was made.")
          .put("reload", true);
    }
    Pages.send(request, news);
  }
}
