package dev.assay.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** How recipes grow with their steps and their source's columns, and projects with their files. */
record Pipelines(Data data, Stopwatch watch) {
  private static final int RECIPES = 100;

  void growth() {
    Stopwatch.heading("A recipe on three rows", "Few, s", "Many, s", "Ratio", "Target");
    compare("20 steps, and 200", steps(20), steps(200), 10);
    compare("200 steps, and 2,000", steps(200), steps(2000), 10);
    compare("Two columns kept of 10, and of 10,000", kept(10), kept(10_000), 4);
  }

  private void compare(String what, String few, String many, int target) {
    double small = watch.assay("run", few);
    double large = watch.assay("run", many);
    Stopwatch.row(what, small, large, large / small, target);
  }

  private String steps(int count) {
    write("steps/in.csv", "id,v\n1,1\n2,2\n3,3\n");
    return recipe(
        "steps/" + count, "in.csv", "{set: {v: v + 1}}, {filter: v > 0}, ".repeat(count / 2));
  }

  private String kept(int columns) {
    String header = IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(joining(","));
    write("wide/" + columns + ".csv", header + ("\n1" + ",1".repeat(columns - 1)).repeat(3));
    return recipe("wide/" + columns, columns + ".csv", "{keep: [c0, c7]}");
  }

  /** Ten chains of ten recipes. */
  void build() {
    write(
        "project/in.csv",
        "id,amount\n"
            + IntStream.range(0, 100).mapToObj(i -> i + "," + i + ".50\n").collect(joining()));
    for (int i = 0; i < RECIPES; i++) {
      recipe(
          "project/r" + i,
          i % 10 == 0 ? "in.csv" : "out/r" + (i - 1) + ".csv",
          "{filter: id >= 0}, {set: {amount: amount + 1}}");
    }
    watch.run(watch.command("init", "project"));
    Stopwatch.heading("A build of " + RECIPES + " small recipes", "Seconds", "Target");
    Stopwatch.row("All run", watch.assay("build", "project", "--all"), 5);
    Stopwatch.row("Nothing has changed", watch.assay("build", "project"), 1);
  }

  private String recipe(String name, String source, String steps) {
    String output = "out/" + Path.of(name).getFileName() + ".csv";
    write(
        name + ".recipe.yaml",
        "{assay: 1, source: %s, steps: [%s], destination: {path: %s}}"
            .formatted(source, steps, output));
    return name + ".recipe.yaml";
  }

  private void write(String name, String text) {
    try {
      Path file = data.folder.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
