package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who is let in. Requests are written by hand, since HTTP clients will not send a false Host. */
class AccessControlTest {
  @TempDir Path folder;
  private Studio studio;
  private URI address;
  private String host;
  private String cookie;

  @BeforeEach
  void start() {
    studio =
        Studio.start(
            () -> new Settings().directory(folder).confinedTo(List.of(folder)),
            Optional.empty(),
            0);
    address = URI.create(studio.address(Optional.empty()));
    host = "Host: " + address.getAuthority();
    cookie =
        "Cookie: assay_"
            + address.getPort()
            + "="
            + address.getQuery().substring("token=".length());
  }

  @AfterEach
  void stop() {
    studio.close();
  }

  private String send(String request, String... headers) throws IOException {
    try (java.net.Socket socket = new java.net.Socket(address.getHost(), address.getPort())) {
      socket
          .getOutputStream()
          .write(
              (request
                      + " HTTP/1.1\r\n"
                      + String.join("\r\n", headers)
                      + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void theTokenBecomesACookieAndLeavesTheAddress() throws IOException {
    assertThat(send("GET /?" + address.getQuery(), host))
        .startsWith("HTTP/1.1 302")
        .contains("HttpOnly; SameSite=Strict", "Location: /\r\n");
    assertThat(send("GET /", host, cookie))
        .startsWith("HTTP/1.1 200")
        .contains("default-src 'none'");
  }

  @Test
  void everyoneElseIsRefused() throws IOException {
    assertThat(
            List.of(
                send("GET /", host),
                send("GET /?token=wrong", host),
                send("GET /", "Host: other.example:" + address.getPort(), cookie),
                send("POST /history/start", host, cookie),
                send("POST /history/start", host, cookie, "Origin: http://127.0.0.1:1"),
                send("GET /", host, cookie, "Sec-Fetch-Site: same-site")))
        .allMatch(answer -> answer.startsWith("HTTP/1.1 403"));
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void nothingOutsideTheFolderIsListedOrRead(@TempDir Path elsewhere) throws IOException {
    Files.createSymbolicLink(
        folder.resolve("link.csv"), Fixtures.write(elsewhere.resolve("secret.csv"), "a\nhidden\n"));
    assertThat(send("GET /?folder=..", host, cookie)).contains("is outside the folders");
    assertThat(send("GET /profile/body?open=link.csv", host, cookie))
        .contains("is outside the folders")
        .doesNotContain("hidden<");
  }
}
