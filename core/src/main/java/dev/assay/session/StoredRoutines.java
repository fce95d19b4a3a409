package dev.assay.session;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Json;
import dev.assay.sql.function.Functions;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.ForwardingCatalog;
import dev.assay.sql.tree.Routine;
import dev.assay.workspace.Relations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The workspace's functions and procedures. Each is stored as its CREATE statement. */
public final class StoredRoutines {
  private static final String AREA = "routines";

  private final ProjectFolder folder;
  private final boolean dryRun;
  private final Map<String, Optional<Json>> changedInDryRun = new HashMap<>();
  private final ThreadLocal<Set<String>> beingRead = ThreadLocal.withInitial(HashSet::new);
  private Consumer<String> watcher = name -> {};
  private volatile Function<Json, Catalog> catalogs = definition -> Catalog.EMPTY;

  StoredRoutines(ProjectFolder folder, boolean dryRun) {
    this.folder = folder;
    this.dryRun = dryRun;
  }

  /** A routine may be found before the job starts that opens the tables of its body. */
  public void beginJob(Function<Json, Catalog> catalogOfDefinition) {
    catalogs = catalogOfDefinition;
  }

  /** The same catalog, which also finds stored routines. */
  public Catalog addedTo(Catalog tables) {
    return new ForwardingCatalog(() -> tables) {
      @Override
      public Optional<Routine> routine(String name) {
        return tables.routine(name).or(() -> StoredRoutines.this.find(name));
      }
    };
  }

  /** A built-in function's name never means a stored one, and so costs no look-up. */
  public Optional<Routine> find(String name) {
    if (Functions.exists(name.toUpperCase(Locale.ROOT))) {
      return Optional.empty();
    }
    watcher.accept(name);
    Map<String, Json> all = definitions();
    return Relations.match(name, all.keySet())
        .map(whole -> read(whole, all.getOrDefault(whole, Json.NULL)));
  }

  /** Runs work, and shows the watcher each name that is looked up, whether or not it is found. */
  public <T> T watching(Consumer<String> names, Supplier<T> work) {
    Consumer<String> before = watcher;
    watcher = names;
    try {
      return work.get();
    } finally {
      watcher = before;
    }
  }

  /** A text that changes whenever any routine does. */
  public String version() {
    return definitions().toString();
  }

  /** The whole name of the routine that a statement means. */
  public Optional<String> match(String name) {
    return Relations.match(name, names());
  }

  /** Of the routine of this whole name, even one that can no longer be read. */
  public Ddl.Kind kindOf(String name) {
    return Ddl.Kind.valueOf(definitions().getOrDefault(name, Json.NULL).get("kind").asText());
  }

  public List<String> names() {
    return List.copyOf(definitions().keySet());
  }

  /** The routine that a definition gives, with all that it calls. */
  public Routine read(String name, Json definition) {
    if (!beingRead.get().add(name)) {
      throw new AssayException("The function " + name + " calls itself. Replace or drop it.");
    }
    try {
      Parser parser =
          new Parser(definition.get("query").asText(), Place.startOf(name), catalogOf(definition));
      return ((Ddl.CreateRoutine) parser.command()).routine();
    } finally {
      beingRead.get().remove(name);
    }
  }

  private Catalog catalogOf(Json definition) {
    return addedTo(new ForwardingCatalog(() -> catalogs.apply(definition)));
  }

  /** Stores a routine, or without a definition drops it. */
  public void store(String name, Optional<Json> definition) {
    if (dryRun) {
      changedInDryRun.put(name, definition);
    } else if (definition.isPresent()) {
      folder.requireWorkspace().put(AREA, name, definition.get());
    } else {
      folder.requireWorkspace().remove(AREA, name);
    }
  }

  private Map<String, Json> definitions() {
    Map<String, Json> all = new LinkedHashMap<>();
    folder.workspace().ifPresent(workspace -> all.putAll(workspace.entries(AREA)));
    changedInDryRun.forEach((name, next) -> all.compute(name, (same, old) -> next.orElse(null)));
    return all;
  }
}
