package dev.assay.job;

import com.google.common.collect.Sets;
import dev.assay.connector.Connector;
import dev.assay.connector.database.DatabaseTable;
import dev.assay.error.AssayException;
import dev.assay.report.Addresses;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.source.type.TypedSource;
import dev.assay.workspace.Relations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Keeps a job from writing over what it reads, under any name. */
public final class SourceGuard {
  private final Session session;
  private final Map<SourceSpec, TypedSource> opened;
  private final Function<SourceSpec, Optional<Connector>> connectors;
  private final Set<SourceSpec> readEarlier = new HashSet<>();

  /** {@code opened} is the catalog's own map, which grows as the job goes on. */
  SourceGuard(
      Session session,
      Map<SourceSpec, TypedSource> opened,
      Function<SourceSpec, Optional<Connector>> connectors) {
    this.session = session;
    this.opened = opened;
    this.connectors = connectors;
  }

  /** Whether a table or object is, or would be, among the job's sources. */
  public boolean reads(SourceSpec place) {
    String table = place.location();
    return opened.keySet().stream()
        .anyMatch(
            spec ->
                connectors.apply(spec).filter(own -> own.covers(spec, table)).isPresent()
                    || DatabaseTable.reads(session, spec, place)
                    || (!Locations.namesFiles(spec)
                        && Relations.match(
                                Addresses.tableName(spec.location()),
                                List.of(Addresses.tableName(table)))
                            .isPresent()));
  }

  /**
   * Refuses to write where an open source is, or where its pattern would find the file next time.
   */
  public void requireNotASource(Path file) {
    for (SourceSpec spec : Sets.union(opened.keySet(), readEarlier)) {
      SourceSpec database =
          new SourceSpec(Addresses.withoutTable(spec.location()), spec.base(), ReadOptions.NONE);
      if (Locations.covers(spec, file)
          || Locations.covers(database, file)
          || isLinked(spec, file)) {
        throw new AssayException(
            file
                + " is, or would become, part of the source "
                + spec.location()
                + ". Write it somewhere else.");
      }
    }
  }

  /** A file with hard links is written in place, so its other names change too. */
  private boolean isLinked(SourceSpec spec, Path file) {
    TypedSource typed = opened.get(spec);
    return typed != null
        && Files.exists(file)
        && typed.source().files().stream().anyMatch(own -> Locations.isSameFile(own, file));
  }

  /** Keeps the sources of a script's earlier statement from being written over too. */
  public void follow(SourceGuard earlier) {
    readEarlier.addAll(earlier.readEarlier);
    readEarlier.addAll(earlier.opened.keySet());
  }
}
