package dev.assay.spark;

import dev.assay.session.Settings;
import dev.assay.suite.TestedEngine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** One Spark in local mode on loopback, for every test. */
final class LocalSpark implements TestedEngine {
  static final SparkSession SESSION = start();

  private static SparkSession start() {
    try {
      Path warehouse =
          Files.createTempDirectory(Files.createDirectories(Path.of("target")), "warehouse")
              .toAbsolutePath();
      SparkSession session =
          SparkSession.builder()
              .master("local[2]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.log.level", "OFF")
              .config("spark.sql.shuffle.partitions", 2)
              .config("spark.sql.warehouse.dir", warehouse.toString())
              .getOrCreate();
      // Set on the session, as a notebook would, and so unknown to a new one.
      session.conf().set("spark.sql.catalog.ice", "org.apache.iceberg.spark.SparkCatalog");
      session.conf().set("spark.sql.catalog.ice.type", "hadoop");
      session.conf().set("spark.sql.catalog.ice.warehouse", warehouse.resolve("ice").toString());
      return session;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Settings settings() {
    return new Settings().engine(own -> new SparkEngine(SESSION, own));
  }

  @Override
  public String table(String name) {
    return "default." + name;
  }

  @Override
  public String nameInSql(String location) {
    return "global_temp.";
  }
}
