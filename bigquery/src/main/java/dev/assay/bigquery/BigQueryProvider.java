package dev.assay.bigquery;

import dev.assay.engine.Engine;
import dev.assay.engine.EngineProvider;
import dev.assay.engine.EngineSettings;

/** The engine behind {@code --engine bigquery} and {@code bq://} sources. */
public final class BigQueryProvider implements EngineProvider {
  @Override
  public String name() {
    return "bigquery";
  }

  @Override
  public Engine open(EngineSettings settings) {
    return new BigQueryEngine(settings);
  }
}
