package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A private folder for working copies. It is made on first use, and removed on closing or exit. */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "assay-scratch-";
  private final AtomicInteger files = new AtomicInteger();
  private final Thread atExit = new Thread(this::remove);
  private @Nullable Path folder;

  public synchronized Path folder() {
    if (folder != null) {
      return folder;
    }
    try {
      folder = Files.createTempDirectory(PREFIX + ProcessHandle.current().pid() + "-");
      Runtime.getRuntime().addShutdownHook(atExit);
      removeAbandoned(requireNonNull(folder.getParent()));
      return folder;
    } catch (IOException e) {
      throw new AssayException(
          "Cannot make a working folder in "
              + System.getProperty("java.io.tmpdir")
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
    if (folder != null) {
      remove(folder.toFile());
    }
  }

  private static void removeAbandoned(Path temporary) throws IOException {
    try (DirectoryStream<Path> others =
        Files.newDirectoryStream(
            temporary, path -> String.valueOf(path.getFileName()).startsWith(PREFIX))) {
      for (Path other : others) {
        String process =
            String.valueOf(other.getFileName()).substring(PREFIX.length()).split("-")[0];
        // A process in another container may share the folder, so only old ones go.
        boolean old =
            other.toFile().lastModified()
                < System.currentTimeMillis() - Duration.ofHours(12).toMillis();
        if (old
            && process.matches("\\d{1,18}")
            && ProcessHandle.of(Long.parseLong(process)).isEmpty()) {
          remove(other.toFile());
        }
      }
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
