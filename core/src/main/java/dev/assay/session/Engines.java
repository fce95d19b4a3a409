package dev.assay.session;

import dev.assay.engine.Engine;
import dev.assay.engine.EngineProvider;
import dev.assay.engine.EngineSettings;
import dev.assay.engine.Parallel;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.source.Scratch;
import dev.assay.sql.tree.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session's engines: DuckDB, which reads local files, and the one that runs the jobs. */
final class Engines implements AutoCloseable {
  private final Settings settings;
  private final Scratch scratch;
  private final Consumer<Query> watcher;
  private final Consumer<String> notices;
  private String wanted;
  private @Nullable CompletableFuture<DuckDbEngine> local;
  private @Nullable Engine remote;

  Engines(Settings settings, Scratch scratch, Consumer<Query> watcher, Consumer<String> notices) {
    this.settings = settings;
    this.scratch = scratch;
    this.watcher = watcher;
    this.notices = notices;
    wanted = settings.engine;
    if (!List.of("duckdb", "bigquery", "spark").contains(wanted)
        && settings.engineFactory.isEmpty()) {
      throw new AssayException(
          "There is no engine " + wanted + ". Choose duckdb, bigquery or spark.");
    }
  }

  /** Starts DuckDB beside the caller, who has files to look at meanwhile. */
  synchronized CompletableFuture<DuckDbEngine> startLocal() {
    if (local == null) {
      EngineSettings own = engineSettings();
      local = Parallel.start(() -> new DuckDbEngine(own));
    }
    return local;
  }

  DuckDbEngine local() {
    return Parallel.join(startLocal());
  }

  synchronized boolean isLocal() {
    return wanted.equals("duckdb");
  }

  /** Moves the work to where a location is, unless the user chose an engine. */
  synchronized void follow(String location) {
    if (isLocal() && location.matches("(bq|gs)://.*")) {
      wanted = "bigquery";
    }
  }

  <T> T locally(Supplier<T> work) {
    String before = swap("duckdb");
    try {
      return work.get();
    } finally {
      swap(before);
    }
  }

  private synchronized String swap(String engine) {
    String before = wanted;
    wanted = engine;
    return before;
  }

  Engine current() {
    return isLocal() ? local() : remote();
  }

  private synchronized Engine remote() {
    if (remote == null) {
      remote = settings.engineFactory.orElseGet(this::provided).apply(engineSettings());
    }
    return remote;
  }

  private Function<EngineSettings, Engine> provided() {
    for (EngineProvider provider :
        ServiceLoader.load(EngineProvider.class, EngineProvider.class.getClassLoader())) {
      if (provider.name().equals(wanted)) {
        return provider::open;
      }
    }
    throw new AssayException(
        "The "
            + wanted
            + " engine is not on the class path. Add the assay-"
            + wanted
            + " artifact.");
  }

  synchronized List<Engine> started() {
    List<Engine> engines = new ArrayList<>();
    if (remote != null) {
      engines.add(remote);
    }
    if (local != null && local.isDone() && !local.isCompletedExceptionally()) {
      engines.add(local.join());
    }
    return engines;
  }

  private EngineSettings engineSettings() {
    return new EngineSettings(
        settings.memory, settings.maxBytes, settings.options, scratch.folder(), notices, watcher);
  }

  @Override
  public void close() {
    if (local != null) {
      local.handle((engine, failure) -> true).join();
    }
    started().forEach(Engine::close);
  }
}
