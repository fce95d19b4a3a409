package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.work.Backend;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
}
