package dev.assay.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.TableResult;
import com.google.cloud.bigquery.TimePartitioning;
import dev.assay.engine.EngineException;
import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A table or view of BigQuery, as its metadata described it. */
final class FoundTable {
  private static final String INGESTION_TIME = "_PARTITIONTIME";

  private final BigQueryJobs jobs;
  private final com.google.cloud.bigquery.Table metadata;
  private final Optional<StandardTableDefinition> stored;

  FoundTable(BigQueryJobs jobs, com.google.cloud.bigquery.Table metadata) {
    this.jobs = jobs;
    this.metadata = metadata;
    stored =
        metadata.getDefinition() instanceof StandardTableDefinition definition
            ? Optional.of(definition)
            : Optional.empty();
  }

  /** Whether it holds rows of its own, as a view or an external table does not. */
  boolean isStored() {
    return stored.isPresent();
  }

  @Nullable String location() {
    return stored.map(StandardTableDefinition::getLocation).orElse(null);
  }

  long modified() {
    return requireNonNullElse(metadata.getLastModifiedTime(), 0L);
  }

  /** Empty if BigQuery does not tell. */
  Optional<Long> bytes() {
    return Optional.ofNullable(metadata.getNumBytes());
  }

  /** Empty if only a query can tell, as while rows are being streamed in. */
  Optional<Long> rows() {
    return stored
        .filter(own -> own.getStreamingBuffer() == null)
        .map(StandardTableDefinition::getNumRows);
  }

  List<Field> fields() {
    com.google.cloud.bigquery.Schema schema = metadata.getDefinition().getSchema();
    return schema == null ? List.of() : schema.getFields();
  }

  /** For queries, with the pseudocolumns of an ingestion-time table as hidden ones. */
  Table table(String name) {
    List<Column> columns = new ArrayList<>(BigQueryValues.schema(fields()).all());
    List<String> held = new ArrayList<>();
    fields().forEach(field -> held.add(BigQueryValues.held(field, BigQueryValues.type(field))));
    Optional<String> filter = everyPartition("");
    StringBuilder items = new StringBuilder("*");
    for (Column pseudo : pseudocolumns()) {
      columns.add(pseudo);
      String passed = "assay" + pseudo.name();
      items.append(", ").append(pseudo.name()).append(" AS ").append(passed);
      held.add(filter.isEmpty() ? pseudo.name() : passed);
    }
    String relation =
        filter
            .map(all -> "(SELECT " + items + " FROM " + quoted() + " WHERE " + all + ")")
            .orElse(quoted());
    return new Table(name, new Schema(columns), new Table.Stored(relation, held));
  }

  /**
   * Where the table requires a partition filter, one that every row passes. A query's own filter
   * still prunes, and the budget stands against reading too much.
   */
  Optional<String> everyPartition(String qualifier) {
    boolean required =
        Boolean.TRUE.equals(metadata.getRequirePartitionFilter())
            || timePartitioning().map(TimePartitioning::getRequirePartitionFilter).orElse(false);
    return timePartitioning()
        .map(
            time ->
                time.getField() == null
                    ? INGESTION_TIME
                    : Dialect.BIGQUERY.identifier(time.getField()))
        .or(
            () ->
                stored
                    .map(StandardTableDefinition::getRangePartitioning)
                    .map(range -> Dialect.BIGQUERY.identifier(range.getField())))
        .filter(column -> required)
        .map(column -> "(%1$s%2$s IS NULL OR %1$s%2$s IS NOT NULL)".formatted(qualifier, column));
  }

  /** A free dry run tells, since row-level security does not show in the metadata. */
  boolean canBeSampled() {
    String sql = "SELECT 1 FROM " + quoted() + " TABLESAMPLE SYSTEM (1 PERCENT)";
    return everyPartition("").isEmpty() && isAccepted(sql);
  }

  private boolean isAccepted(String sql) {
    return unlessRefused(() -> jobs.dryRun(QueryJobConfiguration.of(sql))).isPresent();
  }

  /** Listing rows is free. Where it is refused, none are given, as a query would bill for all. */
  Optional<Rows> firstRows(int most) {
    Schema schema = BigQueryValues.schema(fields());
    Optional<TableResult> page =
        unlessRefused(
            () ->
                jobs.ask(
                    () ->
                        jobs.client.listTableData(
                            metadata.getTableId(), BigQuery.TableDataListOption.pageSize(most))));
    if (page.isEmpty()) {
      return Optional.of(new Rows(schema, List.of()));
    }
    List<Row> rows =
        StreamSupport.stream(page.get().getValues().spliterator(), false)
            .limit(most)
            .map(BigQueryValues.reader(schema))
            .toList();
    return rows.isEmpty() ? Optional.empty() : Optional.of(new Rows(schema, rows));
  }

  private String quoted() {
    return TableNames.quoted(metadata.getTableId());
  }

  private Optional<TimePartitioning> timePartitioning() {
    return stored.map(StandardTableDefinition::getTimePartitioning);
  }

  private List<Column> pseudocolumns() {
    Column time = new Column(INGESTION_TIME, Type.TIMESTAMP, true);
    return timePartitioning()
        .filter(own -> own.getField() == null)
        .map(
            own ->
                own.getType() == TimePartitioning.Type.DAY
                    ? List.of(time, new Column("_PARTITIONDATE", Type.DATE, true))
                    : List.of(time))
        .orElse(List.of());
  }

  static <T> Optional<T> unlessRefused(Supplier<T> request) {
    try {
      return Optional.ofNullable(request.get());
    } catch (EngineException e) {
      if (e.isCancelled()) {
        throw e;
      }
      return Optional.empty();
    }
  }
}
