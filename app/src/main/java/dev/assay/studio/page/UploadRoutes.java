package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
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
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Copies dropped files into the folder, where they replace nothing. */
public final class UploadRoutes {
  private static final String TOGETHER = "files";
  private final Backend backend;

  public UploadRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.post("/upload", this::upload);
  }

  private static List<UploadedFile> received(Context request) {
    try {
      return request.uploadedFiles("files");
    } catch (Exception e) {
      // Javalin lets the servlet's checked exceptions through undeclared.
      throw new AssayException("The upload was cut off, so nothing was copied.", e);
    }
  }

  /** Several files go into one folder, which is one table, unless they are days of a known feed. */
  private void upload(Context request) throws IOException {
    List<UploadedFile> files = received(request);
    if (files.isEmpty()) {
      throw new AssayException("Choose a file first.");
    }
    List<String> names = files.stream().map(UploadRoutes::safeName).toList();
    boolean apart = files.size() == 1 || areDaysOfAKnownFeed(names);
    Path folder = apart ? freeFolder(names) : freeFolder(List.of(TOGETHER)).resolve(TOGETHER);
    Files.createDirectories(folder);
    for (UploadedFile file : files) {
      try (InputStream in = file.content()) {
        backend.files().save(freeName(folder, safeName(file)), in);
      }
    }
    String opened =
        backend.files().relative(files.size() == 1 ? folder.resolve(names.get(0)) : folder);
    if (apart && files.size() > 1) {
      Pages.saved(
              request,
              "These are days of a feed, so each is a table of its own. Open them in turn.")
          .header("HX-Redirect", Links.opening("").to("/", "folder", opened));
    } else {
      request.header("HX-Redirect", Links.opening(opened).firstPage());
    }
  }

  private boolean areDaysOfAKnownFeed(List<String> names) throws IOException {
    String feed = backend.files().undated(names.get(0));
    if (names.contains(feed)
        || !names.stream().map(backend.files()::undated).allMatch(feed::equals)
        || !Files.isDirectory(uploads())) {
      return false;
    }
    try (Stream<Path> earlier = Files.walk(uploads(), 2)) {
      return earlier
          .filter(Files::isRegularFile)
          .anyMatch(
              file -> backend.files().undated(String.valueOf(file.getFileName())).equals(feed));
    }
  }

  private Path uploads() {
    return backend.files().allow(backend.files().directory().resolve(TableFiles.UPLOADS));
  }

  /**
   * Files keep their names under a dated folder, so that each day's is of one feed in the history.
   */
  private Path freeFolder(List<String> names) {
    LocalDateTime time = backend.workspace().today().atTime(LocalTime.now(ZoneId.systemDefault()));
    Path folder = uploads().resolve(time.toLocalDate().toString());
    for (;
        names.stream().map(folder::resolve).anyMatch(Files::exists);
        time = time.plusSeconds(1)) {
      folder =
          uploads()
              .resolve(time.format(DateTimeFormatter.ofPattern("uuuu-MM-dd_HHmmss", Locale.ROOT)));
    }
    return folder;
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
