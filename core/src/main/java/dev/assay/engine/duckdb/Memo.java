package dev.assay.engine.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.Row;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spares the engine what it has answered before. A scratch table that was made before is made only
 * once a new query needs it.
 */
final class Memo {
  private static final Pattern TABLE = Pattern.compile("memory\\.main\\.(scratch_\\d+)");
  private static final Pattern UNSTEADY =
      Pattern.compile("(?i)random\\(|uuid|current_|now\\(|TABLESAMPLE|USING SAMPLE");

  private record Deferred(String sql, Runnable create) {}

  private final String scratchFolder;
  private final Map<String, String> tableKeys = new ConcurrentHashMap<>();
  private final Map<String, Deferred> deferred = new HashMap<>();
  private volatile Optional<Answers> answers = Optional.empty();
  private volatile String state = "";

  Memo(Path scratch) {
    scratchFolder = scratch.toAbsolutePath().toString();
  }

  void use(Optional<Answers> cache, String files) {
    answers = cache;
    state = files;
  }

  /** Empty for a query whose answer may differ next time. */
  Optional<String> keyOf(String sql) {
    if (answers.isEmpty()
        || UNSTEADY.matcher(sql).find()
        || !tablesIn(sql).allMatch(tableKeys::containsKey)) {
      return Optional.empty();
    }
    String text =
        TABLE
            .matcher(sql.replace(scratchFolder, ""))
            .replaceAll(table -> tableKeys.get(table.group(1)));
    return Optional.of(UUID.nameUUIDFromBytes((state + text).getBytes(UTF_8)).toString());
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

  /** Only what has succeeded before is put off, so no error goes unseen. */
  void create(String table, String sql, Runnable create) {
    Optional<String> key = keyOf("CREATE " + sql);
    if (key.flatMap(this::rows).isPresent()) {
      synchronized (this) {
        deferred.put(table, new Deferred(sql, create));
      }
    } else {
      beforeRunning(sql);
      create.run();
      key.ifPresent(found -> remember(found, List.of()));
    }
    key.ifPresent(found -> tableKeys.put(table, found));
  }

  synchronized void beforeRunning(String sql) {
    if (deferred.isEmpty()) {
      return;
    }
    for (String table : tablesIn(sql).toList()) {
      Deferred waiting = deferred.get(table);
      if (waiting != null) {
        beforeRunning(waiting.sql());
        waiting.create().run();
        deferred.remove(table);
      }
    }
  }

  void beforeChanging(String table) {
    beforeRunning("memory.main." + table);
    tableKeys.remove(table);
  }

  synchronized boolean isNeededLater(String table) {
    return deferred.values().stream()
        .anyMatch(waiting -> tablesIn(waiting.sql()).anyMatch(table::equals));
  }

  synchronized void reset() {
    deferred.clear();
    tableKeys.clear();
    answers = Optional.empty();
  }

  private static Stream<String> tablesIn(String sql) {
    return TABLE.matcher(sql).results().map(table -> table.group(1));
  }
}
