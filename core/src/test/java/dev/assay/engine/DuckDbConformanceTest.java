package dev.assay.engine;

import dev.assay.suite.ConformanceSuite;
import dev.assay.testing.Engines;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class DuckDbConformanceTest extends ConformanceSuite {
  private Engine engine;

  @BeforeEach
  void open(@TempDir Path scratch) {
    engine = Engines.duckDb(scratch);
  }

  @AfterEach
  void close() {
    engine.close();
  }

  @Override
  protected Engine engine() {
    return engine;
  }
}
