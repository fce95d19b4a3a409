package dev.assay.project;

import dev.assay.connector.TargetSpec;
import dev.assay.connector.WildcardConnector;
import dev.assay.connector.database.DatabaseTable;
import dev.assay.destination.ExportFormat;
import dev.assay.report.Addresses;
import dev.assay.session.Session;
import dev.assay.source.Locations;
import dev.assay.source.SourceSpec;
import dev.assay.workspace.Relations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A table that a project's file reads or writes, however that file spells it.
 *
 * @param name as results show it
 * @param path for files of this machine, the path or pattern with its links followed
 */
record TableRef(
    SourceSpec spec, String name, Optional<Path> path, Optional<DatabaseTable> inDatabase) {
  static TableRef read(SourceSpec spec, Path project, Session session) {
    boolean local =
        !spec.isAddress() && (Locations.namesFiles(spec) || isNamedLikeAFile(spec.location()));
    return of(spec, local, project, session);
  }

  /** A file that may not be there yet, or a table in a SQLite file. No table is named so. */
  private static boolean isNamedLikeAFile(String location) {
    return location.contains("/") || location.contains("#") || ExportFormat.endsLikeData(location);
  }

  static TableRef written(TargetSpec target, Path project, Session session) {
    boolean inSqlite = !target.place().isAddress() && target.location().contains("#");
    return of(target.place(), target.localFile().isPresent() || inSqlite, project, session);
  }

  private static TableRef of(SourceSpec spec, boolean local, Path project, Session session) {
    String shown = session.secrets().mask(spec.location());
    Optional<DatabaseTable> inDatabase = DatabaseTable.of(session, spec);
    if (!local) {
      return new TableRef(spec, shown, Optional.empty(), inDatabase);
    }
    return new TableRef(
        spec,
        shown.startsWith("${") ? shown : Project.nameOf(spec.base().resolve(shown), project),
        Optional.of(Locations.real(spec.base().resolve(spec.location()))),
        inDatabase);
  }

  /** Whether it is a file that is not there. */
  boolean isAbsent() {
    return !spec.location().contains("#") && path.filter(Files::notExists).isPresent();
  }

  /** Whether both are the very same table. */
  boolean isSame(TableRef other) {
    if (inDatabase.isPresent() && other.inDatabase.isPresent()) {
      return inDatabase.get().isSame(other.inDatabase.get());
    }
    return (path.isPresent() || other.path.isPresent())
        ? path.equals(other.path)
        : tableName().equalsIgnoreCase(other.tableName());
  }

  /** Whether reading this reads the other table too, as a folder, a pattern or a short name can. */
  boolean covers(TableRef other) {
    if (inDatabase.isPresent()) {
      return isSame(other);
    }
    if (other.path.isPresent()) {
      Path file = other.path.get();
      // A folder that is yet to be made looks like the name of a table.
      Path own =
          path.orElseGet(() -> spec.base().resolve(tableName()).toAbsolutePath().normalize());
      return file.startsWith(own)
          || (path.isPresent() && isPattern() && Locations.covers(spec, file));
    }
    if (WildcardConnector.matches(tableName(), other.tableName())) {
      return true;
    }
    if (path.isPresent()) {
      return false;
    }
    return tableName().contains("://")
        ? isSame(other) || other.tableName().startsWith(fixedPart())
        : Relations.match(tableName(), List.of(other.tableName())).isPresent();
  }

  /** Whether this covers the other table, or is a database's view of it. */
  boolean dependsOn(TableRef other) {
    return covers(other)
        || inDatabase.flatMap(own -> other.inDatabase.filter(own::reads)).isPresent();
  }

  private boolean isPattern() {
    return spec.location().chars().anyMatch(c -> c == '*' || c == '?' || c == '[' || c == '{');
  }

  /** Of an address, the start that all its objects share. */
  private String fixedPart() {
    String address = tableName();
    return isPattern() ? address.split("[*?]", -1)[0] : address.replaceFirst("/?$", "/");
  }

  private String tableName() {
    return Addresses.tableName(spec.location());
  }
}
