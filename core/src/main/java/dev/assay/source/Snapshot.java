package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.source.file.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A source's files as they were when it was opened. Nothing is copied for this: a job checks that
 * the files still are so, and starts again if they are not.
 */
final class Snapshot {
  static final Snapshot NONE = new Snapshot(List.of(), List.of());

  private final List<Locations.Stamp> all;

  /** The files that scans still read. A change to another no longer matters. */
  private final List<Locations.Stamp> watched;

  private Snapshot(List<Locations.Stamp> all, List<Locations.Stamp> watched) {
    this.all = all;
    this.watched = watched;
  }

  static Snapshot of(Collection<Path> files) throws IOException {
    List<Locations.Stamp> stamps = new ArrayList<>();
    for (Path file : files) {
      stamps.add(Locations.Stamp.of(file));
    }
    return new Snapshot(stamps, stamps);
  }

  /** Checks the files that have been copied by now, and goes on watching those that scans read. */
  Snapshot ofScans(List<InputFile> scanned) {
    Set<Path> inPlace = scanned.stream().map(InputFile::path).collect(Collectors.toSet());
    Map<Boolean, List<Locations.Stamp>> stamps =
        watched.stream()
            .collect(Collectors.partitioningBy(stamp -> inPlace.contains(stamp.file())));
    new Snapshot(all, requireNonNull(stamps.get(false))).requireUnchanged();
    return new Snapshot(all, requireNonNull(stamps.get(true)));
  }

  void requireUnchanged() {
    for (Locations.Stamp stamp : watched) {
      if (!stamp.holds()) {
        throw new SourceChangedException(stamp.file());
      }
    }
  }

  List<Path> originals() {
    return all.stream().map(Locations.Stamp::file).toList();
  }

  boolean isReadInPlace() {
    return !all.isEmpty() && watched.size() == all.size();
  }
}
