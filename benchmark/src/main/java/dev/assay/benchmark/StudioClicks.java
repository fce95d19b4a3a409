package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The requests behind each click on the Prepare page, on the large listings. */
final class StudioClicks {
  private static final int CLICKS = 40;
  private static final List<String> COLUMNS =
      List.of("price", "section", "place", "ceiling", "rooms", "listed");
  private final Data data;
  private final Stopwatch watch;
  private final HttpClient browser =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .cookieHandler(new java.net.CookieManager())
          .build();
  private String origin = "";

  StudioClicks(Data data, Stopwatch watch) {
    this.data = data;
    this.watch = watch;
  }

  void time() {
    data.file("listings.csv");
    Process studio = watch.start(watch.command("studio", "--no-browser"));
    try {
      Files.deleteIfExists(data.folder.resolve("listings.recipe.yaml"));
      String address =
          new BufferedReader(new InputStreamReader(studio.getInputStream(), UTF_8)).readLine();
      origin = address.substring(0, address.indexOf("/?"));
      send(HttpRequest.newBuilder(URI.create(address)));
      Stopwatch.heading("Studio", "Median, ms", "95th percentile, ms");
      Stopwatch.row(
          "the first grid",
          1000
              * Stopwatch.once(
                  () -> {
                    get("/prepare");
                    get("/prepare/grid");
                  }),
          "");
      Stopwatch.row(
          "the first suggestions", 1000 * Stopwatch.once(() -> get("/suggest/column")), "");
      clicks(
          "select a column", i -> get("/suggest/column&column=" + COLUMNS.get(i % COLUMNS.size())));
      clicks("preview a step", i -> post("/steps/preview", step(i)));
      clicks("apply a step", this::apply);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      studio.destroy();
    }
  }

  /** Adds a step, or opens the form of one and changes it, or undoes; and shows the grid. */
  private void apply(int click) {
    String fields = "version=" + hidden("version", get("/steps"));
    if (click % 8 == 7) {
      post("/file/undo", fields);
    } else {
      if (click > 10) {
        fields += "&number=" + (1 + click % 5);
        fields += "&was=" + hidden("was", post("/steps/form", fields));
      }
      post("/steps/save", fields + "&" + step(CLICKS + click));
    }
    get("/prepare/grid");
  }

  private static String hidden(String name, String page) {
    Matcher field = Pattern.compile('"' + name + "\" value=\"([^\"]+)").matcher(page);
    if (!field.find()) {
      throw new IllegalStateException("The page has no field " + name + ".");
    }
    return field.group(1);
  }

  private static String step(int number) {
    return "form=set&item.set=part"
        + number % 4
        + "&item.set="
        + URLEncoder.encode(
            "CONCAT(TRIM(SPLIT(place, ',')[SAFE_OFFSET("
                + number % 3
                + ")]), price + "
                + number
                + ")",
            UTF_8);
  }

  private static void clicks(String name, java.util.function.IntConsumer click) {
    double[] times =
        IntStream.range(0, CLICKS)
            .mapToDouble(i -> 1000 * Stopwatch.once(() -> click.accept(i)))
            .sorted()
            .toArray();
    Stopwatch.row(name, times[CLICKS / 2], times[CLICKS * 95 / 100 - 1]);
  }

  private HttpRequest.Builder to(String path) {
    return HttpRequest.newBuilder(
        URI.create(origin + path.replaceFirst("(?=&|$)", "?open=listings.csv")));
  }

  private String get(String path) {
    return send(to(path));
  }

  private String post(String path, String form) {
    return send(
        to(path)
            .header("Origin", origin)
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }

  private String send(HttpRequest.Builder request) {
    try {
      HttpResponse<String> answer =
          browser.send(request.build(), HttpResponse.BodyHandlers.ofString());
      if (answer.statusCode() >= 400) {
        throw new IllegalStateException(answer.body());
      }
      return answer.body();
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
