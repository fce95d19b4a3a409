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
   * Takes the checkout, a folder for the data, and the sections to run: if none is named, those
   * that are quick and need nothing more.
   */
  public static void main(String[] arguments) throws IOException {
    Path checkout = Path.of(arguments[0]).toAbsolutePath();
    Data data = new Data(Path.of(arguments[1]));
    Path launcher = checkout.resolve(System.getProperty("launcher", "app/target/assay/bin/assay"));
    Stopwatch watch = new Stopwatch(launcher, data.folder);
    Profiles profiles = new Profiles(data, watch, checkout.resolve("benchmark/polars_profile.py"));
    Jobs jobs = new Jobs(data, watch);
    Map<String, Runnable> sections = new LinkedHashMap<>();
    sections.put("profile", profiles::besidePeers);
    sections.put("shapes", profiles::otherShapes);
    sections.put("check", new Checks(data, watch, checkout.resolve("benchmark"))::besidePolars);
    sections.put("features", new FeatureTimes(data, watch)::throughEachInterface);
    sections.put("sql", new Cleaning(data)::besideHandWritten);
    sections.put("functions", new FunctionTimes(data)::time);
    sections.put("jobs", jobs::throughEachInterface);
    sections.put("rules", jobs::manyRules);
    sections.put("columns", new WideProfiles(data, watch)::time);
    Pipelines pipelines = new Pipelines(data, watch);
    sections.put("steps", pipelines::growth);
    sections.put("checks", pipelines::growthOfChecks);
    sections.put("build", pipelines::build);
    sections.put("cache", jobs::inAWorkspace);
    sections.put("append", new Appends(data, watch)::besideACopy);
    sections.put("studio", () -> StudioClicks.time(data, watch));
    List<String> usual = List.copyOf(sections.keySet());
    sections.put("scale", jobs::tenfold);
    Stopwatch release = new Stopwatch(Path.of(System.getProperty("release", "assay")), data.folder);
    sections.put("release", () -> jobs.beside(release));
    sections.put("start", () -> new Starts(data, watch).beside(release));
    sections.put("tables", profiles::realTables);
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
