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
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a browser tab has open: a source, and the recipe and checks files that go with it, which may
 * not exist yet. Another sheet or table of the same file has files of its own.
 *
 * @param source with the reading of one of its files, as far as the tab has not changed that
 * @param saved that reading without the tab's changes
 * @param savedIn that file: the one that was opened, or else the recipe, or else the checks
 */
public record OpenTable(
    Links links,
    SourceSpec source,
    ReadOptions saved,
    Optional<Path> savedIn,
    Path recipe,
    Path checks) {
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
    ReadingChange change = ReadingChange.of(links.reading());
    SourceSpec named = change.choosingTable().applyTo(opened);
    Path recipe = new TableFiles(files, named).own("recipe");
    Path checks = new TableFiles(files, named).own("checks");
    for (Path file : List.of(recipe, checks)) {
      Optional<SourceSpec> own = sourceIn(files, file);
      if (own.isPresent()) {
        return new OpenTable(
            links,
            change.applyTo(own.get()),
            own.get().options(),
            Optional.of(file),
            recipe,
            checks);
      }
    }
    return new OpenTable(
        links, change.applyTo(opened), named.options(), Optional.empty(), recipe, checks);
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
    SourceSpec source = ReadingChange.of(links.reading()).applyTo(own);
    if (!isSameTable(files, own, source)) {
      return ofSource(files, own.withOptions(part(own)), links);
    }
    boolean isRecipe = isRecipe(text);
    return new OpenTable(
        links,
        source,
        own.options(),
        Optional.of(file),
        isRecipe ? file : new TableFiles(files, source).own("recipe"),
        isRecipe ? new TableFiles(files, source).own("checks") : file);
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
    return files.placeOf(one).equals(files.placeOf(other)) && part(one).equals(part(other));
  }

  static ReadOptions part(SourceSpec source) {
    return source.options().choosingTable();
  }

  /** Whether it is read in a way that is only being tried. */
  public boolean isTried() {
    return !saved.equals(source.options());
  }

  /** One of its files' own reading, with what this tab has changed. */
  public ReadOptions changed(ReadOptions own) {
    return own.changed(saved, source.options());
  }

  /** The tab's addresses, if it looked at the file with these options. */
  public Links looking(ReadOptions options) {
    ReadingChange toTable = ReadingChange.of(links.reading()).choosingTable();
    ReadOptions from = options.choosingTable().equals(part(source)) ? saved : part(source);
    return links.withReading(toTable.and(ReadingChange.between(from, options)).text());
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
