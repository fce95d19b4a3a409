package dev.assay.benchmark;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The whole profile process on each shape, beside the peers that are on the PATH. */
record Profiles(Data data, Stopwatch watch, Path polarsScript) {
  private static final List<String> SHAPES =
      List.of(
          System.getProperty(
                  "shapes",
                  "small.csv,listings.csv,readings.csv,text.csv,wide.csv,sales.csv,sales,listings.parquet,listings.jsonl,readings.csv.gz,sales.xlsx")
              .split(","));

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
    List<Double> againstPolars = new ArrayList<>();
    for (String shape : SHAPES) {
      String files = Files.isDirectory(data.file(shape)) ? shape + "/*/*.csv" : shape;
      double assay = watch.assay("profile", shape);
      double duck =
          shape.endsWith("xlsx")
              ? Double.NaN
              : watch.peer(
                  "duckdb",
                  "-c",
                  "SET autoinstall_known_extensions = false; SUMMARIZE FROM '" + files + "'");
      double polars =
          shape.endsWith("xlsx")
              ? Double.NaN
              : watch.peer("python3", polarsScript.toString(), files, ",");
      double qsv =
          shape.endsWith(".csv") && !Double.isNaN(watch.peer("qsv", "index", shape))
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
      againstPolars.add(assay / polars);
    }
    Stopwatch.row(
        "geometric mean",
        "",
        "",
        "",
        "",
        "",
        Math.exp(
            againstPolars.stream()
                .filter(ratio -> !ratio.isNaN())
                .mapToDouble(Math::log)
                .average()
                .orElse(Double.NaN)),
        "",
        "");
  }
}
