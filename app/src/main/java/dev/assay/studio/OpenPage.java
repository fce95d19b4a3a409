package dev.assay.studio;

import static java.util.stream.Collectors.joining;

import dev.assay.connector.AtomicFile;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.query.TableList;
import dev.assay.report.Figures;
import dev.assay.session.Session;
import dev.assay.source.ReadOptions;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Choosing what to open, and how it is read. */
public final class OpenPage {
  /** Something to open. A folder can be looked into as well. */
  public record Entry(String name, String location, String kind, String size) {
    public String address() {
      return Subject.firstPage(location);
    }
  }

  private static final int MOST_LISTED = 500;
  private static final Pattern READABLE =
      Pattern.compile("(?i).*\\.(csv|tsv|txt|psv|dat|json|jsonl|ndjson|parquet|xlsx|gz|zip|ya?ml)");
  private final Desk desk;

  OpenPage(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/", this::list);
    routes.get(
        "/open",
        request -> request.redirect(Subject.firstPage(new Form(request).required("location"))));
    routes.post("/upload", this::upload);
    routes.post("/reading", this::changeReading);
  }

  private void list(Context request) throws IOException {
    Form form = new Form(request);
    String folder = form.text("folder");
    List<Entry> entries = new ArrayList<>();
    if (folder.isEmpty()) {
      TableList.of(desk.files)
          .relations()
          .forEach(
              table ->
                  entries.add(new Entry(table.name(), table.name(), Schema.key(table.kind()), "")));
    }
    Path path =
        desk.files.folder().allow(desk.files.folder().directory().resolve(folder).toAbsolutePath());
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
            && desk.files.folder().mayUse(file)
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
        request,
        "open",
        Map.of(
            "links",
            new Links(form.optional("open").orElse(null)),
            "folder",
            folder,
            "entries",
            entries));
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
            desk.files.folder().allow(desk.files.folder().directory().resolve("uploads")));
    Path folder = files.size() == 1 ? uploads : Files.createDirectory(free(uploads, "files"));
    Path last = folder;
    for (UploadedFile file : files) {
      last =
          free(
              folder,
              file.filename()
                  .replaceFirst(".*[/\\\\]", "")
                  .replaceAll("^\\.+|[\\p{Cntrl}*?\\[\\]{}:]", "_"));
      AtomicFile.write(
          desk.files.folder().allow(last),
          draft -> {
            try (InputStream in = file.content()) {
              Files.copy(in, draft, StandardCopyOption.REPLACE_EXISTING);
            }
          });
    }
    request.header(
        "HX-Redirect",
        Subject.firstPage("uploads/" + (files.size() == 1 ? last : folder).getFileName()));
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
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    YamlEdit recipe = Edits.requireSeen(desk.recipe(subject), form);
    Map<String, Object> values = new LinkedHashMap<>();
    ReadOptions.NAMES.forEach(
        name -> form.optional(name).ifPresent(value -> values.put(name, value)));
    ReadOptions options = ReadOptions.of(values);
    try (Session session = desk.newSession()) {
      Job job = Job.start(session);
      job.read(() -> job.catalog().open(subject.source().withOptions(options)).table());
    }
    desk.edits.save(
        recipe, recipe.set(List.of("source"), subject.sourceFor(subject.recipe(), options)));
    if (Files.exists(subject.checks())) {
      YamlEdit checks = YamlEdit.read(subject.checks());
      desk.edits.save(
          checks, checks.set(List.of("source"), subject.sourceFor(subject.checks(), options)));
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
