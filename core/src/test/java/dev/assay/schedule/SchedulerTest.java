package dev.assay.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.workspace.SavedRun;
import dev.assay.yaml.Cron;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchedulerTest {
  @TempDir Path folder;

  private Session at(String instant) {
    return new Session(
        new Settings()
            .directory(folder)
            .clock(Clock.fixed(Instant.parse(instant), ZoneOffset.UTC)));
  }

  private void add(String recipe) {
    Fixtures.write(folder.resolve("r.recipe.yaml"), recipe);
    try (Session session = at("2026-03-01T00:00:00Z")) {
      new Scheduler(session, () -> session)
          .add(session.folder().spec("r.recipe.yaml"), Optional.empty());
    }
  }

  private List<String> statusesAfterWaking(String instant) {
    try (Session session = at(instant)) {
      new Scheduler(session, () -> at(instant)).runDue(line -> {});
      return session.folder().requireWorkspace().runs().latest("r.recipe.yaml", 9).stream()
          .map(SavedRun::status)
          .toList();
    }
  }

  @Test
  void downtimeIsMadeUpForByOneRun() {
    Fixtures.write(folder.resolve("t.csv"), "a,b\n1,2\n");
    add(
        "{assay: 1, source: t.csv, steps: [], destination: out.csv, schedule: {cron: '0 6 * * *', timezone: Asia/Tokyo}}");
    assertThat(statusesAfterWaking("2026-03-01T20:59:00Z")).isEmpty();
    assertThat(statusesAfterWaking("2026-03-09T12:00:00Z")).containsExactly("done");
    assertThat(statusesAfterWaking("2026-03-09T12:01:00Z")).containsExactly("done");
  }

  @Test
  void aFileThatLosesItsScheduleIsPaused() {
    Fixtures.write(folder.resolve("t.csv"), "a,b\n1,2\n");
    String recipe = "{assay: 1, source: t.csv, steps: [], destination: out.csv%s}";
    add(recipe.formatted(", schedule: '0 6 * * *'"));
    Fixtures.write(folder.resolve("r.recipe.yaml"), recipe.formatted(""));

    assertThat(statusesAfterWaking("2026-03-09T12:00:00Z")).isEmpty();
  }

  @Test
  void aClockChangeNeitherSkipsNorDoublesARun() {
    Cron nightly = Cron.of("30 1 * * *", "Europe/London", Optional.empty());
    assertThat(nightly.next(Instant.parse("2026-03-28T12:00:00Z")))
        .isBetween(Instant.parse("2026-03-29T01:00:00Z"), Instant.parse("2026-03-29T01:30:00Z"));
    assertThat(nightly.next(nightly.next(Instant.parse("2026-10-24T12:00:00Z"))))
        .isEqualTo(Instant.parse("2026-10-26T01:30:00Z"));
  }

  @Test
  void aFailureIsPostedToTheWebhook() throws IOException {
    List<String> posts = new CopyOnWriteArrayList<>();
    HttpServer hook = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    hook.createContext(
        "/",
        exchange -> {
          posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    hook.start();
    try {
      add(
          "{assay: 1, source: gone.csv, steps: [], destination: out.csv, schedule: {cron: '0 6 * * *', webhook: 'http://127.0.0.1:"
              + hook.getAddress().getPort()
              + "/'}}");
      assertThat(statusesAfterWaking("2026-03-02T00:00:00Z")).containsExactly("error");
    } finally {
      hook.stop(0);
    }
    assertThat(posts).singleElement().asString().contains("r.recipe.yaml", "error");
  }
}
