package dev.assay.stores;

import dev.assay.error.AssayException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProviderChain;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Makes a client from Amazon's usual variables and files. */
final class S3Clients {
  private S3Clients() {}

  static S3Client of(Map<String, String> environment) {
    Function<String, Optional<String>> variable =
        name -> Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(UrlConnectionHttpClient.builder())
            .credentialsProvider(credentials(variable))
            .region(
                variable
                    .apply("AWS_REGION")
                    .or(() -> variable.apply("AWS_DEFAULT_REGION"))
                    .map(Region::of)
                    .orElse(Region.US_EAST_1))
            // Many stores that are like S3 do not know its newer checksums.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED);
    Optional<String> endpoint =
        variable.apply("AWS_ENDPOINT_URL_S3").or(() -> variable.apply("AWS_ENDPOINT_URL"));
    if (endpoint.isEmpty()) {
      return builder.crossRegionAccessEnabled(true).build();
    }
    if (!endpoint.get().matches("https?://[\\w.:\\[\\]/-]+")) {
      throw new AssayException(
          "AWS_ENDPOINT_URL is not a web address. Write one such as https://host:9000.");
    }
    return builder.endpointOverride(URI.create(endpoint.get())).forcePathStyle(true).build();
  }

  /** The settings' environment may not be the process's, which is all that Amazon's chain reads. */
  private static AwsCredentialsProvider credentials(Function<String, Optional<String>> variable) {
    Optional<String> id = variable.apply("AWS_ACCESS_KEY_ID");
    Optional<String> secret = variable.apply("AWS_SECRET_ACCESS_KEY");
    if (variable.apply("AWS_NO_SIGN_REQUEST").isPresent()) {
      return AnonymousCredentialsProvider.create();
    }
    if (id.isEmpty() || secret.isEmpty()) {
      // With no credentials anywhere, public objects can still be read.
      return AwsCredentialsProviderChain.of(
          DefaultCredentialsProvider.builder().build(), AnonymousCredentialsProvider.create());
    }
    return StaticCredentialsProvider.create(
        variable
            .apply("AWS_SESSION_TOKEN")
            .<AwsCredentials>map(
                token -> AwsSessionCredentials.create(id.get(), secret.get(), token))
            .orElseGet(() -> AwsBasicCredentials.create(id.get(), secret.get())));
  }
}
