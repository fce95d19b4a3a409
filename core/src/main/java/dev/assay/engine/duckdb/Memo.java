package dev.assay.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.Row;
import dev.assay.sql.Compiled;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spares the engine what it has answered before. A scratch table is named after the query that
 * fills it, so a query's text settles its answer. One that was made before is made only once a new
 * query needs it.
 */
final class Memo {
  private record Deferred(Compiled query, Runnable create) {}

  private final String scratchFolder;

  /** For each scratch table, by its relation, whether it has the same rows in every run. */
  private final Map<String, Boolean> steady = new ConcurrentHashMap<>();

  private final Set<String> unsteady = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> copies = new ConcurrentHashMap<>();
  private final Map<String, Deferred> deferred = new HashMap<>();
  private volatile Optional<Answers> answers = Optional.empty();
  private volatile String state = "";

  Memo(Path scratch) {
    scratchFolder = scratch.toAbsolutePath().toString();
  }

  static String relation(String table) {
    return "memory.main." + table;
  }

  void use(Optional<Answers> cache, String files) {
    answers = cache;
    state = files;
  }

  /** Empty for a query whose answer may differ next time. */
  Optional<String> keyOf(Compiled query) {
    if (answers.isEmpty()
        || !query.volatility().isStable()
        || !relations(query)
            .allMatch(table -> steady.getOrDefault(table, !unsteady.contains(table)))) {
      return Optional.empty();
    }
    // Each run has a scratch folder of its own, with the same files in it.
    String text = state + query.text().replace(scratchFolder, "");
    return Optional.of(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString());
  }

  Optional<List<@Nullable Object[]>> rows(String key) {
    return answers.flatMap(cache -> cache.get(key));
  }

  void remember(String key, List<Row> rows) {
    answers.ifPresent(
        cache ->
            cache.put(
                key,
                rows.stream().<@Nullable Object[]>map(row -> row.values().toArray()).toList()));
  }

  /**
   * Makes a table and gives its name. Only what has succeeded before is put off, so no error goes
   * unseen.
   */
  String create(Compiled query, Consumer<String> create) {
    Optional<String> key = keyOf(query).map(found -> "scratch_" + found.replace("-", ""));
    String family = key.orElse("scratch");
    String table = family + "_" + copies.merge(family, 1, Integer::sum);
    steady.put(relation(table), key.isPresent());
    if (key.flatMap(this::rows).isPresent()) {
      synchronized (this) {
        deferred.put(relation(table), new Deferred(query, () -> create.accept(table)));
      }
    } else {
      beforeRunning(query);
      create.accept(table);
      key.ifPresent(found -> remember(found, List.of()));
    }
    return table;
  }

  /** Notes a relation whose text does not settle its rows. */
  void addUnsteady(String relation) {
    unsteady.add(relation);
  }

  synchronized void beforeRunning(Compiled query) {
    relations(query).forEach(this::require);
  }

  synchronized void beforeChanging(String table) {
    require(relation(table));
    steady.put(relation(table), false);
  }

  synchronized boolean isNeededLater(String table) {
    return deferred.values().stream()
        .anyMatch(waiting -> relations(waiting.query()).anyMatch(relation(table)::equals));
  }

  /** Forgets every scratch table, and gives their relations. */
  synchronized List<String> reset() {
    List<String> tables = List.copyOf(steady.keySet());
    deferred.clear();
    steady.clear();
    unsteady.clear();
    copies.keySet().retainAll(Set.of("scratch"));
    answers = Optional.empty();
    return tables;
  }

  private void require(String relation) {
    Deferred waiting = deferred.get(relation);
    if (waiting != null) {
      beforeRunning(waiting.query());
      waiting.create().run();
      deferred.remove(relation);
    }
  }

  private static Stream<String> relations(Compiled query) {
    return query.tables().stream().map(table -> ((Table.Stored) table.storage()).relation());
  }
}
