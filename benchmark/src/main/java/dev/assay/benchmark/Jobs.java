package dev.assay.benchmark;

import static java.util.stream.Collectors.joining;

import dev.assay.Assay;
import dev.assay.series.GapFinder;
import dev.assay.session.Settings;
import dev.assay.suggest.Suggester;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Each job by itself: through both interfaces, with more rules, with a cache, and at ten times the
 * size.
 */
record Jobs(Data data, Stopwatch watch) {
  private String checks(String source, int rules) {
    data.file(source);
    List<String> conditions =
        List.of(
            "price != ",
            "area != ",
            "floor + floors != ",
            "LENGTH(section) != ",
            "kitchen + living != ");
    return data.write(
            rules + ".checks.yaml",
            "assay: 1\nsource: "
                + source
                + "\npurpose: timing\nmeasure: {name: prices, sum: price}\nkey: [id]\nrules:\n"
                + IntStream.range(0, rules)
                    .mapToObj(
                        i ->
                            "  - {name: r"
                                + i
                                + ", expect: "
                                + conditions.get(i % 5)
                                + (200 + i)
                                + "}\n")
                    .collect(joining()))
        .toString();
  }

  private String recipe(String source) {
    data.file(source);
    data.file("rates.csv");
    return data.write("clean.recipe.yaml", Cleaning.RECIPE.formatted(source)).toString();
  }

  void throughEachInterface() {
    Stopwatch.heading("Job", "Command line, s", "Java API, s");
    String checks = checks("listings.csv", 5);
    String recipe = recipe("listings.csv");
    String query = "SELECT currency, AVG(price) FROM `listings.csv` GROUP BY 1";
    Stream.of("small.csv", "readings.csv").forEach(data::file);
    try (Assay assay = Assay.open(new Settings().directory(data.folder))) {
      both(() -> assay.profile("small.csv"), "profile", "small.csv");
      both(() -> assay.profile("listings.csv"), "profile", "listings.csv");
      both(() -> assay.check(Path.of(checks)), "check", checks);
      both(() -> assay.run(Path.of(recipe)), "run", recipe);
      both(() -> assay.sql(query), "sql", query);
      both(
          () -> assay.gaps(assay.source("readings.csv"), GapFinder.Options.DEFAULT),
          "gaps",
          "readings.csv");
      both(
          () -> assay.suggest(assay.source("listings.csv"), Suggester.Options.DEFAULT),
          "suggest",
          "listings.csv");
    }
  }

  /** The same commands by this build and by another's launcher, each in turn. */
  void beside(Stopwatch other) {
    Stopwatch.heading("Command", "This build, s", "The other, s", "Ratio");
    String query = "SELECT currency, AVG(price) FROM `listings.csv` GROUP BY 1";
    Map<String, List<String>> commands = new LinkedHashMap<>();
    for (String shape : List.of("small.csv", "listings.csv", "readings.csv", "sales")) {
      data.file(shape);
      commands.put("profile " + shape, List.of("profile", shape));
    }
    commands.put("check listings", List.of("check", checks("listings.csv", 5)));
    commands.put("run listings", List.of("run", recipe("listings.csv")));
    commands.put("sql listings", List.of("sql", query));
    commands.put("gaps readings", List.of("gaps", "readings.csv"));
    commands.forEach(
        (name, words) -> {
          double own = watch.assay(words.toArray(String[]::new));
          double theirs = other.assay(words.toArray(String[]::new));
          Stopwatch.row(name, own, theirs, own / theirs);
        });
  }

  private void both(Runnable api, String command, String argument) {
    Stopwatch.row(
        command
            + " "
            + (argument.contains("readings")
                ? "readings"
                : argument.contains("small") ? "small" : "listings"),
        watch.assay(command, argument),
        Stopwatch.seconds(api));
  }

  void manyRules() {
    Stopwatch.heading("5 rules, s", "50 rules, s", "Ratio");
    double few = watch.assay("check", checks("listings.csv", 5));
    double many = watch.assay("check", checks("listings.csv", 50));
    Stopwatch.row(few, many, many / few);
  }

  void inAWorkspace() {
    Stopwatch.heading("In a workspace", "First, s", "Again, s", "Times faster");
    for (List<String> job :
        List.of(
            List.of("profile", "listings.csv"),
            List.of("check", checks("listings.csv", 5)),
            List.of("profile", "listings.parquet"))) {
      data.file(job.get(1));
      String[] arguments = {
        job.get(0), job.get(1), "--workspace", "workspaces/" + UUID.randomUUID()
      };
      double first = Stopwatch.once(() -> watch.run(watch.command(arguments)));
      double again = watch.assay(arguments);
      Stopwatch.row(
          job.get(0) + " " + job.get(1).replaceFirst(".*/.*", "listings.csv"),
          first,
          again,
          first / again);
    }
  }

  void tenfold() {
    Stopwatch.heading(
        "Job", "1.4M rows, s", "14M rows, s", "Growth", "Under 1GB, s", "Peak MB", "Same answer");
    Map<String, UnaryOperator<String>> jobs =
        new TreeMap<>(
            Map.of(
                "profile",
                source -> data.file(source).toString(),
                "check",
                source -> checks(source, 5),
                "run",
                this::recipe));
    jobs.forEach(
        (command, file) -> {
          double usual = watch.assay(command, file.apply("listings.csv"));
          String large = file.apply("listings-tenfold.csv");
          double free =
              Stopwatch.once(
                  () ->
                      watch.run(
                          watch.command(
                              command,
                              large,
                              "-o",
                              command.equals("run") ? "free.parquet" : "free.json")));
          double[] peak = new double[1];
          double capped =
              Stopwatch.once(
                  () ->
                      peak[0] =
                          watch.peakMegabytes(
                              command,
                              large,
                              "--memory",
                              "1GB",
                              "-o",
                              command.equals("run") ? "capped.parquet" : "capped.json"));
          Stopwatch.row(
              command,
              usual,
              free,
              free / usual,
              capped,
              peak[0],
              !Double.isNaN(peak[0]) && answer(command, "free").equals(answer(command, "capped")));
        });
  }

  /** Sums of floating-point numbers depend on their order in the last digits. */
  private String answer(String command, String name) {
    if (command.equals("run")) {
      return watch.run(
          watch.command(
              "sql", "SELECT COUNT(*), SUM(hryvnia), SUM(id) FROM `" + name + ".parquet`"));
    }
    try {
      return Files.readString(data.folder.resolve(name + ".json"))
          .replaceAll("(\\.\\d{4})\\d+", "$1");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
