package dev.assay.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.util.Objects.requireNonNull;

import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that is written under a hidden name beside its target, and then takes the target's place
 * in one step. Closing it without {@link #commit} leaves the target as it was. The target's links,
 * permissions and, where the system allows it, owner stay.
 */
public final class AtomicFile implements PendingCommit {
  /** Fills the file that it is given. */
  public interface Content {
    void writeTo(Path file) throws IOException;
  }

  private static final Pattern DRAFT = Pattern.compile("\\..*\\.assay-(\\d{1,18})-\\d+\\.tmp");
  private static final int LONGEST_NAME_KEPT = 48;
  private static final int MOST_LINKS = 40;
  private static final AtomicLong DRAFTS = new AtomicLong();

  private final String named;
  private final Path target;
  private final Path draft;

  private AtomicFile(String named, Path target, Path draft) {
    this.named = named;
    this.target = target;
    this.draft = draft;
  }

  /** Makes the target's folder, and clears up after the processes that were killed there. */
  public static AtomicFile begin(Path file) {
    return begin(file, file.toString());
  }

  /** {@code name} is what errors call the file. */
  static AtomicFile begin(Path file, String name) {
    try {
      Path target = resolve(file);
      if (Files.exists(target) && !Files.isRegularFile(target)) {
        throw new AssayException("Cannot write " + name + ": it is not a plain file. Name a file.");
      }
      finishOverwrite(target);
      removeAbandonedDrafts(requireNonNull(target.getParent()));
      String own = String.valueOf(target.getFileName());
      String hint = own.length() > LONGEST_NAME_KEPT ? "draft" : own;
      long process = ProcessHandle.current().pid();
      Path draft =
          target.resolveSibling(
              "." + hint + ".assay-" + process + "-" + DRAFTS.incrementAndGet() + ".tmp");
      Files.deleteIfExists(draft);
      createLike(target, draft);
      return new AtomicFile(name, target, draft);
    } catch (IOException e) {
      throw failure(name, e);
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

  /** Writes the draft and flushes it to the disk, so that the commit has nothing slow left. */
  public void fill(Content content) {
    try {
      content.writeTo(draft);
      try (FileChannel channel = FileChannel.open(draft, WRITE)) {
        channel.force(true);
      }
    } catch (IOException e) {
      throw failure(named, e);
    } catch (UncheckedIOException e) {
      throw failure(named, requireNonNull(e.getCause()));
    } catch (EngineException e) {
      throw e.failure() == EngineException.Failure.WRITE
          ? failure(named, new IOException(e.problem(), e))
          : e;
    }
  }

  @Override
  public void commit() {
    try {
      boolean inPlace = hasOtherNames(target);
      Files.move(draft, inPlace ? beside(target, "next") : target, StandardCopyOption.ATOMIC_MOVE);
      finishOverwrite(target);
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

  /** The real place of a file, through any links, even one to a file that is not there yet. */
  static Path resolve(Path file) throws IOException {
    Path place = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(place); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("its links lead in a circle");
      }
      place = place.resolveSibling(Files.readSymbolicLink(place));
    }
    if (Files.exists(place)) {
      return place.toRealPath();
    }
    Path folder = requireNonNull(place.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return folder.toRealPath().resolve(place.getFileName());
  }

  /** A hidden file that belongs to a target, with a name of fixed length. */
  static Path beside(Path target, String purpose) {
    byte[] name = String.valueOf(target.getFileName()).getBytes(UTF_8);
    return target.resolveSibling("." + UUID.nameUUIDFromBytes(name) + ".assay-" + purpose);
  }

  static AssayException failure(String name, IOException cause) {
    String reason = cause.getMessage();
    if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else if (cause instanceof FileAlreadyExistsException) {
      reason = cause.getMessage() + " is in the way";
    } else if (cause instanceof FileSystemException system && system.getReason() != null) {
      reason = system.getReason();
    }
    return new AssayException(
        "Cannot write " + name + ": " + reason + ". Check the folder and its free space.", cause);
  }

  /** Done before any data is written, so that a private file is never readable by others. */
  private static void createLike(Path target, Path draft) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
    if (view == null || !Files.exists(target)) {
      Files.createFile(draft);
      return;
    }
    PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
    Set<PosixFilePermission> granted = old.permissions();
    if (granted.contains(GROUP_READ) && !granted.contains(OTHERS_READ)) {
      // These bits may be the mask of an access control list, without which the whole group could
      // read the file. Only a copy carries that list over.
      Files.copy(target, draft, StandardCopyOption.COPY_ATTRIBUTES);
      Files.write(draft, new byte[0]);
    } else {
      Files.createFile(draft);
    }
    view.setPermissions(granted);
    try {
      view.setGroup(old.group());
      view.setOwner(old.owner());
    } catch (FileSystemException e) {
      // Only the superuser may give a file away.
    }
  }

  private static boolean hasOtherNames(Path target) throws IOException {
    return Files.exists(target)
        && target.getFileSystem().supportedFileAttributeViews().contains("unix")
        && (Integer) Files.getAttribute(target, "unix:nlink") > 1;
  }

  /**
   * A rename would part a file from its hard links, so such a file is overwritten. The whole new
   * content stays beside it meanwhile, from which the next write finishes one that was killed.
   */
  private static void finishOverwrite(Path target) throws IOException {
    Path next = beside(target, "next");
    if (!Files.exists(next)) {
      return;
    }
    if (Files.exists(target)) {
      try (FileChannel channel = FileChannel.open(target, WRITE)) {
        channel.truncate(Files.copy(next, Channels.newOutputStream(channel)));
        channel.force(true);
      }
    }
    Files.delete(next);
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
