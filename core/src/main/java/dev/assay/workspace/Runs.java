package dev.assay.workspace;

import dev.assay.report.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The saved results of a workspace. */
public final class Runs {
  private final Workspace workspace;

  Runs(Workspace workspace) {
    this.workspace = workspace;
  }

  public void save(
      String kind, String name, Instant started, Duration duration, String status, Json result) {
    workspace.execute(
        "INSERT INTO runs (kind, name, started, millis, status, result) VALUES (?, ?, ?, ?, ?, ?)",
        kind,
        name,
        started.toEpochMilli(),
        duration.toMillis(),
        status,
        result.toString());
  }

  /** The latest runs of one name, or of all when it is empty, the oldest first. */
  public List<SavedRun> latest(String name, int most) {
    return select(
        "SELECT * FROM (SELECT * FROM runs WHERE ? IN ('', name) ORDER BY id DESC LIMIT ?) ORDER BY id",
        name,
        most);
  }

  public Optional<SavedRun> find(long id) {
    return select("SELECT * FROM runs WHERE id = ?", id).stream().findFirst();
  }

  public List<String> names() {
    return workspace.execute("SELECT DISTINCT name FROM runs ORDER BY name").stream()
        .map(row -> row.get(0))
        .toList();
  }

  /** Deletes the runs that started before a time and are not among the latest of their name. */
  public int prune(String name, Instant before, int kept) {
    workspace.execute("PRAGMA secure_delete = ON");
    return workspace
        .execute(
            "DELETE FROM runs WHERE ? IN ('', name) AND started < ? AND id NOT IN (SELECT id FROM runs AS later WHERE later.name = runs.name ORDER BY id DESC LIMIT ?) RETURNING id",
            name,
            before.toEpochMilli(),
            kept)
        .size();
  }

  private List<SavedRun> select(String sql, Object... parameters) {
    return workspace.execute(sql, parameters).stream()
        .map(
            row ->
                new SavedRun(
                    Long.parseLong(row.get(0)),
                    row.get(1),
                    row.get(2),
                    Instant.ofEpochMilli(Long.parseLong(row.get(3))),
                    Duration.ofMillis(Long.parseLong(row.get(4))),
                    row.get(5),
                    Json.parse(row.get(6))))
        .toList();
  }
}
