package dev.assay.connector;

import java.time.Instant;
import java.util.Optional;

/** One of the tables that a workspace or a database holds. Its kind is in lower case. */
public record ListedTable(String name, String kind, Optional<Instant> expires) {}
