package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.model.Models;
import dev.assay.session.Settings;
import dev.assay.suggest.LanguageModel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A site that wants a password, a database, and a model that fails or never answers. */
class ServersInBrowserTest extends BrowserSuite {
  private static final String PASSWORD = "hunter2";
  private final CountDownLatch ended = new CountDownLatch(1);
  private final HttpServer server = serve();
  private final String host = "127.0.0.1:" + server.getAddress().getPort();

  private HttpServer serve() {
    try {
      HttpServer made =
          HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
      made.createContext("/data", this::table);
      made.createContext("/v1", this::complete);
      made.start();
      return made;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void table(HttpExchange exchange) throws IOException {
    String wanted =
        "Basic " + Base64.getEncoder().encodeToString(("ann:" + PASSWORD).getBytes(UTF_8));
    answer(
        exchange,
        wanted.equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 200 : 401,
        "n,word\n1,a\n2,b\n");
  }

  private void complete(HttpExchange exchange) throws IOException {
    try {
      if (new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("ponder")) {
        ended.await();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    answer(exchange, 400, "{\"error\": {\"message\": \"Out of credit.\"}}");
  }

  private static void answer(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.sendResponseHeaders(status, head ? -1 : body.length());
      exchange.getResponseBody().write(head ? new byte[0] : body.getBytes(UTF_8));
    }
  }

  @Override
  Settings settings() {
    return super.settings().allowing(List.of("http://ann:" + PASSWORD + "@" + host + "/data"));
  }

  @Override
  Optional<LanguageModel> model() {
    return Models.of(Map.of("ASSAY_MODEL", "small", "ASSAY_MODEL_URL", "http://" + host + "/v1"));
  }

  @AfterEach
  void stopServer() {
    ended.countDown();
    server.stop(0);
  }

  @Test
  void anAllowedAddressOpensAndItsPasswordReachesNoPageOrAddress() {
    List<String> seen = new ArrayList<>();
    page.onRequest(request -> seen.add(request.url()));
    String whole = "http://ann:" + PASSWORD + "@" + host + "/data/t.csv";
    page.navigate(studio.address(Optional.empty()));
    seen.add(page.content());
    fill("Path, pattern, table or address", whole);
    button("Open").click();
    see(".refusal", "Leave the password out");
    fill("Path, pattern, table or address", "http://ann@" + host + "/data/t.csv");
    button("Open").click();
    see("h1", "2 rows");
    seen.add(page.content());

    write("web.recipe.yaml", "assay: 1\nsource: " + whole + "\nsteps: []\n");
    open("web.recipe.yaml");
    see("#size", "All 2 rows");
    button("YAML").click();
    see("#text .CodeMirror", "ann@").click();
    page.keyboard().press("Control+End");
    page.keyboard().insertText("# Mine.\n");
    button("Save the text").click();
    see("#toast", "Saved");
    button("SQL").click();
    see("#view pre", "SELECT");
    seen.add(page.content());
    assertThat(seen).noneMatch(text -> text.contains(PASSWORD));
    assertThat(read("web.recipe.yaml")).contains(whole, "# Mine.");
  }

  @Test
  void aDatabaseListsItsTables() throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("shop.db"));
        Statement statement = database.createStatement()) {
      statement.execute("CREATE TABLE orders AS SELECT 1 AS n UNION ALL SELECT 2");
    }
    page.navigate(studio.address(Optional.empty()));
    follow("shop.db");
    follow("orders");
    see("h1", "2 rows");
    follow("Prepare");
    see("#size", "All 2 rows");
    see("#steps", "orders.recipe.yaml");
  }

  @Test
  void aModelThatFailsIsReportedAndOneThatHangsIsCancelled() {
    write("t.recipe.yaml", "assay: 1\nsource: t.csv\nsteps: []\n");
    write("t.csv", "word\na\nb\n");
    open("t.recipe.yaml");
    see("#size", "All 2 rows");
    page.getByLabel("Say what you want").fill("make it rhyme somehow");
    button("Ask").click();
    assertThat(see("#panel", "The model small did not answer").innerText())
        .doesNotContain("Exception");

    page.getByLabel("Say what you want").fill("ponder it somehow");
    button("Ask").click();
    Locator task = see(".task", "Asking small");
    Page first = page;
    page = first.context().newPage();
    open("t.recipe.yaml");
    see("#size", "All 2 rows");
    page = first;
    click(task, "Cancel");
    see("#panel", "Cancelled.");
  }
}
