package dev.assay.workspace;

import dev.assay.report.Json;
import java.time.Duration;
import java.time.Instant;

/**
 * A result that a workspace keeps.
 *
 * @param kind profile, check or run
 * @param name the source or YAML file, from the project's folder
 */
public record SavedRun(
    long id,
    String kind,
    String name,
    Instant started,
    Duration duration,
    String status,
    Json result) {}
