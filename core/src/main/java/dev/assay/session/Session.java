package dev.assay.session;

import dev.assay.engine.Engine;
import dev.assay.engine.RemoteEngine;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.engine.duckdb.Transfers;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.report.Json;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.Scratch;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.Sources;
import dev.assay.source.StoredSource;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.workspace.Relations;
import dev.assay.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state that jobs share. One thread at a time runs a job; any may watch or cancel it. */
public final class Session implements AutoCloseable {
  private final Settings settings;
  private final Scratch scratch = new Scratch();
  private final Engines engines;
  private final CostGate costs;
  private final Locations locations;
  private final Sources files;
  private Caching caching;
  private final Map<SourceSpec, Object> stamps = new HashMap<>();
  private final Tables tables = new Tables(this);
  private final Map<SourceSpec, TypedSource> opened = new LinkedHashMap<>();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private Map<String, Type> readAs = Map.of();
  private @Nullable Workspace workspace;
  private boolean reading;

  public Session(Settings settings) {
    this.settings = settings;
    engines = new Engines(settings, scratch, this::beforeQuery, this::notice);
    costs = new CostGate(this, engines);
    locations = new Locations(scratch, this::allow, settings.standardInput);
    files = new Sources(locations, scratch, engines::local);
    caching = new Caching(Optional.empty(), locations, engines::local);
  }

  /** The engine that runs jobs. */
  public Engine engine() {
    return engines.current();
  }

  /** The embedded engine, which alone reads and writes local files. */
  public DuckDbEngine local() {
    return engines.local();
  }

  /** Whether the engine speaks GoogleSQL itself, and no name stands for anything of Assay's. */
  public boolean passesSqlThrough() {
    return settings.engine.equals("bigquery") && !tables.hasGivenTables() && !isDryRun();
  }

  /** Runs work as if the embedded engine were the session's. */
  public <T> T onLocalEngine(Supplier<T> work) {
    return engines.locally(work);
  }

  public Tables tables() {
    return tables;
  }

  public Scratch scratch() {
    return scratch;
  }

  public Instant now() {
    return settings.clock.instant();
  }

  public boolean isDryRun() {
    return settings.dryRun;
  }

  public Path directory() {
    return settings.directory;
  }

  /** A location as typed, from the session's directory. */
  public SourceSpec spec(String location) {
    return new SourceSpec(location, directory(), ReadOptions.NONE);
  }

  /**
   * Runs a job on sources as they are now. It runs again if a file proves untidy or a proposed type
   * fails, so it must show and publish nothing before its last query.
   */
  public <T> T read(Supplier<T> job) {
    if (reading) {
      return job.get();
    }
    costs.newJob();
    opened.clear();
    dropScratch();
    caching =
        new Caching(
            settings.history && !isDryRun() && engines.isLocal() ? workspace() : Optional.empty(),
            locations,
            engines::local);
    try {
      T result = resume(job);
      caching.finish();
      return result;
    } finally {
      caching.stop();
    }
  }

  /**
   * Runs a job on the sources and scratch tables that the last one left, whatever has become of the
   * files.
   */
  public <T> T resume(Supplier<T> job) {
    if (reading) {
      return job.get();
    }
    reading = true;
    try {
      T result = new Attempts(this).run(job, Map.of());
      for (TypedSource source : sources()) {
        source.source().reading().notices().forEach(this::notice);
        source.notices().forEach(this::notice);
      }
      return result;
    } finally {
      reading = false;
    }
  }

  /**
   * Says that the job may read about so many times the bytes of its columns, so that a budget can
   * refuse it before it starts.
   */
  public void expectPasses(int count) {
    costs.expectPasses(count);
  }

  /** Ends a dry run with the cost of this query. */
  public void stopIfDryRun(Query query) {
    costs.stopIfDryRun(query);
  }

  public TypedSource open(SourceSpec spec) {
    return find(spec)
        .orElseThrow(
            () -> {
              Path folder =
                  spec.base()
                      .resolve(spec.location().replace("\0", ""))
                      .toAbsolutePath()
                      .getParent();
              List<String> known = new ArrayList<>(tables.names());
              String[] beside =
                  folder == null || settings.allowedFolders.isPresent()
                      ? null
                      : folder.toFile().list();
              if (beside != null) {
                known.addAll(List.of(beside));
              }
              return new AssayException(
                  "There is no file or table "
                      + spec.location()
                      + "."
                      + Names.nearest(spec.location().replaceFirst(".*/", ""), known)
                          .map(name -> " Did you mean " + name + "?")
                          .orElse(" Check the path."));
            });
  }

