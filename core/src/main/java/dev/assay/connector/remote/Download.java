package dev.assay.connector.remote;

import dev.assay.engine.Activity;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.source.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;

/** Copies files from elsewhere into the scratch folder, as one transfer that can be watched. */
final class Download implements Activity {
  private static final int TRIES = 4;
  private static final long FIRST_PAUSE_MILLIS = 200;

  /** Something asked of a server. */
  interface Request<T> {
    T send() throws IOException;
  }

  private final Scratch scratch;
  private final AtomicLong expected = new AtomicLong();
  private final AtomicLong received = new AtomicLong();
  private volatile boolean cancelled;

  Download(Scratch scratch) {
    this.scratch = scratch;
  }

  /** Repeats a request that fails, with longer and longer pauses. */
  <T> T retrying(String name, Request<T> request) {
    for (int attempt = 1; ; attempt++) {
      try {
        return request.send();
      } catch (IOException e) {
        if (attempt == TRIES) {
          throw new AssayException(
              "Cannot read "
                  + name
                  + " after "
                  + TRIES
                  + " tries: "
                  + reason(e)
                  + ". Check the address and the network, and that the temporary folder has room.");
        }
        pause(FIRST_PAUSE_MILLIS << (attempt - 1));
      }
    }
  }

  static String reason(IOException failure) {
    String words = String.valueOf(failure.getMessage()).replaceAll("https?://\\S+", "the address");
    return failure instanceof java.net.UnknownHostException ? "there is no host " + words : words;
  }

  private void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancel();
    }
    requireWanted();
  }

  /** Says that the transfer has so many bytes in all. */
  void expect(long bytes) {
    expected.set(bytes);
  }

  /** Saves and closes a stream that must have so many bytes; -1 if that is not known. */
  Path save(InputStream body, long bytes) throws IOException {
    Path copy = scratch.file("data");
    byte[] buffer = new byte[1 << 16];
    long done = 0;
    try (body;
        OutputStream out = Files.newOutputStream(copy)) {
      for (int length = body.read(buffer); length >= 0; length = body.read(buffer)) {
        requireWanted();
        out.write(buffer, 0, length);
        done += length;
        received.addAndGet(length);
      }
      if (bytes >= 0 && done != bytes) {
        throw new EOFException("it was cut short, at " + done + " of " + bytes + " bytes");
      }
      return copy;
    } catch (IOException e) {
      received.addAndGet(-done);
      Files.deleteIfExists(copy);
      throw e;
    }
  }

  /** A copy of just this version of an object. */
  Path save(Bucket bucket, RemoteFile file, String name) {
    return retrying(
        name,
        () ->
            save(
                bucket
                    .read(file)
                    .orElseThrow(
                        () ->
                            new AssayException(
                                name + " changed while it was being read. Run again.")),
                file.bytes()));
  }

  private void requireWanted() {
    if (cancelled) {
      throw EngineException.cancelled();
    }
  }

  @Override
  public OptionalDouble progress() {
    return expected.get() > 0
        ? OptionalDouble.of(received.get() / (double) expected.get())
        : OptionalDouble.empty();
  }

  @Override
  public void cancel() {
    cancelled = true;
  }
}
