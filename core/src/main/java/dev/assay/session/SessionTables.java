package dev.assay.session;

import dev.assay.sql.tree.Schema;
import dev.assay.workspace.Relations;
import dev.assay.workspace.Relations.Swap;
import dev.assay.workspace.StoredRelation;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tables that a session sees: its temporary ones, and the workspace's. In a transaction, those
 * are as they were when it began, with its own changes.
 */
public final class SessionTables {
  private static final String SESSION = "_session.";

  private final ProjectFolder folder;
  private final Clock clock;
  private final Map<String, StoredRelation> temporary = new LinkedHashMap<>();
  private final Map<String, Swap> uncommitted = new LinkedHashMap<>();
  private Map<String, StoredRelation> temporaryAtBegin = Map.of();
  private @Nullable List<StoredRelation> snapshot;
  private boolean inTransaction;
  private boolean atOneMoment;

  SessionTables(ProjectFolder folder, Clock clock) {
    this.folder = folder;
    this.clock = clock;
  }

  /** The workspace's relations. */
  public List<StoredRelation> list() {
    List<StoredRelation> stored = snapshot != null ? snapshot : committed();
    if (atOneMoment) {
      snapshot = stored;
    }
    List<StoredRelation> seen = new ArrayList<>(stored);
    seen.removeIf(relation -> uncommitted.containsKey(Schema.key(relation.name())));
    uncommitted.values().forEach(swap -> swap.next().ifPresent(seen::add));
    return seen;
  }

  private List<StoredRelation> committed() {
    return folder
        .workspace()
        .map(found -> found.relations().list(clock.instant()))
        .orElse(List.of());
  }

  /** The workspace's relation that a query means by a name. */
  public Optional<StoredRelation> find(String name) {
    List<StoredRelation> all = list();
    return Relations.match(name, all.stream().map(StoredRelation::name).toList())
        .flatMap(whole -> named(whole, all));
  }

  /** The relation of this whole name, and not one that merely ends with it. */
  public Optional<StoredRelation> findExactly(String name) {
    return named(name, list());
  }

  private static Optional<StoredRelation> named(String name, List<StoredRelation> all) {
    return all.stream().filter(each -> each.name().equalsIgnoreCase(name)).findFirst();
  }

  /** The file of a temporary or uncommitted table may lie outside the workspace. */
  public Path fileOf(StoredRelation table) {
    Path file = Path.of(table.definition().get("file").asText());
    return file.isAbsolute() ? file : folder.requireWorkspace().relations().fileOf(table);
  }

  public Optional<StoredRelation> temporary(String name) {
    String key = Schema.key(name);
    return Relations.match(
            key.startsWith(SESSION) ? key.substring(SESSION.length()) : key, temporary.keySet())
        .map(temporary::get);
  }

  public void swapTemporary(Swap swap) {
    swap.seen().ifPresent(old -> temporary.remove(Schema.key(old.name())));
    swap.next().ifPresent(next -> temporary.put(Schema.key(next.name()), next));
  }

  public void dropTemporaries() {
    temporary.clear();
  }

  /** Runs work that must see all of another process's commit, or none of it. */
  public <T> T atOneMoment(Supplier<T> work) {
    if (inTransaction || atOneMoment) {
      return work.get();
    }
    atOneMoment = true;
    try {
      return work.get();
    } finally {
      atOneMoment = false;
      snapshot = null;
    }
  }

  public boolean inTransaction() {
    return inTransaction;
  }

  public void begin() {
    snapshot = committed();
    temporaryAtBegin = Map.copyOf(temporary);
    inTransaction = true;
  }

  /** Notes a change that only this session sees, until the transaction ends. */
  public void hold(Swap swap) {
    uncommitted.merge(
        Schema.key(swap.name()),
        swap,
        (first, last) -> new Swap(last.name(), first.seen(), last.next()));
  }

  public List<Swap> held() {
    return List.copyOf(uncommitted.values());
  }

  /** Ends the transaction, whose changes have been stored. */
  public void end() {
    uncommitted.clear();
    snapshot = null;
    inTransaction = false;
  }

  public void rollBack() {
    temporary.clear();
    temporary.putAll(temporaryAtBegin);
    end();
  }
}
