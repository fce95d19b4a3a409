package dev.assay.connector;

import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.source.Sources;
import dev.assay.source.file.FileChoice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** This machine's files, folders and globs, and standard input. */
public final class FileConnector implements Connector {
  private final Session session;
  private final Sources files;

  public FileConnector(Session session) {
    this.session = session;
    files = new Sources(session.locations(), session.scratch(), session.engines()::embedded);
  }

  @Override
  public boolean serves(SourceSpec spec) {
    return Locations.namesFiles(spec);
  }

  @Override
  public Optional<Source> open(SourceSpec spec) {
    return Optional.of(ShippedSource.ifNeeded(openHere(spec), session));
  }

  /** Working copies of a location's files, by the names that they go by. */
  public Source openCopies(SourceSpec spec, Map<String, Path> copies, FileChoice choice) {
    return ShippedSource.ifNeeded(files.openCopies(spec, copies, choice), session);
  }

  /** The files as the embedded engine scans them, whichever engine runs the job. */
  public Source openHere(SourceSpec spec) {
    session.engines().startEmbedded();
    return files.open(spec);
  }

  @Override
  public Optional<Target> target(TargetSpec spec) {
    return spec.localFile()
        .map(file -> new LocalFile(session.folder().allow(file), spec.location(), session::notice));
  }

  @Override
  public Optional<String> version(SourceSpec spec) {
    List<Locations.Stamp> stamps = session.locations().stamp(spec);
    return stamps.isEmpty() ? Optional.empty() : Optional.of(stamps.toString());
  }
}
