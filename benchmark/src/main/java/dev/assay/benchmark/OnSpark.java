package dev.assay.benchmark;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Assay on the Spark of SPARK_HOME, beside Deequ (DEEQU_JAR) on the Spark 3.5 of DEEQU_SPARK_HOME.
 */
record OnSpark(Data data, Stopwatch watch, Path deequSource) {
  private static final String[] LOCAL = {
    "--master",
    "local[2]",
    "--conf",
    "spark.driver.host=127.0.0.1",
    "--conf",
    "spark.driver.bindAddress=127.0.0.1",
    "--conf",
    "spark.ui.enabled=false",
    "--conf",
    "spark.driver.memory=4g",
    "--conf",
    "spark.sql.shuffle.partitions=4"
  };

  void besideDeequ() {
    String spark3 =
        requireNonNull(System.getenv("DEEQU_SPARK_HOME"), "Set DEEQU_SPARK_HOME to Spark 3.5.");
    String deequ = requireNonNull(System.getenv("DEEQU_JAR"), "Set DEEQU_JAR.");
    watch.run(
        List.of(
            "javac",
            "-proc:none",
            "-d",
            "deequ",
            "-cp",
            spark3 + "/jars/*:" + deequ,
            deequSource.toString()));
    watch.run(List.of("jar", "cf", "deequ-profile.jar", "-C", "deequ", "."));
    Stopwatch.heading("Table", "Assay on Spark, s", "Deequ, s", "Ratio");
    for (String table :
        System.getProperty("spark.tables", "listings.parquet,wide.parquet").split(",")) {
      String path = data.file(table).toUri().toString();
      double assay = watch.assay(onLocalSpark(List.of("profile", "--engine", "spark"), path));
      double peer =
          watch.peer(
              onLocalSpark(
                  List.of(
                      "env",
                      "SPARK_HOME=" + spark3,
                      spark3 + "/bin/spark-submit",
                      "--jars",
                      deequ,
                      "--class",
                      "DeequProfile"),
                  "deequ-profile.jar",
                  path));
      Stopwatch.row(table, assay, peer, assay / peer);
    }
  }

  private static String[] onLocalSpark(List<String> before, String... after) {
    return Stream.of(before, List.of(LOCAL), List.of(after))
        .flatMap(List::stream)
        .toArray(String[]::new);
  }
}