  /** Opens a source with options that depend on its columns, reading its files only once. */
  public TypedSource open(SourceSpec spec, Function<Schema, ReadOptions> options) {
    TypedSource plain = open(spec);
    SourceSpec pinned = spec.withOptions(options.apply(plain.source().table().schema()));
    TypedSource known = opened.get(pinned);
    return known != null ? known : typed(pinned, plain.source());
  }

  /** Local files that are not a source of the job, such as its old destination. */
  public Source peek(SourceSpec spec) {
    caching.stop();
    return files.open(spec);
  }

  /** Whether a table of the workspace or engine is among the job's sources. */
  public boolean reads(String table) {
    return opened.keySet().stream()
        .anyMatch(
            spec ->
                !Locations.namesFiles(spec)
                    && Relations.match(
                            spec.location().replaceFirst("^bq://", ""),
                            List.of(table.replaceFirst("^bq://", "")))
                        .isPresent());
  }

  /**
   * Refuses to write where an open source is, or where its pattern would find the file next time.
   */
  public void requireNotASource(Path file) {
    for (SourceSpec spec : opened.keySet()) {
      if (Locations.covers(spec, file)) {
        throw new AssayException(
            file
                + " is, or would become, part of the source "
                + spec.location()
                + ". Write it somewhere else.");
      }
    }
  }

  Optional<TypedSource> find(SourceSpec spec) {
    TypedSource known = opened.get(spec);
    if (known != null) {
      return Optional.of(known);
    }
    engines.follow(spec.location());
    if (settings.watchesSources) {
      stamps.computeIfAbsent(spec, this::stamp);
    }
    Optional<Source> source =
        Locations.namesFiles(spec)
            ? Optional.of(openFiles(spec))
            : tables
                .stored(spec.location())
                .or(() -> engines.isLocal() ? Optional.empty() : engine().find(spec.location()))
                .map(table -> StoredSource.of(spec, table, this::engine));
    return source.map(found -> typed(spec, found));
  }

  /** Whether a file or workspace table has changed since this session first opened it. */
  public boolean isStale() {
    return stamps.entrySet().stream()
        .anyMatch(seen -> !stamp(seen.getKey()).equals(seen.getValue()));
  }

  private Object stamp(SourceSpec spec) {
    return Locations.namesFiles(spec)
        ? locations.stamp(spec)
        : workspace().flatMap(found -> found.relations().find(spec.location(), now()));
  }

  private Source openFiles(SourceSpec spec) {
    var unused = engines.startLocal();
    caching.opening(spec);
    Source source = files.open(spec);
    return engines.isLocal() ? source : new ShippedSource(source, this);
  }

  private TypedSource typed(SourceSpec spec, Source source) {
    TypedSource typed = new TypedSource(source, spec.options(), this::engine);
    typed.readAs(readAs);
    if (isDryRun()) {
      source.table().schema().names().forEach(typed::confirm);
    }
    opened.put(spec, typed);
    return typed;
  }

  /** A table of the engine, as a source whose columns can be given types. */
  public TypedSource adopt(Table table, ReadOptions options) {
    SourceSpec spec = new SourceSpec(table.name(), directory(), options);
    return new TypedSource(StoredSource.of(spec, table, this::engine), options, this::engine);
  }

  /** Runs the rest of this job without the cache, which knows nothing of working files. */
  void stopCaching() {
    caching.stop();
  }

  /** Chooses the engine that a location needs, before any local file is opened for another. */
  public void expect(String location) {
    engines.follow(location);
  }

  public List<TypedSource> sources() {
    return List.copyOf(opened.values());
  }

  void readAs(Map<String, Type> columns) {
    readAs = columns;
    forgetViews();
    opened.values().forEach(source -> source.readAs(columns));
  }

  /** A view's types follow those of its sources. */
  void forgetViews() {
    opened.values().removeIf(typed -> typed.source().table().storage() instanceof Table.View);
  }

