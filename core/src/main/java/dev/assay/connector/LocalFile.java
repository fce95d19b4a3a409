package dev.assay.connector;

import dev.assay.error.AssayException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A file of this machine, open for writing. Other runs wait their turn. */
final class LocalFile implements FileTarget {
  private final Path path;
  private final WriteLock lock;
  private final Undo undo;
  private final AtomicFile next;
  private Optional<List<Long>> seen = Optional.empty();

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
    seen = seen.or(() -> Optional.of(stamp()));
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
    return PendingCommit.of(
        () -> {
          // The lock holds back only Assay.
          if (seen.filter(before -> !before.equals(stamp())).isPresent()) {
            throw new AssayException(
                path + " was changed while this run read it, so it was not written. Run it again.");
          }
          next.commit();
        });
  }

  @Override
  public void close() {
    try (lock) {
      next.close();
      undo.settle();
    }
  }

  private List<Long> stamp() {
    return List.of(path.toFile().length(), path.toFile().lastModified());
  }
}
