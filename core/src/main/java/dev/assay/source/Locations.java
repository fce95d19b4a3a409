package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.sql.runtime.Regexes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds the files of a location, and unpacks those that are compressed. */
public final class Locations {
  private static final Set<String> TABLE_ENDINGS =
      Set.of(
          "csv", "tsv", "tab", "psv", "txt", "dat", "json", "jsonl", "ndjson", "parquet", "xlsx",
          "zip");
  private static final long ALWAYS_UNPACKED = 256L << 20;
  private static final int MOST_EXPANSION = 500;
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
          ? target.startsWith(real(named))
              && TABLE_ENDINGS.contains(InputFile.ending(target.toString()))
          : real(named).equals(target);
    }
    Path root = real(spec.base().resolve(fixedPart(spec.location())));
    return target.startsWith(root)
        && glob(spec.location()).matcher(slashed(root.relativize(target))).matches();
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

  List<InputFile> find(SourceSpec spec, List<String> notices) throws IOException {
    String location = spec.location();
    List<InputFile> files = new ArrayList<>();
    Path named = spec.base().resolve(location);
    if (location.equals("-")) {
      if (piped == null) {
        piped = copy(standardInput, Long.MAX_VALUE, location);
      }
      unpack("standard input", piped, piped, files);
      return files;
    }
    if (Files.exists(named) && !Files.isDirectory(named)) {
      Path path = guard.apply(named);
      if (!Files.isRegularFile(path)) {
        try (InputStream pipe = Files.newInputStream(path)) {
          path = copy(pipe, Long.MAX_VALUE, location);
        }
      }
      unpack(location, path, named, files);
      return files;
    }
    for (Map.Entry<String, Path> file : matching(spec, notices).entrySet()) {
      unpack(file.getKey(), file.getValue(), file.getValue(), files);
    }
    if (files.isEmpty()) {
      throw new AssayException(
          "No file "
              + (Files.isDirectory(named) ? "with a table is in " : "matches ")
              + location
              + ". Check the path.");
    }
    return files;
  }

  /**
   * What tells one state of a file from another. Where there is a change time, it stands in for the
   * modification time, which programs can set back.
   */
  public record Stamp(
      Path file, long bytes, java.nio.file.attribute.FileTime changed, String identity) {}

  /** A stamp for each of a location's files; none if they cannot be listed, or it is a pipe. */
  public List<Stamp> stamp(SourceSpec spec) {
    Path named = spec.base().resolve(spec.location()).toAbsolutePath();
    boolean unix = named.getFileSystem().supportedFileAttributeViews().contains("unix");
    List<Stamp> stamps = new ArrayList<>();
    try {
      for (Path file :
          Files.isRegularFile(named)
              ? List.of(guard.apply(named))
              : Files.exists(named) && !Files.isDirectory(named)
                  ? List.<Path>of()
                  : matching(spec, new ArrayList<>()).values()) {
        Map<String, Object> facts =
            Files.readAttributes(
                file, unix ? "unix:size,ctime,fileKey" : "size,lastModifiedTime,fileKey");
        stamps.add(
            new Stamp(
                file,
                (Long) requireNonNull(facts.get("size")),
                (java.nio.file.attribute.FileTime)
                    requireNonNull(facts.get(unix ? "ctime" : "lastModifiedTime")),
                String.valueOf(facts.get("fileKey"))));
      }
    } catch (IOException | UncheckedIOException e) {
      return List.of();
    }
    return stamps;
  }

  /** The files of a folder or glob, by name. */
  private Map<String, Path> matching(SourceSpec spec, List<String> notices) throws IOException {
    String location = spec.location();
    Map<String, Path> files = new LinkedHashMap<>();
    boolean folder = Files.isDirectory(spec.base().resolve(location));
    String fixed = folder ? location.replaceFirst("/*$", "/") : fixedPart(location);
    Path root = real(guard.apply(spec.base().resolve(fixed)));
    Pattern pattern = glob(folder ? "**" : location);
    List<String> passedOver = new ArrayList<>();
    int depth =
        folder || location.contains("**")
            ? Integer.MAX_VALUE
            : location.substring(fixed.length()).split("/").length;
    try (Stream<Path> walk =
        Files.isDirectory(root)
            ? Files.walk(root, depth, java.nio.file.FileVisitOption.FOLLOW_LINKS)
            : Stream.empty()) {
      for (Path path : walk.sorted().toList()) {
        String relative = slashed(root.relativize(path));
        if (isClutter(relative)
            || !pattern.matcher(relative).matches()
            || !Files.isRegularFile(path)) {
          continue;
        }
        if (folder && !TABLE_ENDINGS.contains(InputFile.ending(relative))) {
          passedOver.add(relative);
        } else {
          files.put(fixed + relative, guard.apply(path));
        }
      }
    }
    if (!passedOver.isEmpty()) {
      notices.add(
          "Not read, as their endings are not those of tables: "
              + Figures.list(passedOver, 5)
              + ".");
    }

    return files;
  }

  private void unpack(String name, Path path, Path original, List<InputFile> files)
      throws IOException {
    InputFile file = new InputFile(name, path, original, Files.size(path));
    byte[] start = file.read(0, 4);
    long most = ALWAYS_UNPACKED + file.bytes() * MOST_EXPANSION;
    if (start.length == 4 && start[0] == 0x1f && start[1] == (byte) 0x8b) {
      try (InputStream in = new GZIPInputStream(Files.newInputStream(path), 1 << 16)) {
        Path plain = copy(in, most, name);
        files.add(new InputFile(name, plain, original, Files.size(plain)));
      }
    } else if (Arrays.equals(start, new byte[] {'P', 'K', 3, 4})) {
      try (ZipFile zip = new ZipFile(path.toFile(), Charset.forName("IBM437"))) {
        List<? extends ZipEntry> entries =
            zip.stream().sorted(Comparator.comparing(ZipEntry::getName)).toList();
        boolean workbook = zip.getEntry("[Content_Types].xml") != null;
        if (workbook && entries.stream().mapToLong(ZipEntry::getSize).sum() > most) {
          throw tooLarge(name);
        }
        if (workbook) {
          files.add(file);
          return;
        }
        int before = files.size();
        for (ZipEntry entry : entries) {
          if (!entry.isDirectory()
              && !isClutter(entry.getName())
              && (entries.size() == 1
                  || TABLE_ENDINGS.contains(InputFile.ending(entry.getName())))) {
            try (InputStream in = zip.getInputStream(entry)) {
              Path plain = copy(in, most, name);
              most -= Files.size(plain);
              files.add(
                  new InputFile(name + "/" + entry.getName(), plain, original, Files.size(plain)));
            }
          }
        }
        if (files.size() == before) {
          throw new AssayException(name + " holds no file with a table.");
        }
      }
    } else {
      files.add(file);
    }
  }

  private Path copy(InputStream in, long most, String name) throws IOException {
    Path copy = scratch.file("data");
    byte[] buffer = new byte[1 << 16];
    try (OutputStream out = Files.newOutputStream(copy)) {
      long total = 0;
      for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
        total += length;
        if (total > most) {
          throw tooLarge(name);
        }
        out.write(buffer, 0, length);
      }
    }
    return copy;
  }

  private static AssayException tooLarge(String name) {
    return new AssayException(
        name
            + " unpacks to more than "
            + MOST_EXPANSION
            + " times its size, which is the limit. If it is sound, unpack it first.");
  }

  private static boolean isClutter(String relative) {
    for (String part : relative.split("/")) {
      if (part.startsWith(".")
          || part.startsWith("~$")
          || part.startsWith("__MACOSX")
          || part.equals("_SUCCESS")
          || part.regionMatches(true, 0, "readme", 0, "readme".length())) {
        return true;
      }
    }
    return false;
  }

  private static boolean isGlob(String location) {
    return location.contains("*") || location.contains("?");
  }

  private static String fixedPart(String glob) {
    return glob.substring(0, glob.lastIndexOf('/', glob.replace('?', '*').indexOf('*')) + 1);
  }

  private static Pattern glob(String location) {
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
