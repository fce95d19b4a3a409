package dev.assay.connector.remote;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A bucket of an object store. Its methods may be called from several threads. They throw an
 * IOException for what may pass, which the caller tries again, and an AssayException for a refusal.
 */
public interface Bucket extends AutoCloseable {
  /** Opens the buckets of one kind of store. It is found as a service. */
  interface Provider {
    boolean serves(String scheme);

    Bucket open(String name, Map<String, String> environment);
  }

  /** A bucket that can also be written. */
  interface Writable extends Bucket {
    /**
     * Stores a file, unless the object is no longer at the version expected (or, if none is, has
     * appeared). It says whether it did. After an IOException the outcome is unknown.
     */
    boolean putIfUnchanged(String key, Path content, Optional<String> expected) throws IOException;
  }

  Optional<RemoteFile> find(String key) throws IOException;

  /** The first objects whose keys start with the prefix, in the order of their keys. */
  List<RemoteFile> list(String prefix, int most) throws IOException;

  /** The bytes of just this version; empty if the object has changed or gone. */
  Optional<InputStream> read(RemoteFile file) throws IOException;

  @Override
  void close();
}
