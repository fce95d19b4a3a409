package dev.assay.studio.work;

import dev.assay.error.AssayException;
import dev.assay.interactive.ProjectFiles;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Remedies;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a browser tab has open: a source, and the recipe and checks files that go with it, which may
 * not exist yet. Another sheet or table of the same file has files of its own.
 *
 * @param source with the reading options that are being looked at, or else those of its files
 */
public record OpenTable(Links links, SourceSpec source, Path recipe, Path checks) {
  static OpenTable of(ProjectFiles files, Function<String, SourceSpec> sources, Links links) {
    if (!links.hasTable()) {
      throw new AssayException("Open a file or table first.");
    }
    if (links.open().equals("-")) {
      throw new AssayException("The studio cannot read standard input. Save it as a file.");
    }
    return links.opensYaml()
        ? ofYaml(files, links)
        : ofSource(files, sources.apply(links.open()), links);
  }

  private static OpenTable ofSource(ProjectFiles files, SourceSpec opened, Links links) {
    SourceSpec named = lookedAt(opened, links);
    Path recipe = new TableFiles(files, named).own("recipe");
    Path checks = new TableFiles(files, named).own("checks");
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
      throw Remedies.wantsParameter(e) ? e : new NeedsRepair(links.open(), e);
    }
    SourceSpec source = lookedAt(own, links);
    boolean isRecipe = isRecipe(text);
    boolean same = isSameTable(files, own, source);
    return new OpenTable(
        links,
        source,
        same && isRecipe ? file : new TableFiles(files, source).own("recipe"),
        same && !isRecipe ? file : new TableFiles(files, source).own("checks"));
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

  static ReadOptions part(SourceSpec source) {
    return source.options().choosingTable();
  }

  /** Whether it is read in a way that is only being tried, and that none of its files has. */
  public boolean isTried(ProjectFiles files) {
    ReadOptions saved =
        sourceIn(files, recipe)
            .or(() -> sourceIn(files, checks))
            .map(SourceSpec::options)
            .orElse(part(source));
    return !links.reading().isEmpty() && !saved.equals(source.options());
  }

  /**
   * One of its files' own reading, with what this tab has changed in the reading that it began
   * from.
   */
  public ReadOptions changedFrom(ProjectFiles files, ReadOptions own) {
    boolean fromChecks =
        links.opensYaml() && files.directory().resolve(links.open()).equals(checks);
    ReadOptions began =
        sourceIn(files, fromChecks ? checks : recipe)
            .or(() -> sourceIn(files, checks))
            .map(SourceSpec::options)
            .orElse(ReadOptions.NONE);
    return own.changed(began, source.options());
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
