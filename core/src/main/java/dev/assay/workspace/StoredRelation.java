package dev.assay.workspace;

import dev.assay.report.Json;
import java.time.Instant;
import java.util.Optional;

/**
 * A named table, view or external table.
 *
 * @param kind TABLE, VIEW or EXTERNAL TABLE
 * @param definition its file, query or source, as docs/workspace.md describes
 */
public record StoredRelation(
    String name, String kind, Json definition, Optional<Instant> expires) {}
