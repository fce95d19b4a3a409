package dev.assay.studio.page;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Choosing what to open, and how it is read. */
public final class OpenRoutes {
  /** Something to open. A folder can be looked into as well. */
  public record Entry(String name, String location, String kind, String size) {
    public String address() {
      return Links.opening(location).firstPage();
    }
  }

  private static final int MOST_LISTED = 500;
  private static final Pattern READABLE =
      Pattern.compile("(?i).*\\.(csv|tsv|txt|psv|dat|json|jsonl|ndjson|parquet|xlsx|gz|zip|ya?ml)");
  private final Backend backend;

  public OpenRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/", this::list);
    routes.get(
        "/open",
        request ->
            request.redirect(Links.opening(new Form(request).required("location")).firstPage()));
    routes.post("/upload", this::upload);
    routes.post("/reading", this::changeReading);
  }

  private void list(Context request) throws IOException {
    Form form = new Form(request);
    String folder = form.text("folder");
    List<Entry> entries = new ArrayList<>();
    if (folder.isEmpty()) {
      backend
          .workspace()
          .tables()
          .relations()
          .forEach(table -> entries.add(new Entry(table.name(), table.name(), table.kind(), "")));
    }
    Path path = backend.files().allow(backend.files().directory().resolve(folder).toAbsolutePath());
    if (!Files.isDirectory(path)) {
      throw new AssayException("There is no folder " + folder + ".");
    }
    try (Stream<Path> files = Files.list(path)) {
      for (Path file :
          files
              .sorted(
                  Comparator.comparing((Path each) -> !Files.isDirectory(each))
                      .thenComparing(Comparator.naturalOrder()))
              .toList()) {
        String name = String.valueOf(file.getFileName());
        boolean isFolder = Files.isDirectory(file);
        if (!name.startsWith(".")
            && Files.exists(file)
            && backend.files().mayUse(file)
            && (isFolder || READABLE.matcher(name).matches())
            && entries.size() < MOST_LISTED) {
          entries.add(
              new Entry(
                  name,
                  folder.isEmpty() ? name : folder + "/" + name,
                  isFolder
                      ? "folder"
                      : name.contains(".recipe.")
                          ? "recipe"
                          : name.contains(".checks.") ? "checks" : "file",
                  isFolder ? "" : Figures.bytes(Files.size(file))));
        }
      }
    }
    Pages.send(
        request, "open", Map.of("links", Links.of(request), "folder", folder, "entries", entries));
  }

  /**
   * Dropped files are copied under uploads, several of them into one folder, and replace nothing.
   */
  private void upload(Context request) throws IOException {
    List<UploadedFile> files = request.uploadedFiles("files");
    if (files.isEmpty()) {
      throw new AssayException("Choose a file first.");
    }
    Path uploads =
        Files.createDirectories(
            backend.files().allow(backend.files().directory().resolve("uploads")));
    Path folder = files.size() == 1 ? uploads : Files.createDirectory(free(uploads, "files"));
    Path last = folder;
    for (UploadedFile file : files) {
      last =
          free(
              folder,
              file.filename()
                  .replaceFirst(".*[/\\\\]", "")
                  .replaceAll("^\\.+|[\\p{Cntrl}*?\\[\\]{}:]", "_"));
      try (InputStream in = file.content()) {
        backend.files().save(last, in);
      }
    }
    request.header(
        "HX-Redirect",
        Links.opening("uploads/" + (files.size() == 1 ? last : folder).getFileName()).firstPage());
  }

  private static Path free(Path folder, String name) {
    Path file = folder.resolve(name);
    for (int copy = 2; Files.exists(file); copy++) {
      file = folder.resolve(name.replaceFirst("(?=\\.|$)", "-" + copy));
    }
    return file;
  }

  /** The options are kept in the recipe, and in the checks file if there is one. */
  private void changeReading(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    TextFile recipe = backend.recipe(table).requireSeen(form);
    Map<String, Object> values = new LinkedHashMap<>();
    ReadOptions.NAMES.forEach(
        name -> form.optional(name).ifPresent(value -> values.put(name, value)));
    ReadOptions options = ReadOptions.of(values);
    SourceSpec source = table.source().withOptions(options);
    backend.act(request, "Reading", assay -> assay.describe(source));
    for (TextFile file : List.of(recipe, backend.checks(table))) {
      if (file.exists() || file.equals(recipe)) {
        backend
            .edits()
            .save(
                file,
                file.yaml().set(List.of("source"), backend.files().written(source, file.path())),
                "change the reading");
      }
    }
    request.header("HX-Refresh", "true");
  }

  /** A reading option as it would be typed. */
  public static String typed(ReadOptions options, String name) {
    Object value = options.written().getOrDefault(name, "");
    return value instanceof Map<?, ?> map
        ? map.entrySet().stream().map(Object::toString).collect(joining(","))
        : value instanceof Collection<?> items
            ? items.stream().map(Object::toString).collect(joining(","))
            : value.toString().replace("\t", "tab");
  }
}
