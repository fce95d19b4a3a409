package dev.assay.spark;

import static dev.assay.spark.SparkSources.quoted;

import dev.assay.connector.Change;
import dev.assay.connector.PendingCommit;
import dev.assay.connector.ScannedTable;
import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.connector.ViewTarget;
import dev.assay.connector.WriteLock;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.report.CellException;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.types.StructField;

/** A Spark table or view, open for writing. Runs on this machine take turns. */
final class SparkTarget implements TableTarget, ViewTarget {
  private final SparkEngine engine;
  private final SparkTable table;
  private final SparkSession callers;
  private final WriteLock lock;

  SparkTarget(
      SparkEngine engine, SparkTable table, SparkSession callers, Consumer<String> notices) {
    this.engine = engine;
    this.table = table;
    this.callers = callers;
    lock = WriteLock.onName(Path.of(System.getProperty("java.io.tmpdir")), table.name(), notices);
  }

  @Override
  public Engine engine() {
    return engine;
  }

  @Override
  public boolean keepsDefinition() {
    return true;
  }

  @Override
  public Optional<StoredTable> describe() {
    engine.run(this::refresh);
    return engine.find(table.name()).map(rows -> new ScannedTable(engine, rows));
  }

  @Override
  public PendingCommit write(Change change) {
    Dataset<Row> rows = engine.stored(rowsOf(change));
    if (!engine.run(table::exists)) {
      return committing(() -> table.create(rows));
    }
    Dataset<Row> own = engine.run(() -> inOwnTypes(rows));
    return committing(
        () -> {
          table.extend(own.schema());
          if (!(change instanceof Change.Edit edit)) {
            table.overwrite(own);
          } else if (edit.updated() > 0) {
            table.merge(own, edit.key());
          } else {
            table.append(own);
          }
        });
  }

  @Override
  public PendingCommit writeView(Supplier<Query> query, Supplier<Json> definition) {
    String statement = engine.viewStatement(quoted(table.name()), query.get());
    return committing(() -> table.execute(statement));
  }

  @Override
  public void close() {
    lock.close();
  }

  private static Query rowsOf(Change change) {
    return change instanceof Change.Edit edit ? edit.rows() : ((Change.Replace) change).rows();
  }

  private PendingCommit committing(Runnable write) {
    return PendingCommit.of(
        () -> {
          try {
            engine.run(
                () -> {
                  write.run();
                  return refresh();
                });
          } catch (EngineException e) {
            throw new CellException(
                null, Text.format("Writing {}: {}", table.name(), Text.raw(e.problem())), e);
          }
        });
  }

  /** Each session keeps what it knows of a table's files. */
  private boolean refresh() {
    boolean exists = table.exists();
    if (exists) {
      table.execute("REFRESH TABLE " + quoted(table.name()));
      callers.catalog().refreshTable(quoted(table.name()));
    }
    return exists;
  }

  /** The table may hold a column in a narrower type than GoogleSQL has, such as INT or FLOAT. */
  private Dataset<Row> inOwnTypes(Dataset<Row> rows) {
    Map<String, StructField> own = new HashMap<>();
    Stream.of(table.columns().fields()).forEach(field -> own.put(Schema.key(field.name()), field));
    List<String> folders = table.folderColumns();
    List<String> items = new ArrayList<>();
    for (StructField offered : rows.schema().fields()) {
      StructField stored = own.getOrDefault(Schema.key(offered.name()), offered);
      String value = Dialect.SPARK.identifier(offered.name());
      String type = stored.dataType().sql();
      String kept =
          Cast.canAnsiCast(offered.dataType(), stored.dataType())
              ? "TRY_CAST(" + value + " AS " + type + ")"
              : "CAST(NULL AS " + type + ")";
      if (!type.equals(offered.dataType().sql())) {
        String lost =
            Cast.canAnsiCast(offered.dataType(), stored.dataType())
                ? "NOT (CAST(" + kept + " AS " + offered.dataType().sql() + ") <=> " + value + ")"
                : value + " IS NOT NULL";
        requireNone(rows, offered.name(), lost, "is stored as " + type);
      } else if (type.equals("STRING") && folders.contains(stored.name())) {
        requireNone(rows, offered.name(), value + " = ''", "names the table's folders");
      }
      items.add(kept + " AS " + value);
    }
    return rows.selectExpr(items.toArray(String[]::new));
  }

  private void requireNone(Dataset<Row> rows, String column, String condition, String cause) {
    List<Row> lost =
        rows.where(condition)
            .selectExpr("CAST(" + Dialect.SPARK.identifier(column) + " AS STRING)")
            .takeAsList(1);
    if (!lost.isEmpty()) {
      throw new CellException(
          Text.format(
              "The result no longer fits {}: {} {} there, and cannot hold {}. Change it in a step.",
              table.name(),
              column,
              cause,
              Text.quoted(column, lost.get(0).getString(0))));
    }
  }
}
