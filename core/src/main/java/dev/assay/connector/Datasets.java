package dev.assay.connector;

import dev.assay.report.Json;
import dev.assay.session.ProjectFolder;
import dev.assay.sql.tree.Schema;
import dev.assay.workspace.Relations;
import dev.assay.workspace.StoredRelation;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The workspace's datasets. One exists if CREATE SCHEMA made it, or if a name starts with it. */
public final class Datasets {
  /** What stands for the project, where a name has none. */
  public static final String PROJECT = "local";

  private static final String AREA = "datasets";
  private static final String EXPIRY = "expiry_seconds";
  private final ProjectFolder folder;

  public Datasets(ProjectFolder folder) {
    this.folder = folder;
  }

  /** All of a name but its last part. */
  public static String datasetOf(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('.')));
  }

  public static String tableOf(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  /** Whether a name lies in a dataset. Either may leave its project out. */
  public static boolean holds(String dataset, String name) {
    return !datasetOf(name).isEmpty()
        && Relations.match(dataset + ".t", List.of(datasetOf(name) + ".t")).isPresent();
  }

  public static List<StoredRelation> relationsOf(String dataset, List<StoredRelation> all) {
    List<StoredRelation> held =
        all.stream().filter(relation -> holds(dataset, relation.name())).toList();
    List<String> ofProjects =
        held.stream()
            .map(relation -> Schema.key(datasetOf(relation.name())))
            .filter(own -> own.contains("."))
            .distinct()
            .toList();
    // This refuses a dataset that two projects have.
    var unused = Relations.match(dataset, ofProjects);
    return held;
  }

  /** The whole name under which CREATE SCHEMA made a dataset. */
  public Optional<String> created(String dataset) {
    Set<String> names = entries().keySet();
    return Relations.match(dataset, names)
        .or(() -> names.stream().filter(name -> holds(name, dataset + ".t")).findFirst());
  }

  /** How long a new table of this name lasts, unless it says otherwise. */
  public Optional<Duration> lifetimeOf(String table) {
    return created(datasetOf(table))
        .map(entries()::get)
        .filter(dataset -> dataset.has(EXPIRY))
        .map(dataset -> Duration.ofSeconds(dataset.get(EXPIRY).asLong()));
  }

  public void put(String dataset, Optional<Duration> lifetime) {
    folder
        .requireWorkspace()
        .put(
            AREA,
            dataset,
            Json.object().putIfPresent(EXPIRY, lifetime.map(Duration::toSeconds).orElse(null)));
  }

  public void remove(String dataset) {
    folder.requireWorkspace().remove(AREA, dataset);
  }

  private Map<String, Json> entries() {
    return folder.workspace().map(workspace -> workspace.entries(AREA)).orElse(Map.of());
  }
}
