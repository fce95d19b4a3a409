package dev.assay.connector;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** A file of this machine, open for writing. Other runs wait their turn. */
final class LocalFile implements FileTarget {
  private final Path path;
  private final WriteLock lock;
  private final Undo undo;
  private final AtomicFile next;

  LocalFile(Path path, String name, Consumer<String> notices) {
    this.path = path;
    lock = WriteLock.on(path, WriteLock.waiting(name, notices));
    try {
      undo = new Undo(path);
      undo.settle();
      next = AtomicFile.begin(path);
    } catch (RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public String fileName() {
    return String.valueOf(path.getFileName());
  }

  @Override
  public Optional<Path> current() {
    return Optional.of(path).filter(file -> file.toFile().length() > 0);
  }

  @Override
  public Path draft() {
    return next.draft();
  }

  @Override
  public void dependOn(Path otherDraft) {
    undo.prepare(otherDraft);
  }

  @Override
  public PendingCommit write(AtomicFile.Content content) {
    next.fill(content);
    return next;
  }

  @Override
  public void close() {
    try (lock) {
      next.close();
      undo.settle();
    }
  }
}
