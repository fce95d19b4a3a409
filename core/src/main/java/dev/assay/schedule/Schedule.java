package dev.assay.schedule;

import dev.assay.report.Json;
import dev.assay.yaml.Cron;
import java.time.Instant;

/**
 * One job of a workspace.
 *
 * @param job run, check or profile
 * @param last the time up to which it has been run, or when it was added
 * @param paused whether it follows a file that no longer has a schedule
 * @param problem why its file cannot be read or its alerts did not arrive, or empty
 */
public record Schedule(
    String name, String job, Cron cron, Instant last, boolean paused, String problem) {
  public Instant next() {
    return cron.next(last);
  }

  boolean isDue(Instant now) {
    return !paused && !next().isAfter(now);
  }

  Json json() {
    return Json.object()
        .put("name", name)
        .put("job", job)
        .put("cron", cron.expression())
        .put("timezone", cron.zone().getId())
        .put("webhook", cron.webhook().isPresent())
        .put("next", paused ? null : next())
        .putIfPresent("problem", problem.isEmpty() ? null : problem);
  }
}
