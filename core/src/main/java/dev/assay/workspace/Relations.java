package dev.assay.workspace;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.sql.tree.Ddl;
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
                    Ddl.Kind.valueOf(row.get(1).replace(' ', '_')),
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

  /** Gives a name another relation or none, provided that it still has the one that was seen. */
  public record Swap(String name, Optional<StoredRelation> seen, Optional<StoredRelation> next) {}

  /** Makes all the swaps in one step, or none if a name has changed since. Says which. */
  public boolean swap(List<Swap> swaps, Instant now) {
    boolean done =
        workspace.atomically(
            () -> {
              if (!swaps.stream().allMatch(swap -> isAsSeen(swap, now))) {
                return false;
              }
              swaps.forEach(this::store);
              return true;
            });
    sweep(now);
    return done;
  }

  /** A file that has waited too long for its commit may have been swept away. */
  private boolean isAsSeen(Swap swap, Instant now) {
    return findExactly(swap.name(), now).equals(swap.seen())
        && swap.next().filter(StoredRelation::isTable).map(this::touch).orElse(true);
  }

  private void store(Swap swap) {
    swap.seen().filter(StoredRelation::isTable).ifPresent(this::touch);
    workspace.execute("DELETE FROM relations WHERE name = ?", swap.name());
    swap.next()
        .ifPresent(
            next ->
                workspace.execute(
                    "INSERT INTO relations VALUES (?, ?, ?, ?)",
                    next.name(),
                    next.kind().keywords(),
                    next.definition().toString(),
                    next.expires().map(Instant::toEpochMilli).orElse(0L)));
  }

  /** The path for a table's new rows, which no reader sees until a relation names it. */
  public Path newFile() {
    return workspace.folder().resolve("tables").resolve(UUID.randomUUID() + ".parquet");
  }

  public Path fileOf(StoredRelation table) {
    return workspace.folder().resolve("tables").resolve(table.definition().get("file").asText());
  }

  /** Starts the grace of a table's file, which runs from when it was last modified. */
  private boolean touch(StoredRelation table) {
    java.io.File file = fileOf(table).toFile();
    return file.setLastModified(System.currentTimeMillis()) || file.exists();
  }

  private void sweep(Instant now) {
    workspace.execute(
        "DELETE FROM relations WHERE expires != 0 AND expires <= ?", now.toEpochMilli());
    java.io.File[] files = workspace.folder().resolve("tables").toFile().listFiles();
    Set<String> used =
        list(now).stream()
            .filter(StoredRelation::isTable)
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
