package dev.assay.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.Dataset;
import com.google.cloud.bigquery.DatasetId;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.TableId;
import dev.assay.connector.Change;
import dev.assay.connector.PendingCommit;
import dev.assay.connector.ScannedTable;
import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.connector.ViewTarget;
import dev.assay.connector.WriteLock;
import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.report.CellException;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A BigQuery table or view, open for writing. A table that exists is changed by one DML statement,
 * which is atomic and keeps its policies, partitioning, clustering and descriptions.
 */
final class BigQueryTarget implements TableTarget, ViewTarget {
  private final BigQueryEngine engine;
  private final TableId id;
  private final String location;
  private final WriteLock lock;
  private final AppendLog log;
  private Optional<FoundTable> old = Optional.empty();
  private Optional<Runnable> logEntry = Optional.empty();
  private boolean scanned;

  BigQueryTarget(BigQueryEngine engine, TableId id, String location, Consumer<String> notices) {
    this.engine = engine;
    this.id = id;
    this.location = location;
    log = new AppendLog(engine, id);
    lock = WriteLock.onName(Path.of(System.getProperty("java.io.tmpdir")), location, notices);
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
    old = engine.find(id);
    if (old.isEmpty()) {
      BigQueryJobs jobs = engine.jobs();
      DatasetId dataset = DatasetId.of(id.getProject(), id.getDataset());
      jobs.follow(
          FoundTable.unlessRefused(() -> jobs.ask(() -> jobs.client.getDataset(dataset)))
              .map(Dataset::getLocation)
              .orElse(null));
    } else if (!old.get().isStored()) {
      throw new AssayException(location + " is not a table. Drop it, or choose another name.");
    }
    return old.map(Described::new);
  }

  @Override
  public void noteAppend(Query rows, Set<String> ignored) {
    logEntry = Optional.of(() -> log.add(rows, ignored));
  }

  @Override
  public PendingCommit write(Change change) {
    requireAllowedNames(change.schema());
    return PendingCommit.of(
        () -> {
          if (change instanceof Change.Edit && scanned && logEntry.isEmpty()) {
            requireUnchanged();
          }
          try {
            logEntry.ifPresent(Runnable::run);
            old.ifPresentOrElse(
                table -> change(table, change), () -> create(((Change.Replace) change).rows()));
          } catch (AssayException e) {
            throw new CellException(
                null, Text.format("Writing {}: {}", location, Text.raw(e.problem())), e);
          }
        });
  }

  @Override
  public PendingCommit writeView(Supplier<Query> query, Supplier<Json> definition) {
    Query view = query.get();
    requireAllowedNames(Sql.schemaOf(view));
    String statement =
        "CREATE OR REPLACE VIEW " + TableNames.quoted(id) + " AS\n" + engine.lasting(view);
    return PendingCommit.of(() -> engine.execute(statement));
  }

  @Override
  public void close() {
    lock.close();
  }

  private void create(Query rows) {
    engine.submit(rows, sql -> "CREATE TABLE " + TableNames.quoted(id) + " AS\n" + sql);
  }

  private void change(FoundTable table, Change change) {
    Schema own = BigQueryValues.schema(table.fields());
    List<Column> added =
        change.schema().columns().stream()
            .filter(column -> own.find(column.name()).isEmpty())
            .toList();
    if (!added.isEmpty()) {
      engine.execute(
          added.stream()
              .map(
                  column ->
                      "ADD COLUMN " + name(column) + " " + Dialect.BIGQUERY.typeName(column.type()))
              .collect(joining(", ", "ALTER TABLE " + TableNames.quoted(id) + " ", "")));
    }
    List<Column> columns = change.schema().columns();
    Optional<String> everyPartition = table.everyPartition("target.");
    String names = list(columns, BigQueryTarget::name);
    String insert =
        "\nWHEN NOT MATCHED THEN INSERT ("
            + names
            + ") VALUES ("
            + list(columns, column -> "source." + name(column))
            + ")";
    if (change instanceof Change.Replace all) {
      String delete =
          "\nWHEN NOT MATCHED BY SOURCE"
              + everyPartition.map(" AND "::concat).orElse("")
              + " THEN DELETE";
      merge(all.rows(), "FALSE" + insert + delete);
    } else if (change instanceof Change.Edit edit && edit.updated() > 0) {
      Stream<String> sameKey =
          edit.key().stream().map(key -> same(edit.schema().require(key, null)));
      merge(
          edit.rows(),
          Stream.concat(sameKey, everyPartition.stream()).collect(joining(" AND "))
              + "\nWHEN MATCHED THEN UPDATE SET "
              + list(columns, column -> name(column) + " = source." + name(column))
              + insert);
    } else {
      engine.submit(
          ((Change.Edit) change).inserts(),
          sql -> "INSERT INTO " + TableNames.quoted(id) + " (" + names + ")\n" + sql);
    }
  }

  private void merge(Query source, String conditionAndActions) {
    engine.submit(
        source,
        sql ->
            "MERGE "
                + TableNames.quoted(id)
                + " AS target USING (\n"
                + sql
                + "\n) AS source\nON "
                + conditionAndActions);
  }

  /** NULL equals NULL, and NaN equals NaN. */
  private static String same(Column key) {
    String template =
        !key.type().isOrderable()
            ? "TO_JSON_STRING(target.%1$s) = TO_JSON_STRING(source.%1$s)"
            : key.type().is(Type.Kind.FLOAT64)
                ? "target.%1$s IS NOT DISTINCT FROM source.%1$s"
                : "(target.%1$s = source.%1$s OR (target.%1$s IS NULL AND source.%1$s IS NULL))";
    return template.formatted(name(key));
  }

  private void requireUnchanged() {
    if (!engine.find(id).map(FoundTable::modified).equals(old.map(FoundTable::modified))) {
      throw new AssayException(
          location + " was changed while this run read it, so nothing was written. Run it again.");
    }
  }

  private static void requireAllowedNames(Schema schema) {
    for (String name : schema.names()) {
      if (!Dialect.BIGQUERY.columnName(name).equals(name)) {
        throw new AssayException(
            "BigQuery refuses the column name " + name + ". Add a rename step for it.");
      }
    }
  }

  private static String name(Column column) {
    return Dialect.BIGQUERY.identifier(column.name());
  }

  private static String list(List<Column> columns, Function<Column, String> item) {
    return columns.stream().map(item).collect(joining(", "));
  }

  private final class Described implements StoredTable {
    private final FoundTable table;

    Described(FoundTable table) {
      this.table = table;
    }

    @Override
    public Schema schema() {
      return BigQueryValues.schema(table.fields());
    }

    @Override
    public Table rows() {
      scanned = true;
      return table.table(location);
    }

    @Override
    public long count() {
      return table.rows().orElseGet(() -> new ScannedTable(engine, table.table(location)).count());
    }

    @Override
    public Set<String> defaulted() {
      return table.fields().stream()
          .filter(field -> field.getDefaultValueExpression() != null)
          .map(Field::getName)
          .map(Schema::key)
          .collect(Collectors.toSet());
    }

    /** A table below the least that a query is billed costs nothing more to scan. */
    @Override
    public boolean mayHold(Query rows, Set<String> ignored) {
      return table.bytes().filter(bytes -> bytes <= Budget.billable(1)).isPresent()
          || log.hasAnyOf(rows, ignored);
    }
  }
}
