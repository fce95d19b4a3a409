package dev.assay.source.file;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/**
 * Recognises the folders of Delta, Iceberg and Hudi tables. They keep the files of old versions and
 * of deleted rows, so reading them as loose Parquet counts rows that the table does not have.
 */
public final class LakeTables {
  private static final String DELTA_LOG = "_delta_log";
  private static final String HUDI_LOG = ".hoodie";
  private static final String ICEBERG_VERSION = ".metadata.json";

  private LakeTables() {}

  /** Stops if one of these files is Parquet within such a table. */
  public static void refuse(String location, Collection<Path> files) throws IOException {
    Set<Path> seen = new HashSet<>();
    for (Path file : files) {
      Path folder =
          InputFile.ending(file.toString()).equals("parquet")
              ? file.toAbsolutePath().getParent()
              : null;
      for (; folder != null && seen.add(folder); folder = folder.getParent()) {
        if (Files.isDirectory(folder.resolve(DELTA_LOG))) {
          throw refusal(location, "a Delta table");
        }
        if (Files.isDirectory(folder.resolve(HUDI_LOG))) {
          throw refusal(location, "a Hudi table");
        }
        if (holdsIcebergVersions(folder.resolve("metadata"))) {
          throw refusal(location, "an Iceberg table");
        }
      }
    }
  }

  /** Stops if this path within an archive or a bucket is part of a log. */
  public static void refuseEntry(String archive, String entry) {
    String path = "/" + entry;
    if (path.contains("/" + DELTA_LOG + "/")) {
      throw refusal(archive, "a Delta table");
    }
    if (path.contains("/metadata/") && path.endsWith(ICEBERG_VERSION)) {
      throw refusal(archive, "an Iceberg table");
    }
  }

  private static boolean holdsIcebergVersions(Path folder) throws IOException {
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return false;
    }
    try (DirectoryStream<Path> versions =
        Files.newDirectoryStream(folder, "*" + ICEBERG_VERSION + "*")) {
      return versions.iterator().hasNext();
    }
  }

  private static AssayException refusal(String location, String table) {
    return new AssayException(
        location
            + " holds files of "
            + table
            + ", and only the table's log says which of their rows are current. Read it by its name"
            + " in Spark's catalog, with --engine spark.");
  }
}
