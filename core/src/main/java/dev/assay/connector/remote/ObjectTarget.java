package dev.assay.connector.remote;

import dev.assay.connector.AtomicFile;
import dev.assay.connector.FileTarget;
import dev.assay.connector.PendingCommit;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object, open for writing. The commit fails if another writer has changed it meanwhile. */
final class ObjectTarget implements FileTarget {
  private final Bucket.Writable bucket;
  private final BucketAddress address;
  private final Session session;
  private final Download download;
  private final Optional<RemoteFile> found;
  private final Path draft;
  private @Nullable Path copy;

  ObjectTarget(Bucket.Writable bucket, BucketAddress address, Session session) {
    this.bucket = bucket;
    this.address = address;
    this.session = session;
    download = new Download(session.scratch());
    draft = session.scratch().file("draft");
    try {
      Files.createFile(draft);
      found = download.retrying(address.toString(), () -> bucket.find(address.key()));
    } catch (IOException e) {
      bucket.close();
      throw failure(e);
    } catch (RuntimeException e) {
      bucket.close();
      throw e;
    }
  }

  @Override
  public String fileName() {
    return address.key().substring(address.key().lastIndexOf('/') + 1);
  }

  @Override
  public Optional<Path> current() {
    if (copy == null && found.filter(file -> file.bytes() > 0).isPresent()) {
      download.expect(found.get().bytes());
      copy =
          session
              .engines()
              .during(download, () -> download.save(bucket, found.get(), address.toString()));
    }
    return Optional.ofNullable(copy);
  }

  @Override
  public Path draft() {
    return draft;
  }

  @Override
  public PendingCommit write(AtomicFile.Content content) {
    try {
      content.writeTo(draft);
    } catch (IOException e) {
      throw failure(e);
    }
    return new PendingCommit() {
      @Override
      public void commit() {
        publish();
      }

      @Override
      public void close() {}
    };
  }

  private void publish() {
    try {
      if (!bucket.putIfUnchanged(address.key(), draft, found.map(RemoteFile::version))) {
        throw new AssayException(
            "Another writer changed "
                + address
                + " during this run, so it was not written. Run again.");
      }
      Files.delete(draft);
    } catch (IOException e) {
      // The object may have been written, so its rejects must stay.
      boolean unused = draft.toFile().delete();
      throw new AssayException(
          "The store did not answer ("
              + Download.reason(e)
              + "), so the outcome is unknown: "
              + address
              + " has all of the write or none of it. It is safe to run again.");
    }
  }

  private AssayException failure(IOException cause) {
    return new AssayException(
        "Cannot write "
            + address
            + ": "
            + cause.getMessage()
            + ". Check that the temporary folder has room.",
        cause);
  }

  @Override
  public void close() {
    bucket.close();
  }
}
