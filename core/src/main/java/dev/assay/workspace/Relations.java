package dev.assay.workspace;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.sql.tree.Schema;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The tables and views of a workspace. A table is a Parquet file, and replacing it swaps a pointer.
 */
public final class Relations {
  /** How long a replaced file stays, for the queries that may still be reading it. */
  private static final Duration GRACE = Duration.ofHours(1);

  private final Workspace workspace;

  Relations(Workspace workspace) {
    this.workspace = workspace;
  }

  /** The name among these that a query means: the same, or the only one with those last parts. */
  public static Optional<String> match(String wanted, Collection<String> names) {
    String key = Schema.key(wanted);
    Optional<String> same = names.stream().filter(wanted::equalsIgnoreCase).findFirst();
    List<String> alike =
        names.stream()
            .filter(
                name ->
                    Schema.key(name).endsWith("." + key)
                        || (name.contains(".") && key.endsWith("." + Schema.key(name))))
            .toList();
    if (same.isEmpty() && alike.size() > 1) {
      throw new AssayException(
          wanted + " could be " + String.join(" or ", alike) + ". Write the whole name.");
    }
    return same.or(() -> alike.stream().findFirst());
  }

  public List<StoredRelation> list(Instant now) {
    return workspace
        .execute(
            "SELECT * FROM relations WHERE expires = 0 OR expires > ? ORDER BY name",
            now.toEpochMilli())
        .stream()
        .map(
            row ->
                new StoredRelation(
                    row.get(0),
                    row.get(1),
                    Json.parse(row.get(2)),
                    Optional.of(Long.parseLong(row.get(3)))
                        .filter(millis -> millis != 0)
                        .map(Instant::ofEpochMilli)))
        .toList();
  }

  public Optional<StoredRelation> find(String name, Instant now) {
    List<StoredRelation> all = list(now);
    return match(name, all.stream().map(StoredRelation::name).toList())
        .flatMap(
            found -> all.stream().filter(relation -> relation.name().equals(found)).findFirst());
  }

  /** The relation of this whole name, and not one that merely ends with it. */
  public Optional<StoredRelation> findExactly(String name, Instant now) {
    return list(now).stream().filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Stores a relation, unless what has its name is no longer as it was seen. Says if it did. */
  public boolean swap(Optional<StoredRelation> seen, StoredRelation relation, Instant now) {
    if (seen.isEmpty()) {
      return put(relation, false, now);
    }
    sweep(now);
    retire(relation.name());
    return !workspace
        .execute(
            "UPDATE relations SET definition = ? WHERE name = ? AND definition = ? RETURNING name",
            relation.definition().toString(),
            seen.get().name(),
            seen.get().definition().toString())
        .isEmpty();
  }

  /** Stores a relation, and says whether it did: without {@code replace}, one that exists stays. */
  public boolean put(StoredRelation relation, boolean replace, Instant now) {
    sweep(now);
    retire(relation.name());
    return !workspace
        .execute(
            "INSERT OR "
                + (replace ? "REPLACE" : "IGNORE")
                + " INTO relations VALUES (?, ?, ?, ?) RETURNING name",
            relation.name(),
            relation.kind(),
            relation.definition().toString(),
            relation.expires().map(Instant::toEpochMilli).orElse(0L))
        .isEmpty();
  }

  public void drop(String name, Instant now) {
    retire(name);
    workspace.execute("DELETE FROM relations WHERE name = ?", name);
    sweep(now);
  }

  /** The path for a table's new rows, which no reader sees until a relation names it. */
  public Path newFile() {
    return workspace.folder().resolve("tables").resolve(UUID.randomUUID() + ".parquet");
  }

  public Path fileOf(StoredRelation table) {
    return workspace.folder().resolve("tables").resolve(table.definition().get("file").asText());
  }

  /** Starts the grace of a table's file, which runs from when it was last modified. */
  private void retire(String name) {
    for (List<String> row :
        workspace.execute(
            "SELECT definition FROM relations WHERE name = ? AND kind = 'TABLE'", name)) {
      workspace
          .folder()
          .resolve("tables")
          .resolve(Json.parse(row.get(0)).get("file").asText())
          .toFile()
          .setLastModified(System.currentTimeMillis());
    }
  }

  private void sweep(Instant now) {
    workspace.execute(
        "DELETE FROM relations WHERE expires != 0 AND expires <= ?", now.toEpochMilli());
    java.io.File[] files = workspace.folder().resolve("tables").toFile().listFiles();
    Set<String> used =
        list(now).stream()
            .filter(relation -> relation.kind().equals("TABLE"))
            .map(relation -> relation.definition().get("file").asText())
            .collect(Collectors.toSet());
    if (files != null) {
      for (java.io.File file : files) {
        if (!used.contains(file.getName())
            && file.lastModified() < System.currentTimeMillis() - GRACE.toMillis()) {
          file.delete();
        }
      }
    }
  }
}
