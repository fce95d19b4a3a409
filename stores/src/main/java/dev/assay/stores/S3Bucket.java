package dev.assay.stores;

import dev.assay.connector.remote.Bucket;
import dev.assay.connector.remote.RemoteFile;
import dev.assay.error.AssayException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A bucket of S3, or of a store like it. An object's version is its entity tag. */
final class S3Bucket implements Bucket.Writable {
  private static final long LARGEST_PUT = 5L << 30;
  private static final int PAGE = 1000;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final int PRECONDITION_FAILED = 412;
  private static final String WRITE_ID = "assay-write";

  private final String name;
  private final S3Client client;

  S3Bucket(String name, S3Client client) {
    this.name = name;
    this.client = client;
  }

  @Override
  public Optional<RemoteFile> find(String key) throws IOException {
    return head(key).map(head -> new RemoteFile(key, head.contentLength(), head.eTag()));
  }

  private Optional<HeadObjectResponse> head(String key) throws IOException {
    return call(
        key, Set.of(NOT_FOUND), () -> client.headObject(request -> request.bucket(name).key(key)));
  }

  @Override
  public List<RemoteFile> list(String prefix, int most) throws IOException {
    return call(
            prefix,
            Set.of(),
            () ->
                client
                    .listObjectsV2Paginator(
                        request ->
                            request.bucket(name).prefix(prefix).maxKeys(Math.min(most, PAGE)))
                    .contents()
                    .stream()
                    .limit(most)
                    .map(object -> new RemoteFile(object.key(), object.size(), object.eTag()))
                    .sorted(Comparator.comparing(RemoteFile::key))
                    .toList())
        .orElseThrow();
  }

  @Override
  public Optional<InputStream> read(RemoteFile file) throws IOException {
    return call(
        file.key(),
        Set.of(NOT_FOUND, PRECONDITION_FAILED),
        () ->
            client.getObject(
                request -> request.bucket(name).key(file.key()).ifMatch(file.version())));
  }

  @Override
  public boolean putIfUnchanged(String key, Path content, Optional<String> expected)
      throws IOException {
    if (Files.size(content) > LARGEST_PUT) {
      throw new AssayException(
          "s3://"
              + name
              + "/"
              + key
              + " would pass 5 GB, the limit for one object. Write Parquet, or several objects.");
    }
    String id = UUID.randomUUID().toString();
    PutObjectRequest.Builder request =
        PutObjectRequest.builder().bucket(name).key(key).metadata(Map.of(WRITE_ID, id));
    expected.ifPresentOrElse(request::ifMatch, () -> request.ifNoneMatch("*"));
    // The client repeats a request whose answer was lost, and may then be refused for its own
    // write.
    return call(
                key,
                Set.of(CONFLICT, PRECONDITION_FAILED),
                () -> client.putObject(request.build(), content))
            .isPresent()
        || head(key).filter(head -> id.equals(head.metadata().get(WRITE_ID))).isPresent();
  }

  /** The answer; empty if the store gives one of these statuses. */
  private <T> Optional<T> call(String key, Set<Integer> none, Supplier<T> request)
      throws IOException {
    try {
      return Optional.of(request.get());
    } catch (S3Exception e) {
      if (none.contains(e.statusCode())) {
        return Optional.empty();
      }
      if (e.statusCode() >= 500) {
        throw new IOException("the store answered " + e.statusCode(), e);
      }
      throw new AssayException(
          "The store answered "
              + e.statusCode()
              + Optional.ofNullable(e.awsErrorDetails().errorCode())
                  .map(code -> " (" + code + ")")
                  .orElse("")
              + " for s3://"
              + name
              + "/"
              + key
              + ". Check the bucket, and the credentials and their rights.");
    } catch (SdkException | UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
