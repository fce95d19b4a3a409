package dev.assay.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.sql.tree.Schema;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** Keeps two runs from writing one destination at once. The system frees it if the process dies. */
public final class WriteLock implements AutoCloseable {
  private static final Map<Path, Semaphore> HELD_HERE = new ConcurrentHashMap<>();
  private final Path file;
  private final FileChannel channel;

  private WriteLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Waits for its turn, saying so if it must. */
  public static WriteLock on(Path target, Runnable whenWaiting) {
    try {
      Path file = AtomicFile.beside(AtomicFile.resolve(target), "lock");
      Semaphore turn = HELD_HERE.computeIfAbsent(file, key -> new Semaphore(1));
      turn.acquireUninterruptibly();
      try {
        return new WriteLock(file, acquire(file, whenWaiting));
      } catch (IOException | RuntimeException e) {
        turn.release();
        throw e;
      }
    } catch (IOException e) {
      throw AtomicFile.failure(target.toString(), e);
    }
  }

  /** Takes turns on a table that has no file, through one in this folder. */
  public static WriteLock onName(Path folder, String name, Consumer<String> notices) {
    return on(folder.resolve(URLEncoder.encode(Schema.key(name), UTF_8)), waiting(name, notices));
  }

  static Runnable waiting(String name, Consumer<String> notices) {
    return () -> notices.accept("Waiting for another run that is writing " + name + ".");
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
