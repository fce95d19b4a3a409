package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.cli.Installed;
import dev.assay.testing.Programs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A table of Spark's catalog, in the packaged studio as spark-submit starts it. */
class SparkInBrowserIT extends PlaceSuite {
  @Test
  void itIsMadeReadAndWritten() throws InterruptedException {
    Path home = Path.of(System.getenv().getOrDefault("SPARK_HOME", ""));
    Path submit =
        Programs.find("spark-submit", "Spark 4.1, and set SPARK_HOME", home.resolve("bin"));
    Process served =
        Installed.start(
            folder,
            "SPARK_HOME='%s' SPARK_LOCAL_IP=127.0.0.1 exec assay studio --no-browser --engine spark --master 'local[2]' --conf spark.ui.enabled=false --conf spark.driver.host=127.0.0.1 --conf spark.sql.shuffle.partitions=2 --conf spark.sql.catalogImplementation=in-memory"
                .formatted(submit.getParent().getParent()));
    try {
      page.setDefaultTimeout(120_000);
      page.navigate(
          served
              .inputReader(UTF_8)
              .lines()
              .filter(line -> line.startsWith("http://"))
              .findFirst()
              .orElseThrow());
      follow("Query");
      fill(
          "Query",
          "CREATE TABLE `default.sales` AS SELECT n, IF(n <= 10, 'a', 'b') AS kind FROM UNNEST(GENERATE_ARRAY(1, 25)) AS n");
      button("Run").click();
      see("#result", "Done");
      follow("Open");
      fill("Path, pattern, table or address", "default.sales");
      button("Open").click();
      walk("Or table", "default.kept");
    } finally {
      served.destroy();
      served.waitFor();
    }
  }
}
