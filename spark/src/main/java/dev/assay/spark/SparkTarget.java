package dev.assay.spark;

import dev.assay.connector.Change;
import dev.assay.connector.PendingCommit;
import dev.assay.connector.ScannedTable;
import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.connector.ViewTarget;
import dev.assay.connector.WriteLock;
import dev.assay.engine.Engine;
import dev.assay.report.Json;
import dev.assay.sql.tree.Query;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A Spark table or view, open for writing. Runs on this machine take turns. */
final class SparkTarget implements TableTarget, ViewTarget {
  private final SparkEngine engine;
  private final String location;
  private final WriteLock lock;

  SparkTarget(SparkEngine engine, String location, Consumer<String> notices) {
    this.engine = engine;
    this.location = location;
    lock = WriteLock.onName(Path.of(System.getProperty("java.io.tmpdir")), location, notices);
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public boolean keepsDefinition() {
    return false;
  }

  @Override
  public Optional<StoredTable> describe() {
    return engine.find(location).map(table -> new ScannedTable(engine, table));
  }

  @Override
  public PendingCommit write(Change change) {
    Query rows =
        change instanceof Change.Edit edit ? edit.result().get() : ((Change.Replace) change).rows();
    return PendingCommit.of(() -> engine.publish(location, rows, false));
  }

  @Override
  public PendingCommit writeView(Supplier<Query> query, Supplier<Json> definition) {
    Query view = query.get();
    return PendingCommit.of(() -> engine.publish(location, view, true));
  }

  @Override
  public void close() {
    lock.close();
  }
}
