package dev.assay.benchmark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The whole profile process on each shape, beside the peers that are on the PATH. */
record Profiles(Data data, Stopwatch watch, Path polarsScript) {
  private static final String SMALL = "small.csv";
  private static final List<String> SHAPES =
      List.of(
          System.getProperty(
                  "shapes",
                  "small.csv,listings.csv,readings.csv,text.csv,wide.csv,sales.csv,sales,listings.parquet,listings.jsonl,readings.csv.gz")
              .split(","));

  /** A source, and the same as Polars is given it: its files, and the arguments of read_csv. */
  private record Table(Path source, String files, String options) {
    Table(Path source, String options) {
      this(source, source.toString(), options);
    }
  }

  void besidePeers() {
    Stopwatch.heading(
        "Shape",
        "Assay, s",
        "Peak MB",
        "SUMMARIZE, s",
        "Ratio",
        "Polars, s",
        "Ratio",
        "qsv, s",
        "Ratio");
    List<Double> ratios = new ArrayList<>();
    for (String shape : SHAPES) {
      String files = Files.isDirectory(data.file(shape)) ? shape + "/*/*.csv" : shape;
      double assay = watch.assay("profile", shape);
      double duck =
          watch.peer(
              "duckdb",
              "-c",
              "SET autoinstall_known_extensions = false; SUMMARIZE FROM '" + files + "'");
      double polars = watch.peer("python3", polarsScript.toString(), files);
      double qsv = qsv(shape);
      Stopwatch.row(
          shape,
          assay,
          watch.peakMegabytes("profile", shape),
          duck,
          assay / duck,
          polars,
          assay / polars,
          qsv,
          assay / qsv);
      if (!shape.equals(SMALL)) {
        ratios.add(assay / polars);
      }
    }
    Stopwatch.row(
        "geometric mean without " + SMALL, "", "", "", "", "", geometricMean(ratios), "", "");
  }

  /** Files as people export them, which are harder to read than the ten shapes. */
  void otherShapes() {
    besidePolars(
        List.of(
            new Table(data.file("reviews.csv"), "{}"),
            new Table(
                data.file("windows-1252.csv"),
                "{\"separator\": \";\", \"encoding\": \"windows-1252\"}"),
            new Table(data.file("titled.csv"), "{\"skip_lines\": 3}"),
            new Table(data.file("sales.xlsx"), "{}"),
            new Table(data.file("million.xlsx"), "{}")));
  }

  /** Each file and folder in the folder that the property {@code tables} names. */
  void realTables() {
    Path folder =
        Path.of(
            requireNonNull(System.getProperty("tables"), "Set -Dtables to a folder of tables."));
    try (Stream<Path> entries = Files.list(folder.toAbsolutePath())) {
      besidePolars(
          entries
              .sorted()
              .map(path -> new Table(path, path + (Files.isDirectory(path) ? "/*" : ""), "{}"))
              .toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void besidePolars(List<Table> tables) {
    Stopwatch.heading("Table", "Assay, s", "Polars, s", "Ratio");
    List<Double> ratios = new ArrayList<>();
    for (Table table : tables) {
      double assay = watch.assay("profile", table.source().toString());
      double polars =
          watch.peer("python3", polarsScript.toString(), table.files(), table.options());
      Stopwatch.row(table.source().getFileName(), assay, polars, assay / polars);
      ratios.add(assay / polars);
    }
    Stopwatch.row("geometric mean", "", "", geometricMean(ratios));
  }

  private double qsv(String shape) {
    return shape.endsWith(".csv") && !Double.isNaN(watch.peer("qsv", "index", shape))
        ? watch.peer(
            "qsv",
            "stats",
            "--everything",
            "--infer-dates",
            "--dates-whitelist",
            "all",
            "--force",
            "--cache-threshold",
            "0",
            shape)
        : Double.NaN;
  }

  private static double geometricMean(List<Double> ratios) {
    return Math.exp(
        ratios.stream()
            .filter(ratio -> !ratio.isNaN())
            .mapToDouble(Math::log)
            .average()
            .orElse(Double.NaN));
  }
}
