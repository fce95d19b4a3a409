package dev.assay.spark;

import static java.util.stream.Collectors.joining;

import dev.assay.source.Locations;
import dev.assay.sql.Dialect;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Finds catalog tables, and files that only Spark can reach. */
final class SparkSources {
  private SparkSources() {}

  static Optional<Dataset<Row>> find(SparkSession spark, String location) {
    if (!location.contains("://")) {
      if (!isTableName(location)) {
        return Optional.empty();
      }
      new SparkTable(spark, location).recover();
      return spark.catalog().tableExists(quoted(location))
          ? Optional.of(spark.table(quoted(location)))
          : Optional.empty();
    }
    String name = location.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    if (Locations.isRemoteText(location)) {
      // Spark's defaults misread doubled quotes and line breaks, and pad or cut rows silently.
      return Optional.of(
          spark
              .read()
              .option("header", true)
              .option("sep", name.endsWith(".tsv") ? "\t" : ",")
              .option("escape", "\"")
              .option("multiLine", true)
              .option("enforceSchema", false)
              .option("mode", "FAILFAST")
              .csv(location));
    }
    return Optional.of(
        name.matches(".*\\.(jsonl?|ndjson)")
            ? spark.read().option("mode", "FAILFAST").option("prefersDecimal", true).json(location)
            : name.endsWith(".orc")
                ? spark.read().orc(location)
                : spark.read().option("mergeSchema", true).parquet(location));
  }

  static boolean isTableName(String location) {
    return location.matches("[\\w-]+(\\.[\\w-]+){0,2}");
  }

  static String quoted(String table) {
    return Stream.of(table.split("\\."))
        .map(part -> Dialect.SPARK.identifier(part))
        .collect(joining("."));
  }
}
