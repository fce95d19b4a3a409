package dev.assay.job;

import dev.assay.connector.Connector;
import dev.assay.connector.EngineConnector;
import dev.assay.connector.FileConnector;
import dev.assay.connector.InformationSchema;
import dev.assay.connector.ListedTable;
import dev.assay.connector.StoredDefinitions;
import dev.assay.connector.Target;
import dev.assay.connector.TargetSpec;
import dev.assay.connector.WildcardConnector;
import dev.assay.connector.WorkspaceConnector;
import dev.assay.connector.database.DatabaseConnector;
import dev.assay.connector.remote.BucketConnector;
import dev.assay.connector.remote.WebConnector;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.report.Addresses;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.source.ReadOptions;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.StoredSource;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Routine;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds what a name means for one job, and keeps each source as the job first opened it. */
public final class TableCatalog {
  private final Session session;
  private final Caching caching;
  private final FileConnector files;
  private final WorkspaceConnector workspace;
  private final List<Connector> connectors;
  private final Map<SourceSpec, TypedSource> opened = new LinkedHashMap<>();
  private final Map<SourceSpec, Optional<String>> versions = new HashMap<>();

  private final SourceGuard guard;
  private Function<SourceSpec, Optional<Table>> assumed = spec -> Optional.empty();
  private volatile boolean queried;

  TableCatalog(Session session, Caching caching) {
    this.session = session;
    this.caching = caching;
    guard = new SourceGuard(session, opened, this::connector);
    files = new FileConnector(session);
    workspace = new WorkspaceConnector(session, spec -> open(spec).table(), this::namesOf);
    connectors =
        List.of(
            new DatabaseConnector(session),
            new WildcardConnector(session, name -> stored(name).table()),
            new InformationSchema(session, this::verifiedSchema),
            files,
            new WebConnector(session),
            new BucketConnector(session),
            workspace,
            new EngineConnector(session.engines()));
  }

  /** Chooses the engine that a location needs, before any local file is opened for another. */
  public void expect(String location) {
    session.engines().follow(location);
  }

  public TypedSource open(SourceSpec spec) {
    return find(spec).orElseThrow(() -> notFound(spec));
  }

  /** Opens a source with options that depend on its columns, reading its files only once. */
  public TypedSource open(SourceSpec spec, Function<Schema, ReadOptions> options) {
    TypedSource plain = open(spec);
    SourceSpec pinned = spec.withOptions(options.apply(plain.source().table().schema()));
    TypedSource known = opened.get(pinned);
    return known != null ? known : typed(pinned, plain.source());
  }

  /** A table of the engine, as a source whose columns can be given types. */
  public TypedSource adopt(Table table, ReadOptions options) {
    Supplier<Engine> engine = session.engines()::current;
    SourceSpec spec = new SourceSpec(table.name(), session.folder().directory(), options);
    return new TypedSource(StoredSource.of(spec, table, engine), options, engine);
  }

  /** Opens a place for writing. The caller closes it. */
  public Target target(TargetSpec spec) {
    expect(spec.location());
    return connectors.stream()
        .flatMap(connector -> connector.target(spec).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new AssayException(
                    "Nothing can be written at an address that starts with "
                        + spec.location().replaceFirst("(?s)(?<=://).*", "")
                        + ". Name a file or a table."));
  }

  /** Call it before reading what is not a source, whose changes the cache would not notice. */
  public void stopCaching() {
    caching.stop();
  }

  /** The tables for queries whose relative paths start from this folder. */
  public Catalog names(Path base) {
    return names(base, session.namedTables().given());
  }

  /** The tables for the text of a stored view or routine. */
  Catalog namesOf(Json definition) {
    StoredDefinitions stored = new StoredDefinitions(session.folder());
    return names(stored.baseOf(definition), stored.namedIn(definition));
  }

  /** A relation of the workspace, even where a file has the same name. */
  public TypedSource stored(String name) {
    SourceSpec spec = new SourceSpec(name, session.folder().directory(), ReadOptions.NONE);
    if (!files.serves(spec)) {
      return open(spec);
    }
    return adopt(workspace.open(spec).orElseThrow(() -> notFound(spec)).table(), ReadOptions.NONE);
  }

  private Schema verifiedSchema(String relation) {
    // Asking for a type proposes it.
    var unused = stored(relation).table().schema().columns().stream().map(Column::type).toList();
    sources().forEach(TypedSource::verifyAll);
    forgetViews();
    return stored(relation).table().schema();
  }

  private Catalog names(Path base, Map<String, SourceSpec> given) {
    return new Catalog() {
      @Override
      public Optional<Table> find(String name) {
        SourceSpec spec =
            Relations.match(name, given.keySet()).map(given::get).orElseGet(() -> spec(name, base));
        return temporary(name).or(() -> TableCatalog.this.find(spec).map(TypedSource::table));
      }

      @Override
      public boolean namesFiles(String name) {
        return Relations.match(name, given.keySet()).isEmpty()
            && (name.contains("/") || files.serves(spec(name, base)));
      }

      @Override
      public Optional<Parameter> parameter(String name) {
        return session.parameters().find(name);
      }

      @Override
      public Optional<Routine> routine(String name) {
        return session.routines().find(name);
      }

      @Override
      public List<String> names() {
        return Stream.concat(given.keySet().stream(), workspace.names().stream()).toList();
      }
    };
  }

