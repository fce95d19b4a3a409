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
    compare("run", "20 steps, and 200", steps(20), steps(200), 10);
    compare("run", "200 steps, and 2,000", steps(200), steps(2000), 10);
    compare("run", "Two columns kept of 10, and of 10,000", kept(10), kept(10_000), 4);
  }

  void growthOfChecks() {
    Stopwatch.heading("A check of a small table", "Few, s", "Many, s", "Ratio", "Target");
    compare("check", "20 rules, and 200", rules(20, 10), rules(200, 10), 10);
    compare("check", "200 rules, and 2,000", rules(200, 10), rules(2000, 10), 10);
    compare("check", "Two rules on 10 columns, and on 10,000", rules(2, 10), rules(2, 10_000), 4);
  }

  /** Each rule fails for one row. */
  private String rules(int count, int columns) {
    String header = IntStream.range(0, columns).mapToObj(i -> "c" + i).collect(joining(","));
    int rows = Math.min(1000, 30_000 / columns);
    write(
        "rules/" + columns + ".csv",
        header
            + IntStream.range(0, rows)
                .mapToObj(i -> "\n" + i + ",1".repeat(columns - 1))
                .collect(joining()));
    String name = "rules/" + count + "-" + columns + ".checks.yaml";
    write(
        name,
        "assay: 1\nsource: "
            + columns
            + ".csv\nmeasure: {sum: c1}\nrules:\n"
            + IntStream.range(0, count)
                .mapToObj(
                    i ->
                        "- {name: r%d, expect: c0 != %d, severity: warning}\n"
                            .formatted(i, i % rows))
                .collect(joining()));
    return name;
  }

  private void compare(String command, String what, String few, String many, int target) {
    double small = watch.assay(command, few);
    double large = watch.assay(command, many);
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
