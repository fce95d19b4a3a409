package dev.assay.workspace;

import dev.assay.report.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The saved results of a workspace. */
public final class Runs {
  private final Workspace workspace;

  Runs(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Saves a run under the next id, whatever its own. */
  public void save(SavedRun run, UnaryOperator<String> withoutSecrets) {
    workspace.execute(
        "INSERT INTO runs (kind, name, feed, day, data, started, millis, status, record, result) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        run.kind(),
        run.name(),
        run.feed(),
        run.day().toString(),
        run.data(),
        run.started().toEpochMilli(),
        run.duration().toMillis(),
        run.status(),
        withoutSecrets.apply(RunRecordJson.write(run.record()).toString()),
        withoutSecrets.apply(run.printed()));
  }

  /** The latest runs of one name or feed, or of all when it is empty, the oldest first. */
  public List<SavedRun> latest(String name, int most) {
    return select("? IN ('', name, feed) ORDER BY id DESC LIMIT ?", name, most);
  }

  /** The runs of a feed on its last days up to one. */
  public List<SavedRun> ofFeed(String feed, LocalDate until, int most) {
    return select(
        "feed = ? AND day <= ? ORDER BY day DESC, id DESC LIMIT ?", feed, until.toString(), most);
  }

  public Optional<SavedRun> find(long id) {
    return select("id = ?", id).stream().findFirst();
  }

  public List<String> names() {
    return distinct("name");
  }

  public List<String> feeds() {
    return distinct("feed");
  }

  /** Deletes the runs that started before a time and are not among the latest of their feed. */
  public int prune(String name, Instant before, int kept) {
    workspace.execute("PRAGMA secure_delete = ON");
    return workspace
        .execute(
            "DELETE FROM runs WHERE ? IN ('', name, feed) AND started < ? AND id NOT IN (SELECT id FROM runs AS later WHERE later.feed = runs.feed ORDER BY id DESC LIMIT ?) RETURNING id",
            name,
            before.toEpochMilli(),
            kept)
        .size();
  }

  private List<String> distinct(String column) {
    return workspace
        .execute("SELECT DISTINCT " + column + " FROM runs WHERE record IS NOT NULL ORDER BY 1")
        .stream()
        .map(row -> row.get(0))
        .toList();
  }

  private List<SavedRun> select(String condition, Object... parameters) {
    String columns = "id, kind, name, feed, day, data, started, millis, status, record, result";
    // An earlier release that was still running at the migration saves runs without a record.
    String sql = "SELECT " + columns + " FROM runs WHERE record IS NOT NULL AND " + condition;
    return workspace.execute("SELECT * FROM (" + sql + ") ORDER BY id", parameters).stream()
        .map(
            row ->
                new SavedRun(
                    Long.parseLong(row.get(0)),
                    row.get(1),
                    row.get(2),
                    row.get(3),
                    LocalDate.parse(row.get(4)),
                    row.get(5),
                    Instant.ofEpochMilli(Long.parseLong(row.get(6))),
                    Duration.ofMillis(Long.parseLong(row.get(7))),
                    row.get(8),
                    RunRecordJson.read(Json.parse(row.get(9))),
                    row.get(10)))
        .toList();
  }
}
