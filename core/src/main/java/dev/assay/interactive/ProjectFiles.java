package dev.assay.interactive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.connector.AtomicFile;
import dev.assay.error.AssayException;
import dev.assay.job.RunSeries;
import dev.assay.project.ProjectBuilder;
import dev.assay.report.Addresses;
import dev.assay.session.ParameterText;
import dev.assay.session.Parameters;
import dev.assay.session.ProjectFolder;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.suggest.draft.DraftSource;
import dev.assay.workspace.DatedNames;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The folder that Assay works in, within the bounds of its settings. Any thread may use it. */
public final class ProjectFiles {
  private final Session session;
  private final ProjectFolder folder;
  private final Supplier<Parameters> parameters;

  public ProjectFiles(Session session) {
    this(session, session::parameters);
  }

  private ProjectFiles(Session session, Supplier<Parameters> parameters) {
    this.session = session;
    this.parameters = parameters;
    folder = session.folder();
  }

  /** The same folder, whose files are read with these values and perhaps another run date. */
  public ProjectFiles withParameters(List<ParameterText> values, Optional<LocalDate> runDate) {
    return new ProjectFiles(session, () -> parameters.get().with(values, runDate));
  }

  /** The parameters that a recipe or checks file declares. */
  public List<ParameterText> parametersIn(YamlEdit file) {
    return ParamsBlock.declaredIn(file.root());
  }

  /** A name with a star for each date in it, which one day's file shares with the next. */
  public String undated(String name) {
    return DatedNames.feedOf(name);
  }

  public Path directory() {
    return folder.directory();
  }

  public boolean mayUse(Path path) {
    return folder.mayUse(path);
  }

  /** The path, unless it is out of bounds. */
  public Path allow(Path path) {
    return folder.allow(path);
  }

  /** The databases, buckets and sites that the settings allow, without their passwords. */
  public List<String> addresses() {
    return folder.allowedAddresses();
  }

  /** What tells one state of a source's local files from another. Empty for any other source. */
  public String stamp(SourceSpec source) {
    String location =
        Locations.namesFiles(source)
            ? source.location()
            : Addresses.withoutTable(source.location());
    try {
      return source.isPath()
          ? session
              .locations()
              .stamp(new SourceSpec(location, source.base(), ReadOptions.NONE))
              .toString()
          : "";
    } catch (AssayException gone) {
      return "";
    }
  }

  /** A path as the user would type it here: from the working folder. */
  public String relative(Path path) {
    return directory()
        .toAbsolutePath()
        .normalize()
        .relativize(path.toAbsolutePath().normalize())
        .toString()
        .replace(File.separatorChar, '/');
  }

  /** The name by which history and schedules know a file. */
  public String nameOf(Path file) {
    return folder.nameOf(file);
  }

  /**
   * What tells one source from another. Its name in the history would not do, since that changes
   * when a workspace is made, which another request may do at any moment.
   */
  public String placeOf(SourceSpec source) {
    String location = session.secrets().mask(source.location());
    return source.isPath() ? relative(source.base().resolve(location)) : location;
  }

  /** The file or folder that a source of local files is in, up to its first wildcard. */
  public Optional<Path> pathOf(SourceSpec source) {
    if (source.isPath() && Files.isRegularFile(source.base().resolve(source.location()))) {
      return Optional.of(source.base().resolve(source.location()).toAbsolutePath().normalize());
    }
    String location = Addresses.withoutTable(source.location());
    String fixed = Locations.namesFiles(source) ? source.location() : location;
    return Optional.of(fixed.replaceFirst("[^/]*[*?\\[{].*", ""))
        .filter(unused -> source.isPath())
        .map(path -> source.base().resolve(path).toAbsolutePath().normalize());
  }

  /** A source as this YAML file would name it, with its reading options. */
  public Object written(SourceSpec source, Path file) {
    String location = DraftSource.locationFrom(file, source);
    Map<String, Object> written = new LinkedHashMap<>(Map.of("path", location));
    written.putAll(source.options().written());
    return written.size() == 1 ? location : written;
  }

  /** The source that a recipe or checks file names, with its parameters filled in. */
  public SourceSpec sourceIn(YamlEdit file) {
    return ParamsBlock.bind(file.root(), parameters.get().needingNoValues()).get("source").source();
  }

  /** A file's text, with its own line ends. */
  public String text(Path file) {
    return YamlFile.text(allow(file));
  }

  /** Replaces a file's text in one step, and keeps its encoding. */
  public void save(Path file, String text) {
    byte[] bytes =
        Files.exists(allow(file)) ? YamlFile.encodeLike(file, text) : text.getBytes(UTF_8);
    AtomicFile.write(file, draft -> Files.write(draft, bytes));
  }

  /** Writes a stream to a file in one step. */
  public void save(Path file, InputStream content) {
    AtomicFile.write(
        allow(file), draft -> Files.copy(content, draft, StandardCopyOption.REPLACE_EXISTING));
  }

  public void delete(Path file) {
    try {
      Files.deleteIfExists(allow(file));
    } catch (IOException e) {
      throw new AssayException(
          "Cannot delete " + file + ". Check the permissions of its folder.", e);
    }
  }

  /** The recipes, checks files and SQL files that a build here would read. */
  public List<String> ofProject() {
    return ProjectBuilder.filesIn(directory()).stream().map(this::relative).toList();
  }

  public boolean hasWorkspace() {
    return folder.workspace().isPresent();
  }

  /** Makes a workspace here, unless there is one here or above. */
  public void requireWorkspace() {
    folder.requireWorkspace();
  }

  /** The name in the history of a source's profiles, which one day's file shares with the next. */
  public String feedOf(SourceSpec source) {
    return RunSeries.ofSource(session, source).name();
  }
}
