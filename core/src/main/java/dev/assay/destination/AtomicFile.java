package dev.assay.destination;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that is written under a hidden name beside its target, and then takes the target's place
 * in one step. Closing it without {@link #commit} leaves the target as it was.
 */
public final class AtomicFile implements AutoCloseable {
  /** Fills the file that it is given. */
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  private static final Pattern DRAFT = Pattern.compile("\\..*\\.assay-(\\d{1,18})-\\d+\\.tmp");
  private static final int LONGEST_NAME_KEPT = 48;
  private static final AtomicLong DRAFTS = new AtomicLong();

  private final Path named;
  private final Path target;
  private final Path draft;

  private AtomicFile(Path named, Path target, Path draft) {
    this.named = named;
    this.target = target;
    this.draft = draft;
  }

  /** Makes the target's folder, and clears it of the drafts that killed processes left. */
  public static AtomicFile begin(Path file) {
    try {
      Path target = resolve(file);
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new AssayException("Cannot write " + file + ": it is not a plain file. Name a file.");
      }
      Path folder = Objects.requireNonNull(target.getParent());
      removeAbandonedDrafts(folder);
      String name = String.valueOf(target.getFileName());
      String hint = name.length() > LONGEST_NAME_KEPT ? "draft" : name;
      long process = ProcessHandle.current().pid();
      Path draft =
          folder.resolve(
              "." + hint + ".assay-" + process + "-" + DRAFTS.incrementAndGet() + ".tmp");
      Files.deleteIfExists(draft);
      Files.createFile(draft);
      if (Files.exists(target)
          && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
        // Set before any data is written, so that a private file is never readable by others.
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      return new AtomicFile(file, target, draft);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  public static void write(Path file, Content content) {
    try (AtomicFile atomic = begin(file)) {
      atomic.fill(content);
      atomic.commit();
    }
  }

  /** Writes UTF-8 text. */
  public static void writeString(Path file, String text) {
    write(file, draft -> Files.writeString(draft, text));
  }

  /** Where the content is until it is committed. */
  public Path draft() {
    return draft;
  }

  public void fill(Content content) {
    try {
      content.writeTo(draft);
    } catch (IOException e) {
      throw failure(named, e);
    } catch (UncheckedIOException e) {
      throw failure(named, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Flushes the draft to the disk, and renames it over the target. */
  public void commit() {
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure(named, e);
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(draft);
    } catch (IOException e) {
      throw failure(named, e);
    }
  }

  /** The real place of a file, through any links, with its folder made. */
  static Path resolve(Path file) throws IOException {
    Path absolute = file.toAbsolutePath();
    if (Files.exists(absolute)) {
      return absolute.toRealPath();
    }
    Path folder = Objects.requireNonNull(absolute.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return folder.toRealPath().resolve(absolute.getFileName());
  }

  static AssayException failure(Path file, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileAlreadyExistsException) {
      reason = cause.getMessage() + " is in the way";
    }
    return new AssayException(
        "Cannot write " + file + ": " + reason + ". Check the folder and its free space.", cause);
  }

  private static void removeAbandonedDrafts(Path folder) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, ".*.assay-*.tmp")) {
      for (Path entry : entries) {
        Matcher name = DRAFT.matcher(String.valueOf(entry.getFileName()));
        if (name.matches() && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
          // Another user's draft in a shared folder may not be ours to delete.
          boolean unused = entry.toFile().delete();
        }
      }
    }
  }
}
