package dev.assay.studio.work;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.interactive.ProjectFiles;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Links;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a browser tab has open: a source, and the recipe and checks files that go with it, which may
 * not exist yet. Another sheet or table of the same file has files of its own.
 *
 * @param source with the reading options that are being looked at, or else those of its files
 */
public record OpenTable(Links links, SourceSpec source, Path recipe, Path checks) {
  static OpenTable of(Assay assay, Links links) {
    if (!links.hasTable()) {
      throw new AssayException("Open a file or table first.");
    }
    if (links.open().equals("-")) {
      throw new AssayException("The studio cannot read standard input. Save it as a file.");
    }
    return links.opensYaml() ? ofYaml(assay.interactive().files(), links) : ofSource(assay, links);
  }

  private static OpenTable ofSource(Assay assay, Links links) {
    ProjectFiles files = assay.interactive().files();
    SourceSpec named = lookedAt(assay.source(links.open()), links);
    Path recipe = beside(files, named, "recipe");
    Path checks = beside(files, named, "checks");
    Optional<SourceSpec> saved = sourceIn(files, recipe).or(() -> sourceIn(files, checks));
    return new OpenTable(
        links, links.reading().isEmpty() ? saved.orElse(named) : named, recipe, checks);
  }

  private static OpenTable ofYaml(ProjectFiles files, Links links) {
    Path file = files.allow(files.directory().resolve(links.open()));
    if (!Files.isRegularFile(file)) {
      throw new AssayException("There is no file " + links.open() + ".");
    }
    SourceSpec own;
    YamlEdit text;
    try {
      text = YamlEdit.of(files.text(file), file);
      own = files.sourceIn(text);
      files.pathOf(own).ifPresent(files::allow);
    } catch (AssayException e) {
      throw new NeedsRepair(links.open(), e);
    }
    SourceSpec source = lookedAt(own, links);
    boolean isRecipe = isRecipe(text);
    boolean same = isSameTable(files, own, source);
    return new OpenTable(
        links,
        source,
        same && isRecipe ? file : beside(files, source, "recipe"),
        same && !isRecipe ? file : beside(files, source, "checks"));
  }

  private static SourceSpec lookedAt(SourceSpec source, Links links) {
    if (links.reading().isEmpty()) {
      return source;
    }
    Map<String, Object> options = new LinkedHashMap<>();
    YamlEdit.of(links.reading(), Path.of("reading"))
        .root()
        .entries()
        .forEach(entry -> options.put(entry.key(), entry.value().plain()));
    return source.withOptions(ReadOptions.of(options));
  }

  /** The first name beside the source that is free, or is already about it. */
  private static Path beside(ProjectFiles files, SourceSpec source, String kind) {
    Optional<Path> path = files.pathOf(source).map(files::allow);
    Path folder =
        path.stream()
            .flatMap(found -> Stream.of(found.getParent(), found))
            .filter(place -> place != null && files.mayUse(place))
            .findFirst()
            .orElse(files.directory());
    String stem = stem(source, path).replaceAll("[^\\p{L}\\w -]", "_");
    for (int copy = 1; ; copy++) {
      Path file =
          files.allow(folder.resolve(stem + (copy == 1 ? "" : "-" + copy) + "." + kind + ".yaml"));
      if (sourceIn(files, file).map(other -> isSameTable(files, other, source)).orElse(true)) {
        return file;
      }
    }
  }

  private static String stem(SourceSpec source, Optional<Path> path) {
    String location = source.location();
    if (path.isPresent() && Files.exists(path.get()) && !location.contains("#")) {
      return String.valueOf(path.get().getFileName()).replaceFirst("(?<=.)\\..*", "");
    }
    return location.matches("(?i)(https?|s3a?|gs)://.*")
            || (path.isPresent() && !location.contains("#"))
        ? location
            .replaceFirst("/*([?*].*)?$", "")
            .replaceFirst(".*/", "")
            .replaceFirst("(?<=.)\\..*", "")
        : location.replaceFirst(".*[./#]", "");
  }

  /** By its name, or else by its keys. */
  public static boolean isRecipe(YamlEdit file) {
    String name = String.valueOf(file.root().file().getFileName());
    return name.contains(".recipe.")
        || (!name.contains(".checks.")
            && file.root().isMap()
            && (file.root().has("steps") || file.root().has("destination")));
  }

  public static boolean isSameTable(ProjectFiles files, SourceSpec one, SourceSpec other) {
    return files.nameOf(one).equals(files.nameOf(other)) && part(one).equals(part(other));
  }

  /** The options that choose among the tables of a file. */
  private static List<Object> part(SourceSpec source) {
    ReadOptions options = source.options();
    return List.of(options.sheet(), options.tableNumber(), options.records());
  }

  /** A file with a mistake in it has none, and the page that needs the file shows the mistake. */
  public static Optional<SourceSpec> sourceIn(ProjectFiles files, Path file) {
    try {
      return Optional.of(file)
          .filter(Files::exists)
          .map(found -> files.sourceIn(YamlEdit.of(files.text(found), found)));
    } catch (AssayException e) {
      return Optional.empty();
    }
  }
}
