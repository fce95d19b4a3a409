package dev.assay.stores;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auth.oauth2.GoogleCredentials;
import dev.assay.connector.remote.Bucket;
import dev.assay.connector.remote.RemoteFile;
import dev.assay.connector.remote.WebRequest;
import dev.assay.error.AssayException;
import dev.assay.report.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A bucket of Cloud Storage, read through its JSON API. An object's version is its generation. */
final class CloudStorageBucket implements Bucket {
  private static final int PAGE = 1000;

  private final String endpoint;
  private final String name;
  private final Optional<GoogleCredentials> credentials;

  CloudStorageBucket(String endpoint, String name, Optional<GoogleCredentials> credentials) {
    this.endpoint = endpoint;
    this.name = name;
    this.credentials = credentials;
  }

  @Override
  public Optional<RemoteFile> find(String key) throws IOException {
    return json("/" + escaped(key)).map(CloudStorageBucket::file);
  }

  @Override
  public List<RemoteFile> list(String prefix, int most) throws IOException {
    List<RemoteFile> files = new ArrayList<>();
    String first = "?prefix=" + escaped(prefix) + "&maxResults=" + Math.min(most, PAGE);
    for (String query = first; query != null && files.size() < most; ) {
      Json page =
          json(query)
              .orElseThrow(
                  () ->
                      new AssayException(
                          "There is no bucket gs://" + name + ". Check the address."));
      page.get("items").elements().forEach(item -> files.add(file(item)));
      query =
          page.has("nextPageToken")
              ? first + "&pageToken=" + escaped(page.get("nextPageToken").asText())
              : null;
    }
    return files;
  }

  @Override
  public Optional<InputStream> read(RemoteFile file) throws IOException {
    // Unless gzip is accepted, an object stored with that encoding comes longer than its size.
    return get(
        "/" + escaped(file.key()) + "?alt=media&generation=" + escaped(file.version()),
        Map.of("Accept-Encoding", "gzip"));
  }

  private static RemoteFile file(Json object) {
    return new RemoteFile(
        object.get("name").asText(),
        Long.parseLong(object.get("size").asText()),
        object.get("generation").asText());
  }

  private Optional<Json> json(String path) throws IOException {
    Optional<InputStream> answer = get(path, Map.of());
    if (answer.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream body = answer.get()) {
      return Optional.of(Json.parse(new String(body.readAllBytes(), UTF_8)));
    }
  }

  private Optional<InputStream> get(String path, Map<String, String> own) throws IOException {
    URI address = URI.create(endpoint + "/storage/v1/b/" + escaped(name) + "/o" + path);
    Map<String, String> headers = new HashMap<>(own);
    if (credentials.isPresent()) {
      credentials
          .get()
          .getRequestMetadata(address)
          .forEach((header, values) -> headers.put(header, values.get(0)));
    }
    HttpURLConnection answer = WebRequest.send(address, headers);
    int status = answer.getResponseCode();
    if (status == HttpURLConnection.HTTP_OK) {
      return Optional.of(answer.getInputStream());
    }
    answer.disconnect();
    if (status == HttpURLConnection.HTTP_NOT_FOUND) {
      return Optional.empty();
    }
    throw new AssayException(
        "Cloud Storage answered "
            + status
            + " for gs://"
            + name
            + ". Check your rights, or sign in with gcloud auth application-default login.");
  }

  private static String escaped(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  @Override
  public void close() {}
}
