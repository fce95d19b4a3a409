package dev.assay.testing;

import dev.assay.engine.Engine;
import dev.assay.engine.EngineSettings;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Query;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalLong;

/** Engines for tests. */
public final class Engines {
  private Engines() {}

  public static EngineSettings settings(Path scratch, Map<String, String> options) {
    return new EngineSettings(
        OptionalLong.empty(), OptionalLong.empty(), options, scratch, notice -> {}, query -> {});
  }

  public static Engine duckDb(Path scratch) {
    return new DuckDbEngine(settings(scratch, Map.of()));
  }

  public static Query parse(String query) {
    return Sql.parseQuery(query, Place.startOf("test"), Catalog.EMPTY);
  }
}
