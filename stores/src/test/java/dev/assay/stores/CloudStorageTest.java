package dev.assay.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.Assay;
import dev.assay.report.Json;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a stand-in for the JSON API, which lists one object a page. */
class CloudStorageTest {
  private static final String OBJECTS = "/storage/v1/b/shop/o";
  private final Map<String, String> objects =
      new TreeMap<>(
          Map.of("feed/a b.csv", "n\n1\n", "feed/b.csv", "n\n20\n", "other.csv", "n\n300\n"));
  private volatile String generationServed = "7";
  private HttpServer server;
  private Assay assay;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(OBJECTS, this::handle);
    server.start();
    assay =
        Assay.open(
            new Settings()
                .environment(
                    Map.of("STORAGE_EMULATOR_HOST", "127.0.0.1:" + server.getAddress().getPort())));
  }

  @AfterEach
  void stop() {
    assay.close();
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    Map<String, String> query = new HashMap<>();
    for (String pair : Objects.toString(exchange.getRequestURI().getQuery(), "=").split("&")) {
      query.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
    }
    String key =
        exchange.getRequestURI().getPath().substring(OBJECTS.length()).replaceFirst("^/", "");
    String body;
    if (key.isEmpty()) {
      body =
          page(query.get("prefix"), Integer.parseInt(query.getOrDefault("pageToken", "0")))
              .toString();
    } else if (query.containsKey("alt")) {
      body = generationServed.equals(query.get("generation")) ? objects.get(key) : null;
    } else {
      body = objects.containsKey(key) ? described(key).toString() : null;
    }
    try (exchange) {
      exchange.sendResponseHeaders(body == null ? 404 : 200, 0);
      exchange.getResponseBody().write(String.valueOf(body).getBytes(UTF_8));
    }
  }

  private Json page(String prefix, int position) {
    List<String> keys = objects.keySet().stream().filter(key -> key.startsWith(prefix)).toList();
    return Json.object()
        .putIfPresent(
            "items", keys.isEmpty() ? null : Json.array().add(described(keys.get(position))))
        .putIfPresent(
            "nextPageToken", position + 1 < keys.size() ? String.valueOf(position + 1) : null);
  }

  private Json described(String key) {
    return Json.object()
        .put("name", key)
        .put("size", String.valueOf(objects.get(key).length()))
        .put("generation", "7");
  }

  private List<String> sum(String location) {
    return Fixtures.lines(assay.sql("SELECT SUM(n) FROM `gs://shop/" + location + "`"));
  }

  @Test
  void objectsFoldersAndPatternsAreRead() {
    assertThat(sum("feed/a b.csv")).containsExactly("1");
    assertThat(sum("feed")).containsExactly("21");
    assertThat(sum("**/*.csv")).containsExactly("321");
    assertThatThrownBy(() -> sum("gone")).hasMessageContaining("No file");
  }

  @Test
  void anObjectThatWasReplacedAfterItsListingIsAnError() {
    generationServed = "8";
    assertThatThrownBy(() -> sum("feed")).hasMessageContaining("changed while");
  }
}
