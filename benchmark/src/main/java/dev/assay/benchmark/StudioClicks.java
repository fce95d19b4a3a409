package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

/** The requests behind clicks on Prepare and Profile, on the large listings. */
final class StudioClicks {
  private static final String TABLE = "listings.csv";
  private static final int CLICKS = 40;
  private static final List<String> COLUMNS =
      List.of("price", "section", "place", "ceiling", "rooms", "listed");
  private final StudioClient studio;

  private StudioClicks(StudioClient studio) {
    this.studio = studio;
  }

  static void time(Data data, Stopwatch watch) {
    data.file(TABLE);
    try (StudioClient studio = new StudioClient(watch)) {
      Files.deleteIfExists(data.folder.resolve("listings.recipe.yaml"));
      new StudioClicks(studio).time();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void time() {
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
    Stopwatch.row("the first suggestions", 1000 * Stopwatch.once(() -> get("/suggest/column")), "");
    clicks(
        "select a column", i -> get("/suggest/column&column=" + COLUMNS.get(i % COLUMNS.size())));
    clicks("preview a step", i -> post("/steps/preview", step(i)));
    clicks("apply a step", this::apply);
    get("/profile/body");
    clicks(
        "open the rows of a value",
        i -> get("/profile/rows&column=currency&value=" + (i % 2 == 0 ? "USD" : "UAH")));
    List<String> patterns =
        List.of(
            "price&pattern=99999", "currency&pattern=AAA", "listed&pattern=9999-99-99+99:99:99");
    clicks(
        "open the rows of a pattern",
        i -> get("/profile/rows&column=" + patterns.get(i % patterns.size())));
    clicks("open the rows of a bar", i -> get("/profile/rows&column=price&from=" + 1000 * i));
    List<String> findings =
        List.of(
            "placeholder:price",
            "spelling_variants:section",
            "unit_in_value:ceiling",
            "spelling_variants:place.1");
    clicks(
        "open the rows of a finding",
        i -> get("/profile/rows&finding=" + findings.get(i % findings.size())));
  }

  /** Adds a step, or opens the form of one and changes it, or undoes; and shows the grid. */
  private void apply(int click) {
    String fields = "version=" + StudioClient.hidden("version", get("/steps"));
    if (click % 8 == 7) {
      post("/file/undo", fields);
    } else {
      if (click > 10) {
        fields += "&number=" + (1 + click % 5);
        fields += "&was=" + StudioClient.hidden("was", post("/steps/form", fields));
      }
      post("/steps/save", fields + "&" + step(CLICKS + click));
    }
    get("/prepare/grid");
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

  private String get(String path) {
    return studio.get(path, TABLE);
  }

  private String post(String path, String form) {
    return studio.post(path, TABLE, form);
  }
}
