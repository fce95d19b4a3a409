package dev.assay.spark;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.sql.Compiled;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.StructField;

/**
 * Sources as global temporary views, the only kind that both the caller's session and Assay's see.
 */
final class SourceViews implements AutoCloseable {
  private final SparkSession spark;
  private final String database;
  private final Set<String> names = ConcurrentHashMap.newKeySet();

  private final Set<String> columnar = ConcurrentHashMap.newKeySet();

  /** For each view of a catalog table, the SQL that reads the same rows from the catalog. */
  private final Map<String, String> lasting = new ConcurrentHashMap<>();

  SourceViews(SparkSession spark) {
    this.spark = spark;
    database = spark.sparkContext().getConf().get("spark.sql.globalTempDatabase", "global_temp");
  }

  /** The rows at a location as a table, through a view of this name. */
  Table add(String name, String location, Dataset<?> rows) {
    List<StructField> fields = List.of(rows.schema().fields());
    List<String> held = IntStream.range(0, fields.size()).mapToObj(i -> "c" + i).toList();
    String[] items =
        IntStream.range(0, fields.size())
            .mapToObj(i -> SparkValues.held(fields.get(i)) + " AS " + held.get(i))
            .toArray(String[]::new);
    rows.selectExpr(items).createOrReplaceGlobalTempView(name);
    names.add(name);
    String relation = database + "." + name;
    if (readsColumnarFiles(rows.queryExecution().analyzed())) {
      columnar.add(relation);
    }
    if (SparkSources.isTableName(location)) {
      lasting.put(
          relation,
          "(SELECT " + String.join(", ", items) + " FROM " + SparkSources.quoted(location) + ")");
    }
    List<Column> columns =
        fields.stream()
            .map(field -> new Column(field.name(), SparkValues.type(field.dataType())))
            .toList();
    return new Table(location, new Schema(columns), new Table.Stored(relation, held));
  }

  /** Whether a table is just Parquet or ORC files, which were listed when it was found. */
  boolean isColumnar(Table table) {
    return table.storage() instanceof Table.Stored stored && columnar.contains(stored.relation());
  }

  /** A partitioned table of the catalog is listed again by each query, and may have changed. */
  private static boolean readsColumnarFiles(LogicalPlan plan) {
    if (plan instanceof SubqueryAlias alias) {
      return readsColumnarFiles(alias.child());
    }
    return plan instanceof LogicalRelation source
        && source.relation() instanceof HadoopFsRelation files
        && files.location() instanceof InMemoryFileIndex
        && (files.fileFormat() instanceof ParquetFileFormat
            || files.fileFormat() instanceof OrcFileFormat);
  }

  /** The statement that makes a lasting view of a query. */
  String viewStatement(String view, Compiled compiled) {
    String text = compiled.text();
    boolean lasts = !compiled.callsJava();
    for (Table table : compiled.tables()) {
      String relation = ((Table.Stored) table.storage()).relation();
      String inCatalog = lasting.getOrDefault(relation, relation);
      lasts &= !inCatalog.equals(relation);
      text = text.replace(relation, inCatalog);
    }
    if (!lasts) {
      throw new AssayException(
          "A Spark view can read only catalog tables, with functions that Spark has itself. Write a table instead.");
    }
    return "CREATE OR REPLACE VIEW "
        + view
        + " ("
        + compiled.schema().names().stream()
            .map(name -> Dialect.SPARK.identifier(name))
            .collect(joining(", "))
        + ") AS "
        + text;
  }

  @Override
  public void close() {
    if (!spark.sparkContext().isStopped()) {
      names.forEach(spark.catalog()::dropGlobalTempView);
    }
  }
}
