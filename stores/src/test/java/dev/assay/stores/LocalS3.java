package dev.assay.stores;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.session.Settings;
import dev.assay.suite.TestedEngine;
import dev.assay.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** SeaweedFS on loopback, started on first use and stopped with the tests. */
public final class LocalS3 implements TestedEngine {
  public static final LocalS3 STORE = new LocalS3();
  static final String BUCKET = "shop";
  private static final String USERS =
      """
      {"identities": [
        {"name": "shop", "credentials": [{"accessKey": "key", "secretKey": "secret"}], "actions": ["Admin", "Read", "Write", "List"]},
        {"name": "anonymous", "actions": ["Read:open"]}]}
      """;

  private final int port = Programs.freePort();
  private S3Client client;

  Map<String, String> environment() {
    return Map.of(
        "AWS_ENDPOINT_URL",
        "http://127.0.0.1:" + port,
        "AWS_ACCESS_KEY_ID",
        "key",
        "AWS_SECRET_ACCESS_KEY",
        "secret",
        "AWS_REGION",
        "us-east-1");
  }

  @Override
  public Settings settings() {
    client();
    return new Settings().environment(environment());
  }

  @Override
  public String table(String name) {
    return "s3://" + BUCKET + "/" + name + ".parquet";
  }

  @Override
  public String view(String name) {
    return name;
  }

  public void put(String bucket, String key, String text) {
    client().putObject(request -> request.bucket(bucket).key(key), RequestBody.fromString(text));
  }

  public String get(String key) {
    return client().getObjectAsBytes(request -> request.bucket(BUCKET).key(key)).asUtf8String();
  }

  private synchronized S3Client client() {
    if (client == null) {
      System.setProperty("aws.disableEc2Metadata", "true");
      try {
        start();
      } catch (IOException | InterruptedException e) {
        throw new AssertionError(e);
      }
    }
    return client;
  }

  private void start() throws IOException, InterruptedException {
    List<Object> command =
        new ArrayList<>(List.of(Programs.find("weed", "seaweedfs from conda-forge"), "server"));
    command.addAll(
        List.of(
            ("-dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.volumeSizeLimitMB=64 -volume.max=40"
                    + " -s3 -s3.config=users.json -s3.port.iceberg=0 -s3.port="
                    + port)
                .split(" ")));
    Stream.of(
            "s3.port.grpc",
            "master.port",
            "master.port.grpc",
            "volume.port",
            "volume.port.grpc",
            "filer.port",
            "filer.port.grpc")
        .forEach(option -> command.add("-" + option + "=" + Programs.freePort()));
    Path home = Files.createTempDirectory("assay-store");
    Files.writeString(home.resolve("users.json"), USERS);
    Process server = Programs.start(home, command, home.resolve("log"));
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.destroyForcibly().onExit().join();
                  org.assertj.core.util.Files.delete(home.toFile());
                }));
    client = S3Clients.of(environment());
    for (String bucket : List.of(BUCKET, "open")) {
      while (!makes(bucket)) {
        assertThat(server.isAlive()).as(Files.readString(home.resolve("log"))).isTrue();
        Thread.sleep(200);
      }
    }
  }

  private boolean makes(String bucket) {
    try {
      client.createBucket(request -> request.bucket(bucket));
      return true;
    } catch (software.amazon.awssdk.core.exception.SdkClientException notListening) {
      return false;
    }
  }
}
