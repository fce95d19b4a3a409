package dev.assay.schedule;

import dev.assay.report.Json;
import dev.assay.yaml.Cron;
import java.time.Instant;

/**
 * One job of a workspace.
 *
 * @param job run, check or profile
 * @param last the time up to which it has been run, or when it was added
 * @param problem why its file cannot be read just now, or empty
 */
public record Schedule(
    String name, String job, Cron cron, Instant last, Json stored, String problem) {
  public Instant next() {
    return cron.next(last);
  }

  Json json() {
    return Json.object()
        .put("name", name)
        .put("job", job)
        .put("cron", cron.expression())
        .put("timezone", cron.zone().getId())
        .put("webhook", cron.webhook().isPresent())
        .put("next", next())
        .putIfPresent("problem", problem.isEmpty() ? null : problem);
  }
}
