package dev.assay.source;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A private folder for working copies. It is made on first use, and removed on closing or exit. Its
 * process locks a file in it, so the next one can tell that it was killed, and removes the folder.
 */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "assay-scratch-";
  private static final String LOCK = "lock";

  /** A process loses its lock on a file when it closes any channel to it, so it opens no other. */
  private static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

  private final AtomicInteger files = new AtomicInteger();
  private final Thread atExit = new Thread(this::remove);
  private final Path temporary;
  private @Nullable Path folder;
  private @Nullable FileChannel lock;

  public Scratch() {
    this(Path.of(System.getProperty("java.io.tmpdir")));
  }

  Scratch(Path temporary) {
    this.temporary = temporary;
  }

  public synchronized Path folder() {
    if (folder != null) {
      return folder;
    }
    try {
      folder = Files.createTempDirectory(temporary, PREFIX + ProcessHandle.current().pid() + "-");
      OWN.add(folder);
      Runtime.getRuntime().addShutdownHook(atExit);
      lock = lock(folder);
      removeAbandoned();
      return folder;
    } catch (IOException e) {
      throw new AssayException(
          "Cannot make a working folder in "
              + temporary
              + ". Set TMPDIR to a folder that can be written.",
          e);
    }
  }

  /** The path for a new file. */
  public Path file(String ending) {
    return folder().resolve(files.incrementAndGet() + "." + ending);
  }

  @Override
  public synchronized void close() {
    if (folder == null) {
      return;
    }
    remove();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException e) {
      /* The process is ending, and the hook finds nothing left. */
    }
  }

  private void remove() {
    if (folder == null) {
      return;
    }
    try (FileChannel unused = lock) {
      remove(folder.toFile());
    } catch (IOException e) {
      // Nothing was written through the channel.
    }
    OWN.remove(folder);
  }

  /** The file gets its name once it is locked, so that no one finds it free in between. */
  private static FileChannel lock(Path folder) throws IOException {
    Path unnamed = folder.resolve("new-" + LOCK);
    FileChannel channel =
        FileChannel.open(unnamed, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      channel.lock();
      Files.move(unnamed, folder.resolve(LOCK));
    } catch (IOException e) {
      // On a file system without locks, the folder is judged by its age.
    }
    return channel;
  }

  private void removeAbandoned() throws IOException {
    try (DirectoryStream<Path> others =
        Files.newDirectoryStream(
            temporary, path -> String.valueOf(path.getFileName()).startsWith(PREFIX))) {
      for (Path other : others) {
        if (!OWN.contains(other) && isAbandoned(other)) {
          remove(other.toFile());
        }
      }
    }
  }

  private static boolean isAbandoned(Path other) {
    try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE)) {
      return channel.tryLock() != null;
    } catch (NoSuchFileException e) {
      // A process in another container may share the folder, so its number alone proves nothing.
      String process =
          String.valueOf(other.getFileName()).substring(PREFIX.length()).split("-", -1)[0];
      return other.toFile().lastModified()
              < System.currentTimeMillis() - Duration.ofHours(12).toMillis()
          && process.matches("\\d{1,18}")
          && ProcessHandle.of(Long.parseLong(process)).isEmpty();
    } catch (IOException | OverlappingFileLockException e) {
      return false;
    }
  }

  private static void remove(java.io.File file) {
    java.io.File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (java.io.File child : children) {
        remove(child);
      }
    }
    file.delete();
  }
}
