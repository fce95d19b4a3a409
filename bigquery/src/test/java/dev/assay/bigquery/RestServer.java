package dev.assay.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.report.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Serves JSON on loopback, and reports a refusal as Google's APIs do. */
final class RestServer implements AutoCloseable {
  interface Routes {
    Json answer(HttpExchange exchange, byte[] body) throws IOException;
  }

  private final Routes routes;
  private final HttpServer server;

  RestServer(Routes routes) {
    this.routes = routes;
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::serve);
    server.start();
  }

  static Json error(String reason, String message) {
    return Json.object().put("reason", reason).put("message", message);
  }

  String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    int status = 200;
    Json answer;
    try {
      answer = routes.answer(exchange, body(exchange));
    } catch (RuntimeException e) {
      String reason = e instanceof Warehouse.Refusal refusal ? refusal.reason : "invalid";
      status = status(reason);
      String message = e instanceof Warehouse.Refusal ? e.getMessage() : e.toString();
      answer =
          Json.object()
              .put(
                  "error",
                  Json.object()
                      .put("code", status)
                      .put("message", message)
                      .put("errors", List.of(error(reason, message))));
    }
    byte[] body = answer.toString().getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
    exchange.sendResponseHeaders(status, body.length);
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body);
    }
  }

  private static byte[] body(HttpExchange exchange) throws IOException {
    return ("gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"))
            ? new GZIPInputStream(exchange.getRequestBody())
            : exchange.getRequestBody())
        .readAllBytes();
  }

  private static int status(String reason) {
    return switch (reason) {
      case "notFound" -> 404;
      case "duplicate" -> 409;
      case "backendError" -> 503;
      case "rateLimitExceeded", "accessDenied", "quotaExceeded" -> 403;
      default -> 400;
    };
  }
}
