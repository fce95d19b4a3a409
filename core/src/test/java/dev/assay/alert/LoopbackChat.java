package dev.assay.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.report.Json;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Stands in for the chat services, and shows a message only if it has the form that each takes. */
final class LoopbackChat implements AutoCloseable {
  private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
  private final List<String> shown = new CopyOnWriteArrayList<>();
  private final Queue<Integer> failures = new ConcurrentLinkedQueue<>();

  LoopbackChat() throws IOException {
    serve(
        "slack",
        400,
        body -> text(body).filter(text -> !text.matches("(?s).*([<>]|&(?!amp;|lt;|gt;)).*")));
    serve(
        "google_chat",
        400,
        body ->
            text(body)
                .filter(
                    text ->
                        body.size() == 1 && text.length() <= 4096 && !text.contains("<users/")));
    // A workflow answers success to what it cannot post.
    serve("teams", 202, LoopbackChat::card);
    serve(
        "webhook",
        400,
        body ->
            text(body).filter(text -> body.has("name") && body.has("job") && body.has("status")));
    server.start();
  }

  String address(String service) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + service;
  }

  List<String> shown() {
    return shown;
  }

  void failNext(Integer... codes) {
    failures.addAll(List.of(codes));
  }

  private void serve(String service, int refusal, Function<Json, Optional<String>> read) {
    server.createContext(
        "/" + service,
        exchange -> {
          Json body = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          Integer failure = failures.poll();
          Optional<String> text =
              failure == null && isJsonPost(exchange) ? read.apply(body) : Optional.empty();
          text.ifPresent(shown::add);
          exchange.getResponseHeaders().add("Retry-After", "0");
          exchange.sendResponseHeaders(
              failure != null ? failure : text.isPresent() ? 200 : refusal, -1);
          exchange.close();
        });
  }

  private static boolean isJsonPost(HttpExchange exchange) {
    return exchange.getRequestMethod().equals("POST")
        && exchange.getRequestHeaders().getFirst("Content-Type").startsWith("application/json");
  }

  private static Optional<String> text(Json body) {
    return Optional.of(body.get("text").asText()).filter(text -> !text.isEmpty());
  }

  private static Optional<String> card(Json body) {
    Json attachment = body.get("attachments").get(0);
    Json card = attachment.get("content");
    boolean valid =
        body.get("type").asText().equals("message")
            && attachment
                .get("contentType")
                .asText()
                .equals("application/vnd.microsoft.card.adaptive")
            && card.get("type").asText().equals("AdaptiveCard")
            && card.has("version");
    return Optional.of(
            card.get("body").elements().stream()
                .map(block -> block.get("text").asText())
                .collect(Collectors.joining("\n")))
        .filter(text -> valid);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
