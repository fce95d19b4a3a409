package dev.assay.studio.page;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.TableFiles;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Choosing what to open. */
public final class OpenRoutes {
  /** Something to open. A folder can be looked into as well. */
  public record Entry(String name, String location, String kind, String size) {
    public String address() {
      return kind.equals("SQL")
          ? Links.opening("").to("/file", "path", location)
          : Links.opening(location).firstPage();
    }
  }

  private static final int MOST_LISTED = 500;
  private final Backend backend;

  public OpenRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/", this::list);
    routes.post(
        "/open",
        request -> {
          String location =
              Passwords.requireNone("location", new Form(request).required("location"));
          request.header("HX-Redirect", Links.opening(location).firstPage());
        });
    routes.post("/upload", this::upload);
  }

  private void list(Context request) throws IOException {
    String folder = new Form(request).text("folder");
    List<Entry> entries = new ArrayList<>();
    if (folder.isEmpty()) {
      backend
          .files()
          .addresses()
          .forEach(address -> entries.add(new Entry(address, address, "address", "")));
      backend
          .workspace()
          .tables()
          .relations()
          .forEach(table -> entries.add(new Entry(table.name(), table.name(), table.kind(), "")));
    }
    List<Path> files = filesIn(folder);
    for (Path file : files.subList(0, Math.min(MOST_LISTED, files.size()))) {
      String name = String.valueOf(file.getFileName());
      String size = Files.isDirectory(file) ? "" : Figures.bytes(Files.size(file));
      entries.add(
          new Entry(name, folder.isEmpty() ? name : folder + "/" + name, kindOf(file), size));
    }
    Pages.send(
        request,
        "open",
        Map.of(
            "links",
            Links.of(request),
            "folder",
            folder,
            "entries",
            entries,
            "unlisted",
            Math.max(0, files.size() - MOST_LISTED)));
  }

  /** Folders first. A file's format is told from its bytes, so none is left out for its name. */
  private List<Path> filesIn(String folder) throws IOException {
    Path path = backend.files().allow(backend.files().directory().resolve(folder).toAbsolutePath());
    if (!Files.isDirectory(path)) {
      throw new AssayException("There is no folder " + folder + ".");
    }
    try (Stream<Path> files = Files.list(path)) {
      return files
          .filter(file -> !String.valueOf(file.getFileName()).startsWith("."))
          .filter(file -> Files.exists(file) && backend.files().mayUse(file))
          .sorted(
              Comparator.comparing((Path each) -> !Files.isDirectory(each))
                  .thenComparing(Comparator.naturalOrder()))
          .toList();
    }
  }

  private static String kindOf(Path file) {
    String name = String.valueOf(file.getFileName());
    if (Files.isDirectory(file)) {
      return "folder";
    }
    return name.contains(".recipe.")
        ? "recipe"
        : name.contains(".checks.") ? "checks" : name.endsWith(".sql") ? "SQL" : "file";
  }

  private static List<UploadedFile> received(Context request) {
    try {
      return request.uploadedFiles("files");
    } catch (Exception e) {
      // Javalin lets the servlet's checked exceptions through undeclared.
      throw new AssayException("The upload was cut off, so nothing was copied.", e);
    }
  }

  /** Dropped files replace nothing. Several of them go into one folder, which is one table. */
  private void upload(Context request) throws IOException {
    List<UploadedFile> files = received(request);
    if (files.isEmpty()) {
      throw new AssayException("Choose a file first.");
    }
    Path opened = freePlace(files.size() == 1 ? safeName(files.get(0)) : "files");
    Files.createDirectories(files.size() == 1 ? requireNonNull(opened.getParent()) : opened);
    for (UploadedFile file : files) {
      try (InputStream in = file.content()) {
        backend.files().save(files.size() == 1 ? opened : freeName(opened, safeName(file)), in);
      }
    }
    request.header("HX-Redirect", Links.opening(backend.files().relative(opened)).firstPage());
  }

  /**
   * A file keeps its name under a dated folder, so that each day's is of one feed in the history.
   */
  private Path freePlace(String name) {
    Path uploads = backend.files().allow(backend.files().directory().resolve(TableFiles.UPLOADS));
    LocalDateTime time = backend.workspace().today().atTime(LocalTime.now(ZoneId.systemDefault()));
    Path place = uploads.resolve(time.toLocalDate().toString()).resolve(name);
    for (; Files.exists(place); time = time.plusSeconds(1)) {
      place =
          uploads
              .resolve(time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd_HHmmss", Locale.ROOT)))
              .resolve(name);
    }
    return place;
  }

  private static Path freeName(Path folder, String name) {
    Path file = folder.resolve(name);
    for (int copy = 2; Files.exists(file); copy++) {
      file = folder.resolve(name.replaceFirst("(?=\\.|$)", "-" + copy));
    }
    return file;
  }

  private static String safeName(UploadedFile file) {
    return file.filename()
        .replaceFirst(".*[/\\\\]", "")
        .replaceAll("^\\.+|^$|[\\p{Cntrl}*?\\[\\]{}:#]", "_");
  }
}
