package dev.assay.schedule;

import dev.assay.report.Json;
import dev.assay.yaml.Cron;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * A schedule as the workspace stores it.
 *
 * @param source its file or source, as {@link StoredDefinitions} writes one
 * @param followsFile whether the file's own {@code schedule} decides, and not {@code cron}
 * @param last the time up to which it has been run, or when it was added
 */
record ScheduleEntry(ScheduledJob job, Json source, boolean followsFile, Cron cron, Instant last) {
  static final String AREA = "schedules";

  static ScheduleEntry read(Json stored) {
    return new ScheduleEntry(
        ScheduledJob.valueOf(stored.get("job").asText().toUpperCase(Locale.ROOT)),
        stored.get("source"),
        stored.get("follows_file").asBoolean(),
        Cron.of(
            stored.get("cron").asText(),
            stored.get("timezone").asText(),
            Optional.ofNullable(stored.get("webhook").textOrNull())),
        Instant.parse(stored.get("last").asText()));
  }

  ScheduleEntry runUpTo(Instant time) {
    return new ScheduleEntry(job, source, followsFile, cron, time);
  }

  Json json() {
    return Json.object()
        .put("job", job.label())
        .put("source", source)
        .put("follows_file", followsFile)
        .put("cron", cron.expression())
        .put("timezone", cron.zone().getId())
        .putIfPresent("webhook", cron.webhook())
        .put("last", last);
  }
}
