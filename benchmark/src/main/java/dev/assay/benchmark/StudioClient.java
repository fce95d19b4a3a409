package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts a studio, and sends it the requests that its pages would. */
final class StudioClient implements AutoCloseable {
  private final HttpClient browser =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new CookieManager())
          .build();
  private final Process studio;
  private final String origin;

  StudioClient(Stopwatch watch) {
    studio = watch.start(watch.command("studio", "--no-browser"));
    try {
      String address =
          new BufferedReader(new InputStreamReader(studio.getInputStream(), UTF_8)).readLine();
      origin = address.substring(0, address.indexOf("/?"));
      send(HttpRequest.newBuilder(URI.create(address)));
    } catch (IOException e) {
      studio.destroy();
      throw new UncheckedIOException(e);
    }
  }

  /** The value of a page's hidden field. */
  static String hidden(String name, String page) {
    Matcher field = Pattern.compile('"' + name + "\" value=\"([^\"]+)").matcher(page);
    if (!field.find()) {
      throw new IllegalStateException("The page has no field " + name + ".");
    }
    return field.group(1);
  }

  static String field(String name, String value) {
    return name + "=" + URLEncoder.encode(value, UTF_8);
  }

  /** Asks for a path, which may end in {@code &name=value}, with a table or file open. */
  String get(String path, String open) {
    return send(to(path, open));
  }

  String post(String path, String open, String form) {
    return send(
        to(path, open)
            .header("Origin", origin)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }

  private HttpRequest.Builder to(String path, String open) {
    return HttpRequest.newBuilder(
        URI.create(origin + path.replaceFirst("(?=&|$)", "?" + field("open", open))));
  }

  private String send(HttpRequest.Builder request) {
    try {
      HttpResponse<String> answer =
          browser.send(request.build(), HttpResponse.BodyHandlers.ofString());
      if (answer.statusCode() >= 400) {
        throw new IllegalStateException(answer.uri() + ": " + answer.body());
      }
      return answer.body();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    studio.destroy();
    studio.onExit().join();
  }
}
