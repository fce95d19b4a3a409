package dev.assay.studio.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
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
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Copies dropped files into the folder, where they replace nothing. */
public final class UploadRoutes {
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
    List<String> names = pathsOf(files, request).map(UploadRoutes::safe).toList();
    List<String> tops = names.stream().map(name -> name.split("/")[0]).distinct().toList();
    boolean apart = tops.size() == 1 || areDaysOfAKnownFeed(names);
    Path folder =
        apart ? freeFolder(tops) : freeFolder(List.of(nameOfAll(tops))).resolve(nameOfAll(tops));
    for (int i = 0; i < files.size(); i++) {
      Path copy = freeName(folder.resolve(names.get(i)));
      Files.createDirectories(copy.resolveSibling(""));
      try (InputStream in = files.get(i).content()) {
        backend.files().save(copy, in);
      }
    }
    String opened =
        backend.files().relative(tops.size() == 1 ? folder.resolve(tops.get(0)) : folder);
    if (apart && tops.size() > 1) {
      Pages.saved(
              request,
              "These are days of a feed, so each is a table of its own. Open them in turn.")
          .header("HX-Redirect", Links.opening("").to("/", "folder", opened));
    } else {
      request.header("HX-Redirect", Links.opening(opened).firstPage());
    }
  }

  /** After the first of them, so that only such files are taken for the same feed another day. */
  private String nameOfAll(List<String> names) {
    String first = backend.files().undated(Collections.min(names));
    return first
            .replaceFirst("(?<=.)\\..*", "")
            .replaceAll("[-_ ]*\\*", "")
            .replaceFirst("^$", "days")
        + "-and-more";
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

  private static Path freeName(Path wanted) {
    String name = String.valueOf(wanted.getFileName());
    Path file = wanted;
    for (int copy = 2; Files.exists(file); copy++) {
      file = wanted.resolveSibling(name.replaceFirst("(?=\\.|$)", "-" + copy));
    }
    return file;
  }

  /** The places of the files in what was dropped; for files that were chosen, their names. */
  private static Stream<String> pathsOf(List<UploadedFile> files, Context request) {
    String paths = requireNonNullElse(request.formParam("paths"), "");
    return paths.isEmpty()
        ? files.stream().map(UploadedFile::filename)
        : Json.parse(paths).elements().stream().map(Json::asText);
  }

  /** No part can lead out of its folder, or read as a pattern. */
  private static String safe(String path) {
    return Stream.of(path.split("[/\\\\]", -1))
        .map(part -> part.replaceAll("^\\.+|^$|[\\p{Cntrl}*?\\[\\]{}:#]", "_"))
        .collect(joining("/"));
  }
}
