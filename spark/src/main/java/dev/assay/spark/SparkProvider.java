package dev.assay.spark;

import dev.assay.engine.Engine;
import dev.assay.engine.EngineProvider;
import dev.assay.engine.EngineSettings;
import org.apache.spark.sql.SparkSession;

/** The engine behind {@code --engine spark}, on the session that spark-submit has configured. */
public final class SparkProvider implements EngineProvider {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Engine open(EngineSettings settings) {
    return new SparkEngine(SparkSession.builder().appName("Assay").getOrCreate(), settings);
  }
}