  private SourceSpec spec(String name, Path base) {
    SourceSpec spec = new SourceSpec(name, base, ReadOptions.NONE);
    return files.serves(spec) ? spec.withOptions(session.namedTables().optionsOfFiles()) : spec;
  }

  private Optional<Table> temporary(String name) {
    Optional<StoredRelation> table = session.tables().temporary(name);
    // The cache knows nothing of working files.
    table.ifPresent(found -> caching.stop());
    return table.map(
        found -> session.engines().ship(WorkspaceConnector.rowsOf(name, found, session), false));
  }

  public SourceGuard guard() {
    return guard;
  }

  public List<TypedSource> sources() {
    return List.copyOf(opened.values());
  }

  /** Stops if a file that scans read is no longer as it was opened. */
  public void requireUnchanged() {
    opened.values().forEach(typed -> typed.source().requireUnchanged());
  }

  void forgetSources() {
    opened.clear();
  }

  /** Whether a source has changed since the job opened it, as far as its connector can tell. */
  public boolean isStale(Predicate<SourceSpec> among) {
    return versions.entrySet().stream()
        .filter(seen -> among.test(seen.getKey()))
        .anyMatch(seen -> !version(seen.getKey()).equals(seen.getValue()));
  }

  /** What tells one state of a source from another; empty if nothing does. */
  public Optional<String> version(SourceSpec spec) {
    return connector(spec).flatMap(connector -> connector.version(spec));
  }

  private Optional<Connector> connector(SourceSpec spec) {
    return connectors.stream().filter(connector -> connector.serves(spec)).findFirst();
  }

  /** Lets tables that are not there yet stand in for some sources, to type-check their readers. */
  public void assume(Function<SourceSpec, Optional<Table>> tables) {
    assumed = tables;
  }

  /** What the job has opened so far, the tables behind its views included. */
  public List<SourceSpec> opened() {
    return List.copyOf(opened.keySet());
  }

  private Optional<TypedSource> find(SourceSpec spec) {
    TypedSource known = opened.get(spec);
    if (known != null) {
      return Optional.of(known);
    }
    expect(spec.location());
    Optional<Table> standIn = assumed.apply(spec);
    if (standIn.isPresent()) {
      caching.stop();
      return Optional.of(
          typed(spec, StoredSource.of(spec, standIn.get(), session.engines()::current)));
    }
    if (session.watchesSources()) {
      versions.computeIfAbsent(spec, this::version);
    }
    Optional<Connector> connector = connector(spec);
    if (connector.equals(Optional.of(files))) {
      caching.opening(spec);
    } else if (!connector.equals(Optional.of(workspace))) {
      caching.stop();
    }
    if (connector.isEmpty()) {
      refuseScheme(spec);
    }
    return connector.flatMap(found -> found.open(spec)).map(source -> typed(spec, source));
  }

  private static void refuseScheme(SourceSpec spec) {
    Optional<String> scheme = Addresses.scheme(spec.location());
    if (scheme.isPresent()) {
      throw new AssayException(
          "Assay does not read addresses that start with "
              + scheme.get()
              + "://. It reads https, http, s3, gs, postgresql, mysql, mariadb, jdbc and bq, and with --engine spark whatever Spark does.");
    }
  }

  /** The tables at a location that holds several, such as a database. */
  public Optional<List<ListedTable>> list(SourceSpec spec) {
    return connector(spec).flatMap(connector -> connector.list(spec));
  }

  void beforeQuery(Query query) {
    queried = true;
    connectors.forEach(connector -> connector.beforeQuery(query));
    if (!session.isDryRun()) {
      sources().forEach(typed -> typed.source().beforeScan());
    }
  }

  boolean hasBeenQueried() {
    return queried;
  }

  void release() {
    connectors.forEach(Connector::release);
  }

  private TypedSource typed(SourceSpec spec, Source source) {
    TypedSource typed = new TypedSource(source, spec.options(), session.engines()::current);
    if (session.isDryRun()) {
      source.table().schema().names().forEach(typed::confirm);
    }
    opened.put(spec, typed);
    return typed;
  }

  private AssayException notFound(SourceSpec spec) {
    Path folder =
        spec.base().resolve(spec.location().replace("\0", "")).toAbsolutePath().getParent();
    List<String> known = new ArrayList<>(workspace.names());
    String[] beside =
        folder != null && session.folder().mayUse(folder) ? folder.toFile().list() : null;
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
  }

  /** A view's types follow those of its sources. */
  void forgetViews() {
    opened.values().removeIf(typed -> typed.source().table().storage() instanceof Table.View);
  }

  boolean looksTidy() {
    return session.isDryRun()
        || caching.hasRecalled()
        || sources().stream().allMatch(typed -> typed.source().looksTidy());
  }

  /** Stops as a scan does at a flaw, for the flaws that a scan cannot see. */
  void requireTidy() {
    if (!looksTidy()) {
      throw EngineException.untidy(null);
    }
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
}
