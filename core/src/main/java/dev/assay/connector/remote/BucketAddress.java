package dev.assay.connector.remote;

import dev.assay.source.Locations;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The parts of {@code s3://bucket/key}. The key may be a folder, or a pattern with stars. */
record BucketAddress(String scheme, String bucket, String key) {
  private static final Pattern PARTS = Pattern.compile("(?s)(s3a?|gs)://([^/]+)/?(.*)");

  static Optional<BucketAddress> of(String location) {
    Matcher parts = PARTS.matcher(location);
    return parts.matches()
        ? Optional.of(new BucketAddress(parts.group(1), parts.group(2), parts.group(3)))
        : Optional.empty();
  }

  boolean isPattern() {
    return Locations.isGlob(key);
  }

  /** What the keys of a folder or pattern all start with, up to a slash. */
  String folder() {
    return isPattern()
        ? Locations.fixedPart(key)
        : key.isEmpty() ? "" : key.replaceFirst("/*$", "/");
  }

  /** Whether an object's key is one of this folder or pattern. */
  boolean holds(String other) {
    return other.startsWith(folder())
        && !other.endsWith("/")
        && (!isPattern()
            || Locations.glob(key).matcher(other.substring(folder().length())).matches());
  }

  /** Whether another address is this one, or among its files. */
  boolean covers(BucketAddress file) {
    return bucket.equals(file.bucket) && (key.equals(file.key) || holds(file.key));
  }

  /** The address of an object of the same bucket. */
  String of(RemoteFile file) {
    return root() + file.key();
  }

  String root() {
    return scheme + "://" + bucket + "/";
  }

  @Override
  public String toString() {
    return root() + key;
  }
}
