package dev.assay.spark;

import static dev.assay.spark.SparkSources.quoted;

import java.util.UUID;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;

/** Replaces a catalog table by two renames, since Spark's own catalog has no swap. */
final class SparkTables {
  private static final String OLD = "_assay_old";
  private static final String DRAFT = "_assay_draft";

  private SparkTables() {}

  static void replace(SparkSession spark, String table, Dataset<?> rows) {
    recover(spark, table);
    spark.sql("DROP TABLE IF EXISTS " + quoted(table + OLD));
    // Its own name, so that one run never publishes the half-written draft of another.
    String draft = table + DRAFT + "_" + UUID.randomUUID().toString().replace("-", "");
    try {
      rows.write().saveAsTable(quoted(draft));
      if (spark.catalog().tableExists(quoted(table))) {
        rename(spark, table, table + OLD);
      }
      rename(spark, draft, table);
    } finally {
      spark.sql("DROP TABLE IF EXISTS " + quoted(draft));
      recover(spark, table);
    }
    spark.sql("DROP TABLE IF EXISTS " + quoted(table + OLD));
  }

  /** Puts back a table that a run, killed between the renames, left under its other name. */
  static void recover(SparkSession spark, String table) {
    if (!spark.catalog().tableExists(quoted(table))
        && spark.catalog().tableExists(quoted(table + OLD))) {
      rename(spark, table + OLD, table);
    }
  }

  private static void rename(SparkSession spark, String from, String to) {
    spark.sql("ALTER TABLE " + quoted(from) + " RENAME TO " + quoted(to));
  }
}
