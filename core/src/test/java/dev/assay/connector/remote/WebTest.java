package dev.assay.connector.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.assay.Assay;
import dev.assay.error.Place;
import dev.assay.profile.Profile;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebTest extends InFolder {
  private static final byte[] TABLE =
      Fixtures.csv("id,amount", 1000, i -> i + ",2.50").getBytes(UTF_8);
  private HttpServer server;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private String serve(String path, HttpHandler handler) {
    server.createContext(path, handler);
    return "http://127.0.0.1:" + server.getAddress().getPort() + path;
  }

  /** Promises all the bytes, and sends so many. */
  private static void send(HttpExchange exchange, byte[] bytes, int sent) throws IOException {
    exchange.sendResponseHeaders(200, bytes.length);
    exchange.getResponseBody().write(bytes, 0, sent);
    exchange.getResponseBody().flush();
    exchange.getResponseBody().close();
  }

  private static void answer(HttpExchange exchange, int status) throws IOException {
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  private List<String> total(String address) {
    return lines("SELECT COUNT(*), SUM(amount) FROM `" + address + "`");
  }

  @Test
  void everyFormatIsKnownByItsBytes() throws IOException {
    write("t.csv", new String(TABLE, UTF_8));
    for (String ending : List.of("csv", "jsonl", "parquet", "xlsx")) {
      Path file = folder.resolve("copy." + ending);
      assay.sql("SELECT * FROM `t.csv`", Place.startOf("test"), file);
      byte[] bytes = Files.readAllBytes(file);
      String address =
          serve("/my export/" + ending, exchange -> send(exchange, bytes, bytes.length));
      assertThat(total(address + "?id=7")).as(ending).containsExactly("1000|2500");
    }
  }

  @Test
  void aBusyServerAndACutAnswerAreTriedAgain() {
    AtomicInteger calls = new AtomicInteger();
    String address =
        serve(
            "/t.csv",
            exchange -> {
              switch (calls.incrementAndGet()) {
                case 1 -> answer(exchange, 503);
                case 2 -> send(exchange, TABLE, 500);
                default -> send(exchange, TABLE, TABLE.length);
              }
            });
    assertThat(total(address)).containsExactly("1000|2500");
  }

  @Test
  void aTruncatedOrMissingFileIsAnError() {
    String cut = serve("/cut.csv", exchange -> send(exchange, TABLE, 500));
    assertThatThrownBy(() -> total(cut)).hasMessageContaining("Cannot read " + cut, "4 tries");
    String gone = serve("/gone.csv", exchange -> answer(exchange, 404));
    assertThatThrownBy(() -> total(gone + "?token=hidden"))
        .hasMessageContaining("404")
        .hasMessageNotContaining("hidden");
  }

  @Test
  void aPasswordIsSentAndNotShown() {
    String address =
        serve(
            "/t.csv",
            exchange -> {
              boolean known =
                  "Basic YW5uOnNlY3JldA=="
                      .equals(exchange.getRequestHeaders().getFirst("Authorization"));
              if (known) {
                send(exchange, TABLE, TABLE.length);
              } else {
                answer(exchange, 403);
              }
            });
    Profile profile = assay.profile(address.replace("//", "//ann:secret@"));
    assertThat(profile.rows()).isEqualTo(1000);
    assertThat(profile.json().toString()).doesNotContain("secret");
  }

  @Test
  void aConfinedSessionFollowsNoRedirectOutOfWhatIsAllowed() {
    String outside = serve("/private/t.csv", exchange -> send(exchange, TABLE, TABLE.length));
    String moved =
        serve(
            "/open/t.csv",
            exchange -> {
              exchange.getResponseHeaders().add("Location", "../private/t.csv");
              answer(exchange, 302);
            });
    assertThat(total(moved)).containsExactly("1000|2500");
    Settings settings =
        new Settings().confinedTo(List.of(folder)).allowing(List.of(moved.replace("/t.csv", "")));
    try (Assay confined = Assay.open(settings)) {
      for (String address : List.of(moved, outside, moved.replace("t.csv", "../private/t.csv"))) {
        assertThatThrownBy(() -> confined.profile(address)).hasMessageContaining("--allow");
      }
    }
  }
}
