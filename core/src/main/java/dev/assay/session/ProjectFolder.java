package dev.assay.session;

import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.report.Addresses;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a session works: the folder that paths start from, its workspace, and its bounds. */
public final class ProjectFolder {
  private final Settings settings;
  private final Secrets secrets;
  private final Consumer<String> notices;
  private final Set<Path> destinations = ConcurrentHashMap.newKeySet();
  private @Nullable Workspace workspace;
  private @Nullable Path base;

  ProjectFolder(Settings settings, Secrets secrets, Consumer<String> notices) {
    this.secrets = secrets;
    this.settings = settings;
    this.notices = notices;
  }

  public Path directory() {
    return base == null ? settings.directory : base;
  }

  /** Runs work whose relative paths start from another folder. The workspace stays the same. */
  public <T> T withPathsFrom(Path folder, Supplier<T> work) {
    Path before = base;
    base = folder;
    try {
      return work.get();
    } finally {
      base = before;
    }
  }

  /** Notes a file that a job of this session holds rows in. */
  public void noteDestination(Path file) {
    destinations.add(Locations.real(file));
  }

  public boolean isDestination(Path file) {
    return destinations.contains(Locations.real(file));
  }

  /** A location as typed, from this folder. */
  public SourceSpec spec(String location) {
    return new SourceSpec(location, directory(), ReadOptions.NONE);
  }

  public synchronized Optional<Workspace> workspace() {
    if (workspace == null) {
      workspace =
          settings
              .workspace
              .map(Workspace::at)
              .or(() -> Workspace.find(settings.directory))
              .orElse(null);
    }
    return Optional.ofNullable(workspace);
  }

  /** The workspace, made in the directory if there is none. */
  public synchronized Workspace requireWorkspace() {
    Workspace found =
        workspace()
            .orElseGet(
                () -> {
                  notices.accept("Made the workspace " + Workspace.FOLDER + " in this folder.");
                  return Workspace.at(settings.directory);
                });
    workspace = found;
    return found;
  }

  /** A path as the workspace stores it: from the project's folder. */
  public String nameOf(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    return workspace()
        .map(found -> found.project().relativize(absolute))
        .orElse(absolute)
        .toString()
        .replace(path.getFileSystem().getSeparator(), "/");
  }

  public String nameOf(SourceSpec spec) {
    String location = secrets.mask(spec.location());
    return spec.isPath() ? nameOf(spec.base().resolve(location)) : location;
  }

  /** Keeps the environment's values out of the locations that are stored. */
  public Secrets secrets() {
    return secrets;
  }

  public boolean mayUse(Path path) {
    return settings
        .allowedFolders
        .map(folders -> folders.stream().anyMatch(Locations.real(path)::startsWith))
        .orElse(true);
  }

  /** The path, unless the session may not touch it. */
  public Path allow(Path path) {
    if (!mayUse(path)) {
      throw new AssayException(
          path
              + " is outside the folders that may be used here. Start again on a folder that holds it.");
    }
    return path;
  }

  /** The addresses that a confined session may reach, without their passwords. */
  public List<String> allowedAddresses() {
    return settings.allowedAddresses.stream().map(Addresses::withoutSecrets).toList();
  }

  /** The address with which to connect, unless the session may not reach it. */
  public String allowAddress(String address) {
    return settings.allowedFolders.isEmpty()
        ? address
        : AllowedAddresses.match(address, settings.allowedAddresses)
            .orElseThrow(
                () ->
                    new AssayException(
                            Addresses.withoutSecrets(address)
                                + " is not among the addresses that may be used here.")
                        .advising(
                            Remedy.Kind.ALLOWED_ADDRESSES,
                            "Start again with --allow and that address."));
  }

  synchronized void close() {
    if (workspace != null) {
      workspace.close();
    }
  }
}
