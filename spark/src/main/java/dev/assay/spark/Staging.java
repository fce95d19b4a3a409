package dev.assay.spark;

import dev.assay.error.AssayException;
import java.io.IOException;
import java.net.URI;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.SparkSession;

/**
 * A private folder that every worker can reach. Scratch tables are files in it, so that they
 * outlive a worker.
 */
final class Staging implements AutoCloseable {
  static final String SETTING = "spark.assay.staging";
  private final FileSystem files;
  private final Path folder;

  /** In local mode it lies in the scratch folder, which the run after a killed one removes. */
  Staging(SparkSession spark, java.nio.file.Path scratch) {
    Path parent =
        new Path(
            spark
                .conf()
                .get(
                    SETTING,
                    spark.sparkContext().isLocal() ? scratch.toAbsolutePath().toString() : "/tmp"));
    try {
      files = parent.getFileSystem(spark.sparkContext().hadoopConfiguration());
      folder = files.makeQualified(new Path(parent, "assay-" + UUID.randomUUID()));
      if (!files.mkdirs(folder, new FsPermission("700"))) {
        throw new IOException("it cannot be made");
      }
    } catch (IOException e) {
      throw failure(parent, e);
    }
  }

  /** Whether the folder is on a disk that some workers might not share. */
  boolean isOnOwnDisk() {
    return "file".equals(folder.toUri().getScheme());
  }

  AssayException notShared() {
    return failure(
        folder.getParent(), new IOException("rows that the workers wrote there cannot be seen"));
  }

  String path(String name) {
    return new Path(folder, name).toString();
  }

  void copy(URI file, String name) {
    try {
      files.copyFromLocalFile(true, new Path(file), new Path(folder, name));
    } catch (IOException e) {
      throw failure(folder, e);
    }
  }

  void remove(String name) {
    delete(new Path(folder, name));
  }

  @Override
  public void close() {
    delete(folder);
  }

  private void delete(Path path) {
    try {
      files.delete(path, true);
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private static AssayException failure(Path path, IOException cause) {
    return new AssayException(
        "Cannot use the scratch folder "
            + path
            + ": "
            + cause.getMessage()
            + ". Set "
            + SETTING
            + " to a folder that the driver and every worker can write.",
        cause);
  }
}
