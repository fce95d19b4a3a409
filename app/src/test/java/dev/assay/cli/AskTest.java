package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.report.Json;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real client, against an OpenAI-compatible server on loopback. */
class AskTest {
  @TempDir Path folder;
  private HttpServer server;
  private final Deque<String> answers = new ConcurrentLinkedDeque<>();
  private final List<String> prompts = new CopyOnWriteArrayList<>();

  private final List<String> settings = new CopyOnWriteArrayList<>();

  @BeforeEach
  void start() throws IOException {
    Fixtures.write(
        folder.resolve("people.csv"), "name,pay\nZoë Quist,48211\nBo Vantongeren,51377\n");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/chat/completions",
        exchange -> {
          Json request = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          settings.addAll(request.fields().keySet());
          prompts.add(request.get("messages").get(0).get("content").asText());
          String answer = answers.poll();
          byte[] body =
              (answer == null
                      ? "The key hunter2 is wrong"
                      : Json.object()
                          .put(
                              "choices",
                              List.of(
                                  Json.object()
                                      .put(
                                          "message",
                                          Json.object()
                                              .put("role", "assistant")
                                              .put("content", answer))))
                          .toString())
                  .getBytes(UTF_8);
          exchange.sendResponseHeaders(answer == null ? 401 : 200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private Shell ask(String... options) {
    return Shell.run(
        folder,
        Map.of(
            "ASSAY_MODEL",
            "small",
            "ASSAY_MODEL_KEY",
            "hunter2",
            "ASSAY_MODEL_URL",
            "http://127.0.0.1:" + server.getAddress().getPort() + "/v1"),
        "",
        Stream.concat(Stream.of("ask", "people.csv", "shout the names"), Stream.of(options))
            .toArray(String[]::new));
  }

  private void willSet(String... expressions) {
    Stream.of(expressions)
        .forEach(
            text ->
                answers.add(
                    "```json\n" + Json.object().put("set", Map.of("name", text)) + "\n```"));
  }

  @Test
  void aWrongAnswerIsRepairedFromItsError() {
    willSet("UPPER(nme)", "UPPER(name)");
    assertThat(ask().out()).contains("UPPER(name)", "ZOË QUIST");
    assertThat(prompts).hasSize(2).last().asString().contains("no column nme");
  }

  @Test
  void noValueLeavesNotEvenInAnError() {
    willSet("CAST(name AS INT64)", "UPPER(name)");
    ask();
    assertThat(String.join("\n", prompts))
        .contains("pay INT64", "99999")
        .doesNotContain("Zo", "ë", "Quist", "48211");
  }

  @Test
  void valuesLeaveWhenAllowed() {
    willSet("UPPER(name)");
    ask("--share-values");
    assertThat(prompts.get(0)).contains("Zoë Quist");
  }

  @Test
  void repairsAreBounded() {
    willSet("1 +", "2 +", "3 +", "UPPER(name)");
    assertThat(ask().err()).contains("in 3 tries");
    assertThat(prompts).hasSize(3);
  }

  @Test
  void anAnswerCannotReadAnotherFile() {
    Fixtures.write(folder.resolve("secret.csv"), "word\nswordfish\n");
    willSet("(SELECT MAX(word) FROM `secret.csv`)", "UPPER(name)");
    assertThat(ask().out()).doesNotContain("swordfish");
  }

  @Test
  void theModelKeepsItsOwnTemperature() {
    willSet("UPPER(name)");
    assertThat(ask().out()).contains("Set name to UPPER(name)");
    assertThat(settings).contains("model").doesNotContain("temperature");
  }

  @Test
  void aRefusalPassesOnTheServersWordsButNotTheKey() {
    assertThat(ask().err().replaceAll("\\s+", " "))
        .contains("did not answer", "The key … is wrong")
        .doesNotContain("hunter2");
  }

  @Test
  void withNoModelTheOutputSaysSo() {
    assertThat(
            Shell.run(
                    folder,
                    "ask",
                    "people.csv",
                    "remove everything before the space",
                    "--column",
                    "name")
                .out())
        .contains("No model is set up", "→ Quist");
  }
}
