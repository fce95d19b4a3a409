package dev.assay.spark;

import static dev.assay.spark.SparkSources.quoted;
import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Schema;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.SupportsRowLevelOperations;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A table of one of Spark's catalogs, which is written into and so keeps its format, partitioning
 * and location.
 */
final class SparkTable {
  /** Holds all the rows of a table that is being overwritten. */
  private static final String NEXT = "_assay_next";

  /** Where the first release kept a table between two renames. */
  private static final String OLD = "_assay_old";

  private final SparkSession spark;
  private final String name;

  SparkTable(SparkSession spark, String name) {
    this.spark = spark;
    this.name = name;
  }

  String name() {
    return name;
  }

  boolean exists() {
    return spark.catalog().tableExists(quoted(name));
  }

  StructType columns() {
    return spark.table(quoted(name)).schema();
  }

  /** Those by whose values files are put into folders, where an empty text becomes NULL. */
  List<String> folderColumns() {
    try {
      return commitsAtomically()
          ? List.of()
          : spark.catalog().listColumns(quoted(name)).collectAsList().stream()
              .filter(column -> column.isPartition())
              .map(column -> column.name())
              .toList();
    } catch (AnalysisException e) {
      throw SparkErrors.explain(e);
    }
  }

  void execute(String statement) {
    spark.sql(statement);
  }

  /** A kill leaves no table, and nothing in the way of the next try. */
  void create(Dataset<Row> rows) {
    if (!isInSessionCatalog()) {
      withView(rows, view -> "CREATE TABLE " + quoted(name) + " AS SELECT * FROM " + view);
      return;
    }
    String draft = quoted(name + "_assay_draft_" + UUID.randomUUID().toString().replace("-", ""));
    try {
      rows.write().saveAsTable(draft);
      execute(
          "ALTER TABLE "
              + draft
              + " RENAME TO "
              + quoted(name.replaceFirst("^spark_catalog\\.", "")));
    } finally {
      execute("DROP TABLE IF EXISTS " + draft);
    }
  }

  /** Adds those of these columns that the table lacks. */
  void extend(StructType wanted) {
    Set<String> own =
        Stream.of(columns().fieldNames()).map(Schema::key).collect(Collectors.toSet());
    String added =
        Stream.of(wanted.fields())
            .filter(field -> !own.contains(Schema.key(field.name())))
            .map(field -> Dialect.SPARK.identifier(field.name()) + " " + field.dataType().sql())
            .collect(joining(", "));
    if (!added.isEmpty()) {
      execute("ALTER TABLE " + quoted(name) + " ADD COLUMNS (" + added + ")");
    }
  }

  void append(Dataset<Row> rows) {
    insert("INTO", rows);
  }

  /**
   * Spark empties a table of plain files before it writes. So the rows are first stored whole, and
   * a write that is cut off is finished by {@link #recover}.
   */
  void overwrite(Dataset<Row> rows) {
    if (commitsAtomically()) {
      insert("OVERWRITE", rows);
    } else {
      new SparkTable(spark, name + NEXT).create(rows);
      finishOverwrite();
    }
  }

  void merge(Dataset<Row> rows, List<String> key) {
    String sameKey =
        key.stream()
            .map(Dialect.SPARK::identifier)
            .map(each -> "target." + each + " <=> source." + each)
            .collect(joining(" AND "));
    if (commitsAtomically()) {
      withView(
          rows,
          view ->
              "MERGE INTO %s AS target USING %s AS source ON %s WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *"
                  .formatted(quoted(name), view, sameKey));
      return;
    }
    // The rows that stay are copied in Spark's own types.
    Dataset<Row> kept =
        spark
            .table(quoted(name))
            .as("target")
            .join(rows.as("source"), org.apache.spark.sql.functions.expr(sameKey), "left_anti");
    overwrite(kept.unionByName(rows));
  }

  /** Completes what a killed run left half done. */
  void recover() {
    if (!exists()) {
      if (spark.catalog().tableExists(quoted(name + OLD))) {
        execute("ALTER TABLE " + quoted(name + OLD) + " RENAME TO " + quoted(name));
      }
    } else if (spark.catalog().tableExists(quoted(name + NEXT))) {
      finishOverwrite();
    }
  }

  private void finishOverwrite() {
    try {
      insert("OVERWRITE", spark.table(quoted(name + NEXT)));
    } catch (Exception e) {
      throw new AssayException(
          "Overwriting %s failed. All its new rows are in %s, and the next command that names the table tries again. %s"
              .formatted(name, name + NEXT, SparkErrors.explain(e).getMessage()),
          e);
    }
    execute("DROP TABLE " + quoted(name + NEXT));
  }

  private void insert(String how, Dataset<Row> rows) {
    String names =
        Stream.of(rows.schema().fields())
            .map(StructField::name)
            .map(Dialect.SPARK::identifier)
            .collect(joining(", "));
    withView(
        rows,
        view -> "INSERT " + how + " " + quoted(name) + " (" + names + ") SELECT * FROM " + view);
  }

  private void withView(Dataset<Row> rows, UnaryOperator<String> statement) {
    String view = "assay_rows_" + UUID.randomUUID().toString().replace("-", "");
    rows.createOrReplaceTempView(view);
    try {
      execute(statement.apply(view));
    } finally {
      spark.catalog().dropTempView(view);
    }
  }

  /** True of Iceberg, and of any format that can change single rows. */
  private boolean commitsAtomically() {
    return spark.table(quoted(name)).queryExecution().analyzed().collectLeaves().head()
            instanceof DataSourceV2Relation relation
        && relation.table() instanceof SupportsRowLevelOperations;
  }

  private boolean isInSessionCatalog() {
    String first = name.substring(0, Math.max(0, name.indexOf('.')));
    boolean namesCatalog =
        first.equals("spark_catalog")
            || spark.conf().getOption("spark.sql.catalog." + first).isDefined();
    return (namesCatalog ? first : spark.catalog().currentCatalog()).equals("spark_catalog");
  }
}
