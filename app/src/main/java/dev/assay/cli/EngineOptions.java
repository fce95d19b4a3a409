package dev.assay.cli;

import dev.assay.session.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose an engine and set it up. */
final class EngineOptions {
  @Option(
      names = "--engine",
      order = 110,
      paramLabel = "NAME",
      description = "duckdb (the default), bigquery or spark.")
  String name = "duckdb";

  @Option(
      names = "--max-bytes",
      order = 111,
      paramLabel = "SIZE",
      description = "BigQuery: the most that the command may bill (10GB).")
  @Nullable String maxBytes;

  @Option(
      names = "--project",
      order = 112,
      paramLabel = "ID",
      description = "BigQuery: the project that pays.")
  @Nullable String project;

  @Option(
      names = "--location",
      order = 113,
      paramLabel = "REGION",
      description = "BigQuery: where jobs run, such as EU.")
  @Nullable String location;

  @Option(
      names = "--scratch-dataset",
      order = 114,
      paramLabel = "NAME",
      description = "BigQuery: where local files are loaded, to expire.")
  @Nullable String scratchDataset;

  @Option(
      names = "--price",
      order = 115,
      paramLabel = "USD",
      description = "BigQuery: the price of a TiB (6.25).")
  @Nullable String price;

  @Option(
      names = "--bigquery-endpoint",
      order = 116,
      paramLabel = "URL",
      description = "BigQuery: an emulator, used with no credentials.")
  @Nullable String endpoint;

  @Option(
      names = "--master",
      order = 117,
      paramLabel = "URL",
      description = "Spark: passed to spark-submit.")
  @Nullable String master;

  @Option(
      names = "--conf",
      order = 118,
      paramLabel = "KEY=VALUE",
      description = "Spark: passed to spark-submit.")
  List<String> conf = new ArrayList<>();

  void applyTo(Settings settings) {
    settings.engine(name);
    if (maxBytes != null) {
      settings.maxBytes(Sizes.parse("--max-bytes", maxBytes));
    }
    BiConsumer<String, @Nullable String> option =
        (name, value) -> {
          if (value != null) {
            settings.option(name, value);
          }
        };
    option.accept("project", project);
    option.accept("location", location);
    option.accept("scratch-dataset", scratchDataset);
    option.accept("price", price);
    option.accept("bigquery-endpoint", endpoint);
  }
}
