package dev.assay.session;

import dev.assay.engine.Activity;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineProvider;
import dev.assay.engine.EngineSettings;
import dev.assay.engine.Parallel;
import dev.assay.engine.RemoteEngine;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.Transfers;
import dev.assay.error.AssayException;
import dev.assay.source.Scratch;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's engines: DuckDB, which reads local files, and the one that runs the jobs. */
public final class Engines implements AutoCloseable {
  private final Settings settings;
  private final Scratch scratch;
  private final Consumer<String> notices;
  private volatile Consumer<Query> gate = query -> {};
  private final List<Activity> transfers = new CopyOnWriteArrayList<>();
  private String wanted;
  private @Nullable CompletableFuture<DuckDbEngine> local;
  private @Nullable Engine remote;

  Engines(Settings settings, Scratch scratch, Consumer<String> notices) {
    this.settings = settings;
    this.scratch = scratch;
    this.notices = notices;
    wanted = settings.engine;
    if (!List.of("duckdb", "bigquery", "spark").contains(wanted)
        && settings.engineFactory.isEmpty()) {
      throw new AssayException(
          "There is no engine " + wanted + ". Choose duckdb, bigquery or spark.");
    }
  }

  /** Starts DuckDB beside the caller, who has files to look at meanwhile. */
  public void startEmbedded() {
    var unused = starting();
  }

  private synchronized CompletableFuture<DuckDbEngine> starting() {
    if (local == null) {
      EngineSettings own = engineSettings();
      local = Parallel.start(() -> new DuckDbEngine(own));
    }
    return local;
  }

  /** DuckDB, which alone reads and writes local files. */
  public DuckDbEngine embedded() {
    return Parallel.join(starting());
  }

  /** The most bytes for the whole process, if the user gave a limit. */
  public OptionalLong memory() {
    return settings.memory;
  }

  /** Whether DuckDB also runs the jobs. Asking starts no engine. */
  public synchronized boolean isEmbedded() {
    return wanted.equals("duckdb");
  }

  /** Moves the work to where a location is, unless the user chose an engine. */
  public synchronized void follow(String location) {
    if (isEmbedded() && location.startsWith("bq://")) {
      wanted = "bigquery";
    }
  }

  /** Runs work as if DuckDB ran the jobs. */
  public <T> T onEmbedded(Supplier<T> work) {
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

  /** The engine that runs jobs. */
  public Engine current() {
    return isEmbedded() ? embedded() : remote();
  }

  /** Frees the last job's scratch tables. The gate sees each query of the next before it runs. */
  public void beginJob(Consumer<Query> nextGate) {
    started().forEach(Engine::dropAll);
    gate = nextGate;
  }

  /** Whether no job has begun since the one with this gate. */
  public boolean isGatedBy(Consumer<Query> own) {
    return gate.equals(own);
  }

  /** A table of the embedded engine, as one that the job's engine can read. */
  public Table ship(Table table, boolean withHidden) {
    if (isEmbedded()) {
      return table;
    }
    return Transfers.send(
        embedded(),
        table,
        withHidden ? table.schema().all() : table.schema().columns(),
        current().as(RemoteEngine.class).orElseThrow(),
        scratch.file("parquet"));
  }

  /**
   * Stores rows with their place in the source as a hidden {@link Symbol#ROW}, if they have one.
   */
  public Table numbered(List<Expr> items, Table source) {
    if (isEmbedded()) {
      return embedded().materialiseInOrder(Sql.query("SELECT {0} FROM {1}", items, source));
    }
    List<Expr> all = new ArrayList<>(items);
    source.schema().find(Symbol.ROW).ifPresent(row -> all.add(Symbol.ROW.column()));
    Table stored = current().materialise(Sql.query("SELECT {0} FROM {1}", all, source));
    return stored.hiding(Symbol.ROW);
  }

  /**
   * Runs a transfer to or from the engines, which is watched and cancelled as their queries are.
   */
  public <T> T during(Activity transfer, Supplier<T> work) {
    transfers.add(transfer);
    try {
      return work.get();
    } finally {
      transfers.remove(transfer);
    }
  }

  private Stream<Activity> activities() {
    return Stream.concat(transfers.stream(), started().stream());
  }

  public OptionalDouble progress() {
    return activities()
        .map(Activity::progress)
        .filter(OptionalDouble::isPresent)
        .findFirst()
        .orElse(OptionalDouble.empty());
  }

  public OptionalLong bytesBilled() {
    return isEmbedded()
        ? OptionalLong.empty()
        : current()
            .as(RemoteEngine.class)
            .map(RemoteEngine::bytesBilled)
            .orElse(OptionalLong.empty());
  }

  public void cancel() {
    activities().forEach(Activity::cancel);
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

  private synchronized List<Engine> started() {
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
        settings.memory,
        settings.maxBytes,
        settings.options,
        scratch.folder(),
        notices,
        query -> {
          gate.accept(query);
          settings.watcher.accept(query);
        });
  }

  @Override
  public void close() {
    if (local != null) {
      local.handle((engine, failure) -> true).join();
    }
    started().forEach(Engine::close);
  }
}
