package dev.assay.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints each section's figures as a Markdown table. */
public final class Benchmark {
  private Benchmark() {}

  /**
   * Takes the checkout, a folder for the data, and the sections to run: all but scale and spark, if
   * none is named.
   */
  public static void main(String[] arguments) throws IOException {
    Path checkout = Path.of(arguments[0]).toAbsolutePath();
    Data data = new Data(Path.of(arguments[1]));
    Stopwatch watch = new Stopwatch(checkout.resolve("app/target/assay/bin/assay"), data.folder);
    Profiles profiles = new Profiles(data, watch, checkout.resolve("benchmark/polars_profile.py"));
    Jobs jobs = new Jobs(data, watch);
    Map<String, Runnable> sections = new LinkedHashMap<>();
    sections.put("profile", profiles::besidePeers);
    sections.put("sql", new Cleaning(data)::besideHandWritten);
    sections.put("jobs", jobs::throughEachInterface);
    sections.put("rules", jobs::manyRules);
    sections.put("columns", new WideProfiles(data, watch)::time);
    Pipelines pipelines = new Pipelines(data, watch);
    sections.put("steps", pipelines::growth);
    sections.put("checks", pipelines::growthOfChecks);
    sections.put("build", pipelines::build);
    sections.put("cache", jobs::inAWorkspace);
    sections.put("append", new Appends(data, watch)::besideACopy);
    sections.put("studio", new StudioClicks(data, watch)::time);
    List<String> usual = List.copyOf(sections.keySet());
    sections.put("scale", jobs::tenfold);
    sections.put(
        "release",
        () ->
            jobs.beside(
                new Stopwatch(Path.of(System.getProperty("release", "assay")), data.folder)));
    sections.put("postgres", new OnPostgres(data, watch)::besidePsql);
    sections.put("postgres-scale", new OnPostgres(data, watch)::tenfold);
    sections.put(
        "spark",
        new OnSpark(data, watch, checkout.resolve("benchmark/deequ/DeequProfile.java"))
            ::besideDeequ);
    watch.run(watch.command("--version"));
    for (String name :
        arguments.length > 2 ? List.of(arguments).subList(2, arguments.length) : usual) {
      Optional.ofNullable(sections.get(name))
          .orElseThrow(() -> new IllegalArgumentException("The sections are " + sections.keySet()))
          .run();
    }
  }
}
