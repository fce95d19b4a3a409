package dev.assay.connector;

import dev.assay.session.Engines;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import java.util.Optional;

/** The tables that BigQuery or Spark keeps, and the files that they read themselves. */
public final class EngineConnector implements Connector {
  private final Engines engines;

  public EngineConnector(Engines engines) {
    this.engines = engines;
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return !engines.isEmbedded();
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    return engines
        .current()
        .find(spec.location())
        .map(table -> StoredSource.of(spec, table, engines::current));
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    return engines.current().as(TableStore.class).map(store -> store.target(spec.location()));
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    return Optional.empty();
  }
}
