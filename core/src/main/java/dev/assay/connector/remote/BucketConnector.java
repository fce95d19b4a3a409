package dev.assay.connector.remote;

import dev.assay.connector.Connector;
import dev.assay.connector.FileConnector;
import dev.assay.connector.Target;
import dev.assay.connector.TargetSpec;
import dev.assay.engine.Parallel;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.file.FileChoice;
import dev.assay.source.file.LakeTables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Objects, folders and patterns of S3 and Cloud Storage. Each object is fetched at the version that
 * was listed. BigQuery and Spark read their buckets themselves, so this serves only DuckDB's jobs.
 */
public final class BucketConnector implements Connector {
  private static final int AT_ONCE = 8;

  private final Session session;

  public BucketConnector(Session session) {
    this.session = session;
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return BucketAddress.of(spec.location()).isPresent() && session.engines().isEmbedded();
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    session.engines().startEmbedded();
    BucketAddress address = BucketAddress.of(spec.location()).orElseThrow();
    FileChoice choice = new FileChoice();
    Download download = new Download(session.scratch());
    try (Bucket bucket = bucket(address)) {
      Map<String, Path> copies =
          session
              .engines()
              .during(
                  download,
                  () ->
                      fetch(
                          bucket,
                          address,
                          download.retrying(spec.location(), () -> files(bucket, address, choice)),
                          download));
      return Optional.of(new FileConnector(session).openCopies(spec, copies, choice));
    }
  }

  private static List<RemoteFile> files(Bucket bucket, BucketAddress address, FileChoice choice)
      throws IOException {
    boolean mayBeObject = !address.isPattern() && !address.key().equals(address.folder());
    Optional<RemoteFile> one = mayBeObject ? bucket.find(address.key()) : Optional.empty();
    if (one.isPresent()) {
      return List.of(one.get());
    }
    String folder = address.folder();
    List<RemoteFile> files = new ArrayList<>();
    for (RemoteFile file : bucket.list(folder, Integer.MAX_VALUE)) {
      LakeTables.refuseEntry(address.toString(), file.key());
      String relative = file.key().substring(folder.length());
      if (address.holds(file.key())
          && (address.isPattern()
              ? choice.takesMatch(address.root() + folder, relative)
              : choice.takesMember(address.root() + folder, relative))) {
        files.add(file);
      }
    }
    if (files.isEmpty()) {
      throw new AssayException(
          "No file with a table is at "
              + address
              + ". "
              + choice.notice().orElse("Check the address."));
    }
    if (files.stream().anyMatch(file -> file.key().endsWith(".parquet"))) {
      refuseLakeAbove(bucket, address);
    }
    return files;
  }

  /** A folder of Parquet may be one part of a Delta or Iceberg table, whose log lies higher up. */
  private static void refuseLakeAbove(Bucket bucket, BucketAddress address) throws IOException {
    for (String folder = address.folder(); !folder.isEmpty(); ) {
      folder = folder.substring(0, folder.lastIndexOf('/', folder.length() - 2) + 1);
      for (String log : List.of("_delta_log/", "metadata/")) {
        for (RemoteFile file : listIfAllowed(bucket, folder + log)) {
          LakeTables.refuseEntry(address.toString(), file.key());
        }
      }
    }
  }

  private static List<RemoteFile> listIfAllowed(Bucket bucket, String prefix) throws IOException {
    try {
      return bucket.list(prefix, 1000);
    } catch (AssayException refused) {
      // A user's rights often end at their own folder.
      return List.of();
    }
  }

  private static Map<String, Path> fetch(
      Bucket bucket, BucketAddress address, List<RemoteFile> files, Download download) {
    download.expect(files.stream().mapToLong(RemoteFile::bytes).sum());
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      Map<String, CompletableFuture<Path>> started = new LinkedHashMap<>();
      for (RemoteFile file : files) {
        started.put(
            address.of(file),
            CompletableFuture.supplyAsync(
                () -> download.save(bucket, file, address.of(file)), threads));
      }
      Map<String, Path> copies = new LinkedHashMap<>();
      started.forEach((name, copy) -> copies.put(name, Parallel.join(copy)));
      return copies;
    } finally {
      download.cancel();
      threads.shutdownNow();
    }
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    BucketAddress address = BucketAddress.of(spec.location()).orElseThrow();
    try (Bucket bucket = bucket(address)) {
      return Optional.of(files(bucket, address, new FileChoice()).toString());
    } catch (IOException | AssayException e) {
      return Optional.empty();
    }
  }

  @Override
  public boolean covers(SourceSpec source, String place) {
    return BucketAddress.of(place)
        .filter(BucketAddress.of(source.location()).orElseThrow()::covers)
        .isPresent();
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    if (!serves(spec.place())) {
      return Optional.empty();
    }
    BucketAddress address = BucketAddress.of(spec.location()).orElseThrow();
    Bucket bucket = bucket(address);
    if (!(bucket instanceof Bucket.Writable writable)) {
      bucket.close();
      return Optional.empty();
    }
    return Optional.of(new ObjectTarget(writable, address, session));
  }

  private Bucket bucket(BucketAddress address) {
    session.folder().allowAddress(address.toString());
    for (Bucket.Provider provider :
        ServiceLoader.load(Bucket.Provider.class, Bucket.class.getClassLoader())) {
      if (provider.serves(address.scheme())) {
        return provider.open(address.bucket(), session.environment());
      }
    }
    throw new AssayException(
        "The client for "
            + address.scheme()
            + ":// is not on the class path. Add the assay-stores artifact.");
  }
}
