package dev.assay.studio.work;

import dev.assay.interactive.ProjectFiles;
import dev.assay.source.SourceSpec;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds a source's recipe and checks file, or names new ones. They lie beside it. Those of a feed,
 * whose files differ only in a date, have no date in their own name or folder.
 */
public final class TableFiles {
  /** The folder of dropped files. */
  public static final String UPLOADS = "uploads";

  private final ProjectFiles files;
  private final SourceSpec source;
  private final Optional<Path> path;

  public TableFiles(ProjectFiles files, SourceSpec source) {
    this.files = files;
    this.source = source;
    path = files.pathOf(source).map(files::allow);
  }

  static boolean isDated(ProjectFiles files, SourceSpec source) {
    return files
        .pathOf(source)
        .map(files::relative)
        .filter(name -> !files.undated(name).equals(name))
        .isPresent();
  }

  /** The file of a kind that is about the source, or else the first name that is free. */
  Path own(String kind) {
    if (!isDated(files, source)) {
      return firstName(beside(), stem(), kind);
    }
    String undated =
        files.undated(stem()).replaceAll("[-_ .]*\\*|^\\*[-_ .]*", "").replaceFirst("^[-_ .]+", "");
    return nearby(kind, this::isOwn)
        .findFirst()
        .orElseGet(() -> firstName(home(), undated.isEmpty() ? "feed" : undated, kind));
  }

  /**
   * The feed's recipe and checks file, where they name another day's file and the table has none.
   */
  public List<Path> ofAnotherDay(OpenTable table) {
    return ofFeed(table, this::namesOneDay);
  }

  /** The same where they name each day's file, by a pattern or a parameter. */
  public List<Path> ofEveryDay(OpenTable table) {
    return ofFeed(table, file -> !namesOneDay(file));
  }

  private List<Path> ofFeed(OpenTable table, Predicate<Path> wanted) {
    if (!isDated(files, source)) {
      return List.of();
    }
    return Stream.concat(
            Files.exists(table.checks())
                ? Stream.empty()
                : nearby("checks", this::isOfFeed).filter(wanted).limit(1),
            Files.exists(table.recipe())
                ? Stream.empty()
                : nearby("recipe", this::isOfFeed).filter(wanted).limit(1))
        .toList();
  }

  private boolean namesOneDay(Path file) {
    YamlNode named = YamlEdit.of(files.text(file), file).root().get("source");
    String location = (named.isMap() ? named.get("path") : named).text();
    return !location.matches("(?s).*[*?\\[{].*")
        || new File(file.toFile().getParentFile(), location).exists();
  }

  private boolean isOwn(SourceSpec other) {
    return OpenTable.isSameTable(files, other, source);
  }

  private boolean isOfFeed(SourceSpec other) {
    return files.undated(files.placeOf(other)).equals(files.undated(files.placeOf(source)))
        && OpenTable.part(other).equals(OpenTable.part(source));
  }

  private Stream<Path> nearby(String kind, Predicate<SourceSpec> wanted) {
    return Stream.of(beside(), home())
        .distinct()
        .flatMap(folder -> listed(folder, kind).stream())
        .filter(file -> OpenTable.sourceIn(files, file).filter(wanted).isPresent());
  }

  private List<Path> listed(Path folder, String kind) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(file -> file.toString().endsWith("." + kind + ".yaml")).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The first name that is free, or is already about the source. */
  private Path firstName(Path folder, String stem, String kind) {
    String safe = stem.replaceAll("[^\\p{L}\\w -]", "_");
    for (int copy = 1; ; copy++) {
      Path file =
          files.allow(folder.resolve(safe + (copy == 1 ? "" : "-" + copy) + "." + kind + ".yaml"));
      if (OpenTable.sourceIn(files, file).map(this::isOwn).orElse(true)) {
        return file;
      }
    }
  }

  private Path beside() {
    return path.stream()
        .flatMap(found -> Stream.of(found.getParent(), found))
        .filter(place -> place != null && files.mayUse(place))
        .findFirst()
        .orElse(files.directory());
  }

  /** The working folder for dropped files, and for others the nearest folder without a date. */
  private Path home() {
    Path working = files.directory().toAbsolutePath().normalize();
    Path folder = beside();
    if (folder.startsWith(working.resolve(UPLOADS))) {
      return working;
    }
    while (isDated(files, SourceSpec.of(folder))
        && folder.getParent() != null
        && files.mayUse(folder.getParent())) {
      folder = folder.getParent();
    }
    return folder;
  }

  private String stem() {
    String location = source.location();
    Optional<Path> named =
        path.map(found -> location.contains("#") ? source.base().resolve(location) : found)
            .filter(Files::exists);
    if (named.isPresent()) {
      return String.valueOf(named.get().getFileName()).replaceFirst("(?<=.)\\..*", "");
    }
    return location.matches("(?i)(https?|s3a?|gs)://.*")
            || (path.isPresent() && !location.contains("#"))
        ? location
            .replaceFirst("/*([?*].*)?$", "")
            .replaceFirst(".*/", "")
            .replaceFirst("(?<=.)\\..*", "")
        : location.replaceFirst(".*[./#]", "");
  }
}
