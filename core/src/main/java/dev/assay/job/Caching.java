package dev.assay.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.duckdb.Answers;
import dev.assay.error.AssayException;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.AnswerCache;
import dev.assay.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Lets one job use the workspace's cache, for as long as all that it reads is files at rest. */
final class Caching {
  private static final long LEAST_BYTES = 1 << 20;
  private static final int BYTES_IN_SECRET = 1 << 16;

  /** A file that changed this lately could change again and keep its time. */
  private static final Duration SETTLING = Duration.ofMillis(100);

  private static final Duration SETTLING_IN_WHOLE_SECONDS = Duration.ofSeconds(3);

  private final Session session;
  private final Map<SourceSpec, List<Locations.Stamp>> seen = new LinkedHashMap<>();
  private boolean stopped;
  private boolean recalled;
  private Optional<AnswerCache> cache = Optional.empty();

  Caching(Session session) {
    this.session = session;
    stopped = !session.keepsHistory() || session.isDryRun();
  }

  /** Call it before the files are read. */
  void opening(SourceSpec spec) {
    session.engines().startEmbedded();
    Optional<Workspace> workspace =
        stopped || !session.engines().isEmbedded()
            ? Optional.empty()
            : session.folder().workspace();
    if (workspace.isEmpty()) {
      return;
    }
    List<Locations.Stamp> stamps =
        spec.location().equals("-") ? List.of() : session.locations().stamp(spec);
    if (stamps.isEmpty()
        || stamps.stream().anyMatch(Caching::isFresh)
        || (seen.isEmpty()
            && stamps.stream().mapToLong(Locations.Stamp::bytes).sum() < LEAST_BYTES)) {
      stop();
      return;
    }
    seen.put(spec, stamps);
    String state = state();
    cache =
        cache.or(() -> workspace.map(found -> found.cache(secret(state, stamps.get(0).file()))));
    session
        .engines()
        .embedded()
        .useCache(
            cache.map(Answers.class::cast),
            UUID.nameUUIDFromBytes(state.getBytes(UTF_8)).toString());
  }

  /** The result that this question had when the sources were last as they are. */
  <T> Optional<T> recall(Record question, Class<T> type) {
    Optional<T> known = cache.flatMap(found -> found.result(question, state(), type));
    recalled = known.isPresent();
    return known;
  }

  /** Whether the job's result is a recalled one, for which no file was scanned. */
  boolean hasRecalled() {
    return recalled;
  }

  void remember(Record question, Object result) {
    cache.ifPresent(found -> found.putResult(question, state(), result));
  }

  void stop() {
    if (cache.isPresent()) {
      session.engines().embedded().useCache(Optional.empty(), "");
    }
    stopped = true;
    cache = Optional.empty();
  }

  /** Answers are kept only if no file changed while they were worked out. */
  void finish() {
    if (seen.entrySet().stream()
        .allMatch(source -> session.locations().stamp(source.getKey()).equals(source.getValue()))) {
      cache.ifPresent(AnswerCache::save);
    }
    stop();
  }

  private String state() {
    StringBuilder state = new StringBuilder(build());
    seen.forEach(
        (spec, stamps) -> {
          state.append(spec.location()).append(spec.options().written());
          stamps.forEach(
              stamp ->
                  state
                      .append(stamp.file())
                      .append(stamp.bytes())
                      .append(' ')
                      .append(stamp.changed().to(TimeUnit.NANOSECONDS))
                      .append(stamp.identity()));
        });
    return state.toString();
  }

  /** Another build of Assay may read a file differently. */
  private static String build() {
    return String.valueOf(
        new java.io.File(
                Caching.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .getPath()
                    .replace("%20", " "))
            .lastModified());
  }

  private static boolean isFresh(Locations.Stamp stamp) {
    Instant changed = stamp.changed().toInstant();
    return changed
        .plus(
            changed.equals(changed.truncatedTo(ChronoUnit.SECONDS))
                ? SETTLING_IN_WHOLE_SECONDS
                : SETTLING)
        .isAfter(Instant.now());
  }

  private static byte[] secret(String state, Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      digest.update(state.getBytes(UTF_8));
      return digest.digest(in.readNBytes(BYTES_IN_SECRET));
    } catch (IOException e) {
      throw new AssayException(
          "Cannot read " + file + ". Check that it is there, and its permissions.", e);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