  boolean verifyFiles() {
    boolean changed = false;
    for (TypedSource typed : sources()) {
      changed |= typed.source().verify();
    }
    // What was judged from the unchecked files is judged again.
    if (changed) {
      new LinkedHashMap<>(opened).forEach((spec, typed) -> typed(spec, typed.source()));
    }
    return changed;
  }

  /** A table of the embedded engine, as one that the session's engine can read. */
  public Table ship(Table table, boolean withHidden) {
    if (engines.isLocal()) {
      return table;
    }
    return Transfers.send(
        local(),
        table,
        withHidden ? table.schema().all() : table.schema().columns(),
        engine().as(RemoteEngine.class).orElseThrow(),
        scratch.file("parquet"));
  }

  /**
   * Stores rows with their place in the source as a hidden {@link Engine#ROW}, if they have one.
   */
  public Table numbered(List<Expr> items, Table source) {
    if (engines.isLocal()) {
      return local().materialiseInOrder(Sql.query("SELECT {0} FROM {1}", items, source));
    }
    List<Expr> all = new ArrayList<>(items);
    source.schema().find(Engine.ROW).ifPresent(row -> all.add(Sql.column(Engine.ROW)));
    Table stored = engine().materialise(Sql.query("SELECT {0} FROM {1}", all, source));
    return stored.hiding(Engine.ROW::equals);
  }

  public synchronized Optional<Workspace> workspace() {
    if (workspace == null) {
      workspace =
          settings.workspace.map(Workspace::at).or(() -> Workspace.find(directory())).orElse(null);
    }
    return Optional.ofNullable(workspace);
  }

  /** The workspace, made in the directory if there is none. */
  public synchronized Workspace requireWorkspace() {
    Workspace found =
        workspace()
            .orElseGet(
                () -> {
                  notice("Made the workspace " + Workspace.FOLDER + " in this folder.");
                  return Workspace.at(directory());
                });
    workspace = found;
    return found;
  }

  /**
   * Keeps a result in the history, if there is a workspace. A history that fails does not fail the
   * job.
   */
  public void save(
      String kind, String name, Instant started, String status, Supplier<Json> result) {
    try {
      if (settings.history) {
        workspace()
            .ifPresent(
                found ->
                    found
                        .runs()
                        .save(
                            kind,
                            name,
                            started,
                            Duration.between(started, now()),
                            status,
                            result.get()));
      }
    } catch (AssayException e) {
      notice("The result was not saved. " + e.getMessage());
    }
  }

  /** A path as the workspace stores it: from the project's folder. */
  public String nameOf(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    return workspace()
        .map(found -> found.project().relativize(absolute))
        .orElse(absolute)
        .toString()
        .replace(path.getFileSystem().getSeparator(), "/");
  }

  public String nameOf(SourceSpec spec) {
    return Locations.namesFiles(spec) && !spec.location().equals("-")
        ? nameOf(spec.base().resolve(spec.location()))
        : spec.location();
  }

  public boolean mayUse(Path path) {
    return settings
        .allowedFolders
        .map(folders -> folders.stream().anyMatch(Locations.real(path)::startsWith))
        .orElse(true);
  }

  /** The path, unless the session may not touch it. */
  public Path allow(Path path) {
    if (!mayUse(path)) {
      throw new AssayException(
          path
              + " is outside the folders that may be used here. Start again on a folder that holds it.");
    }
    return path;
  }

  public void notice(String sentence) {
    if (told.add(sentence)) {
      settings.notices.accept(sentence);
    }
  }

  public OptionalDouble progress() {
    return engines.started().stream()
        .map(Engine::progress)
        .filter(OptionalDouble::isPresent)
        .findFirst()
        .orElse(OptionalDouble.empty());
  }

  public OptionalLong bytesBilled() {
    return engines.isLocal()
        ? OptionalLong.empty()
        : engine()
            .as(RemoteEngine.class)
            .map(RemoteEngine::bytesBilled)
            .orElse(OptionalLong.empty());
  }

  /** Frees the scratch tables of the job before. */
  private void dropScratch() {
    engines.started().forEach(Engine::dropAll);
  }

  public void cancel() {
    engines.started().forEach(Engine::cancel);
  }

  private void beforeQuery(Query query) {
    costs.beforeQuery(query);
    settings.watcher.accept(query);
  }

  @Override
  public void close() {
    try (scratch;
        engines) {
      if (workspace != null) {
        workspace.close();
      }
    }
  }
}
