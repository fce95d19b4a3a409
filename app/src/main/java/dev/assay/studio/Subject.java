package dev.assay.studio;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.suggest.draft.DraftSource;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a browser tab has open: a source, and the recipe and checks files that go with it, which may
 * not exist yet.
 */
public record Subject(String open, SourceSpec source, Path recipe, Path checks) {
  static String firstPage(String open) {
    return requireNonNull(
        new Links(open)
            .to(!isYaml(open) ? "/profile" : open.contains(".checks.") ? "/verdict" : "/prepare"));
  }

  static Subject of(Session session, String open) {
    if (open.equals("-")) {
      throw new AssayException("The studio cannot read standard input. Save it as a file.");
    }
    SourceSpec named = session.folder().spec(open);
    if (!isYaml(open)) {
      Path recipe = beside(session, named, "recipe");
      Path checks = beside(session, named, "checks");
      return new Subject(
          open,
          Stream.of(recipe, checks)
              .flatMap(file -> sourceIn(file).stream())
              .findFirst()
              .orElse(named),
          recipe,
          checks);
    }
    Path file = session.folder().allow(session.folder().directory().resolve(open));
    YamlNode root = YamlFile.read(file);
    SourceSpec source = root.get("source").source();
    return root.has("steps") || root.has("destination")
        ? new Subject(open, source, file, beside(session, source, "checks"))
        : new Subject(open, source, beside(session, source, "recipe"), file);
  }

  public Links links() {
    return new Links(open);
  }

  /** The source as one of its YAML files would name it. */
  Object sourceFor(Path file, ReadOptions options) {
    Map<String, Object> written =
        new LinkedHashMap<>(Map.of("path", DraftSource.locationFrom(file, source)));
    written.putAll(options.written());
    return written.size() == 1 ? DraftSource.locationFrom(file, source) : written;
  }

  private static boolean isYaml(String location) {
    return location.matches("(?i).*\\.ya?ml");
  }

  /** The first name beside the source that is free, or is already about it. */
  private static Path beside(Session session, SourceSpec source, String kind) {
    Path folder = session.folder().directory();
    String name = source.location();
    if (Locations.namesFiles(source)) {
      Path fixed =
          source
              .base()
              .resolve(name.replaceFirst("[^/]*[*?\\[{].*", ""))
              .toAbsolutePath()
              .normalize();
      session.folder().allow(fixed);
      folder =
          Stream.of(fixed.getParent(), fixed)
              .filter(Objects::nonNull)
              .filter(session.folder()::mayUse)
              .findFirst()
              .orElse(folder);
      name = String.valueOf(fixed.getFileName()).replaceFirst("(?<=.)\\..*", "");
    }
    String stem = name.replaceFirst(".*[./]", "").replaceAll("[^\\p{L}\\w -]", "_");
    for (int copy = 1; ; copy++) {
      Path file =
          session
              .folder()
              .allow(folder.resolve(stem + (copy == 1 ? "" : "-" + copy) + "." + kind + ".yaml"));
      if (!Files.exists(file)
          || sourceIn(file)
              .map(other -> session.folder().nameOf(other).equals(session.folder().nameOf(source)))
              .orElse(true)) {
        return file;
      }
    }
  }

  /** A file with a mistake in it has none, and the page that needs the file shows the mistake. */
  private static Optional<SourceSpec> sourceIn(Path file) {
    try {
      return Files.exists(file)
          ? YamlFile.read(file).find("source").map(YamlNode::source)
          : Optional.empty();
    } catch (AssayException e) {
      return Optional.empty();
    }
  }
}
