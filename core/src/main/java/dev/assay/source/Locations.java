package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.source.file.FileChoice;
import dev.assay.source.file.LakeTables;
import dev.assay.sql.runtime.Regexes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the local files of a location. */
public final class Locations {
  private final Scratch scratch;
  private final UnaryOperator<Path> guard;
  private final InputStream standardInput;
  private @Nullable Path piped;

  /** {@code guard} refuses the paths that may not be read. */
  public Locations(Scratch scratch, UnaryOperator<Path> guard, InputStream standardInput) {
    this.scratch = scratch;
    this.guard = guard;
    this.standardInput = standardInput;
  }

  /** Whether a location is standard input, a glob, or a file or folder that exists. */
  public static boolean namesFiles(SourceSpec spec) {
    String location = spec.location();
    return location.equals("-")
        || (!location.contains("://")
            && !location.contains("\0")
            && !location.isEmpty()
            && (isGlob(location) || Files.exists(spec.base().resolve(location))));
  }

  /** Whether a file is, or once written would be, one of a location's files. */
  public static boolean covers(SourceSpec spec, Path file) {
    if (!namesFiles(spec)) {
      return false;
    }
    Path target = real(file);
    Path named = spec.base().resolve(spec.location());
    if (Files.exists(named)) {
      return Files.isDirectory(named)
          ? target.startsWith(real(named)) && FileChoice.hasTableEnding(target.toString())
          : real(named).equals(target);
    }
    Path root = real(spec.base().resolve(fixedPart(spec.location())));
    return target.startsWith(root)
        && glob(spec.location()).matcher(slashed(root.relativize(target))).matches();
  }

  /** Whether both are names of one file that exists. */
  public static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException absent) {
      return false;
    }
  }

  /** The path with every link followed, as far as it exists. */
  public static Path real(Path path) {
    Path absolute = path.toAbsolutePath();
    Path parent = absolute.getParent();
    try {
      return Files.exists(absolute) || parent == null
          ? absolute.toRealPath()
          : real(parent).resolve(absolute.getFileName()).normalize();
    } catch (IOException e) {
      return absolute.normalize();
    }
  }

  /**
   * A location's files by name, in order. A pipe is copied, since files are read more than once.
   */
  Map<String, Path> find(SourceSpec spec, FileChoice choice) throws IOException {
    String location = spec.location();
    Path named = spec.base().resolve(location);
    if (location.equals("-")) {
      if (piped == null) {
        piped = copy(standardInput);
      }
      return Map.of("standard input", piped);
    }
    if (Files.exists(named) && !Files.isDirectory(named)) {
      Path path = guard.apply(named);
      if (Files.isRegularFile(path)) {
        return Map.of(location, path);
      }
      try (InputStream pipe = Files.newInputStream(path)) {
        return Map.of(location, copy(pipe));
      }
    }
    Map<String, Path> files = matching(spec, choice);
    LakeTables.refuse(location, files.values());
    if (files.isEmpty()) {
      throw new AssayException(
          "No file "
              + (Files.isDirectory(named) ? "with a table is in " : "matches ")
              + location
              + ". "
              + choice
                  .notice()
                  .map(notice -> notice + " Name a file, or a pattern such as folder/*.")
                  .orElse("Check the path."));
    }
    return files;
  }

  /**
   * What tells one state of a file from another. Where there is a change time, it stands in for the
   * modification time, which programs can set back.
   */
  public record Stamp(Path file, long bytes, FileTime changed, String identity) {
    static Stamp of(Path file) throws IOException {
      boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
      Map<String, Object> facts =
          Files.readAttributes(
              file, unix ? "unix:size,ctime,fileKey" : "size,lastModifiedTime,fileKey");
      return new Stamp(
          file,
          (Long) requireNonNull(facts.get("size")),
          (FileTime) requireNonNull(facts.get(unix ? "ctime" : "lastModifiedTime")),
          String.valueOf(facts.get("fileKey")));
    }

    /** Whether the file is still there, and as it was. */
    boolean holds() {
      try {
        return equals(of(file));
      } catch (IOException gone) {
        return false;
      }
    }
  }

  /** A stamp for each of a location's files; none if they cannot be listed, or it is a pipe. */
  public List<Stamp> stamp(SourceSpec spec) {
    Path named = spec.base().resolve(spec.location()).toAbsolutePath();
    List<Stamp> stamps = new ArrayList<>();
    try {
      if (Files.isRegularFile(named)) {
        stamps.add(Stamp.of(guard.apply(named)));
      } else if (!Files.exists(named) || Files.isDirectory(named)) {
        for (Path file : matching(spec, new FileChoice()).values()) {
          stamps.add(Stamp.of(file));
        }
      }
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
    return stamps;
  }

  /** The files of a folder or glob, by name. */
  private Map<String, Path> matching(SourceSpec spec, FileChoice choice) throws IOException {
    String location = spec.location();
    Map<String, Path> files = new LinkedHashMap<>();
    boolean folder = Files.isDirectory(spec.base().resolve(location));
    String fixed = folder ? location.replaceFirst("/*$", "/") : fixedPart(location);
    Path root = real(guard.apply(spec.base().resolve(fixed)));
    if (!Files.isDirectory(root)) {
      return files;
    }
    Pattern pattern = glob(folder ? "**" : location);
    int depth =
        folder || location.contains("**")
            ? Integer.MAX_VALUE
            : location.substring(fixed.length()).split("/").length;
    try (Stream<Path> walk = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : walk.sorted().toList()) {
        String relative = slashed(root.relativize(path));
        if (pattern.matcher(relative).matches()
            && !Files.isDirectory(path)
            && (folder
                ? choice.takesMember(fixed, relative)
                : choice.takesMatch(fixed, relative))) {
          if (!Files.isRegularFile(path)) {
            throw new AssayException(
                fixed
                    + relative
                    + " is a broken link, a pipe or a device. Remove it, or narrow the pattern.");
          }
          files.put(fixed + relative, guard.apply(path));
        }
      }
    }
    return files;
  }

  private Path copy(InputStream in) throws IOException {
    Path copy = scratch.file("data");
    Files.copy(in, copy);
    return copy;
  }

  public static boolean isGlob(String location) {
    return location.contains("*") || location.contains("?");
  }

  /** The folders of a glob that come before its first wildcard. */
  public static String fixedPart(String glob) {
    return glob.substring(0, glob.lastIndexOf('/', glob.replace('?', '*').indexOf('*')) + 1);
  }

  /** What the paths below its {@link #fixedPart} must match. */
  public static Pattern glob(String location) {
    String quoted = Regexes.quote(location.substring(fixedPart(location).length()));
    return Pattern.compile(
        quoted
            .replace("\\*\\*/", "(?:.*/)?")
            .replace("\\*\\*", ".*")
            .replace("\\*", "[^/]*")
            .replace("\\?", "[^/]"));
  }

  private static String slashed(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  /** Whether a location is delimited text that a remote engine reads itself, as all STRING. */
  public static boolean isRemoteText(String location) {
    return !location.startsWith("bq://")
        && location.matches("(?i)\\w+://.*\\.(csv|tsv|txt)(\\.gz)?");
  }
}
