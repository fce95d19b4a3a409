package dev.assay.destination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps two runs from writing one destination at once. The system frees it if the process dies. */
public final class Lock implements AutoCloseable {
  private static final Map<Path, java.util.concurrent.Semaphore> HELD_HERE =
      new ConcurrentHashMap<>();
  private final Path file;
  private final FileChannel channel;

  private Lock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Waits for its turn, saying so if it must. */
  public static Lock on(Path target, Runnable whenWaiting) {
    try {
      Path real = AtomicFile.resolve(target);
      Path file =
          real.resolveSibling(
              "."
                  + UUID.nameUUIDFromBytes(String.valueOf(real.getFileName()).getBytes(UTF_8))
                  + ".assay-lock");
      java.util.concurrent.Semaphore turn =
          HELD_HERE.computeIfAbsent(file, key -> new java.util.concurrent.Semaphore(1));
      turn.acquireUninterruptibly();
      try {
        return new Lock(file, acquire(file, whenWaiting));
      } catch (IOException | RuntimeException e) {
        turn.release();
        throw e;
      }
    } catch (IOException e) {
      throw AtomicFile.failure(target, e);
    }
  }

  private static FileChannel acquire(Path file, Runnable whenWaiting) throws IOException {
    while (true) {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        whenWaiting.run();
        channel.lock();
      }
      // A holder marks the file as it deletes it, so a marked one is no longer the lock.
      if (channel.size() == 0 && Files.exists(file)) {
        return channel;
      }
      if (Files.exists(file) && file.toFile().length() > 0) {
        Files.deleteIfExists(file);
      }
      channel.close();
    }
  }

  @Override
  public void close() {
    try (channel) {
      channel.write(ByteBuffer.allocate(1));
      Files.deleteIfExists(file);
    } catch (IOException e) {
      /* On a full disk the file stays, unmarked, and serves the next run. */
    } finally {
      requireNonNull(HELD_HERE.get(file)).release();
    }
  }
}
