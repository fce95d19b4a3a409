package dev.assay.bigquery;

import com.google.cloud.bigquery.CsvOptions;
import com.google.cloud.bigquery.ExternalTableDefinition;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.StandardSQLTypeName;
import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.source.Locations;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Files in Cloud Storage, as external tables that exist only within each job that reads them. */
final class CloudFiles {
  private final Map<String, ExternalTableDefinition> definitions = new ConcurrentHashMap<>();

  /** A free dry run gives the names. Delimited cells stay text, for Assay to type on all rows. */
  Table open(String location, BigQueryJobs jobs, Engine engine) {
    String ending =
        location.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "").replaceFirst(".*\\.", "");
    boolean text = Locations.isRemoteText(location);
    FormatOptions format =
        text
            ? csv(ending, 1)
            : switch (ending) {
              case "parquet" -> FormatOptions.parquet();
              case "json", "jsonl", "ndjson" -> FormatOptions.json();
              default ->
                  throw new AssayException(
                      "The format of "
                          + location
                          + " is not clear. End it in .csv, .tsv, .jsonl or .parquet, as in gs://bucket/folder/*.csv.");
            };
    ExternalTableDefinition.Builder files =
        ExternalTableDefinition.newBuilder(location, format)
            .setCompression(location.endsWith(".gz") ? "GZIP" : null);
    String name = "assay_files_" + definitions.size() + "_";
    definitions.put(name, files.setAutodetect(!ending.equals("parquet")).build());
    List<Field> fields =
        jobs.dryRun(job("SELECT * FROM " + name, Set.of(name)).build()).getSchema().getFields();
    if (!text) {
      return Table.stored(location, BigQueryValues.schema(fields), name, Dialect.BIGQUERY);
    }
    List<String> held = fields.stream().map(Field::getName).toList();
    files
        .setAutodetect(false)
        .setSchema(
            com.google.cloud.bigquery.Schema.of(
                held.stream().map(each -> Field.of(each, StandardSQLTypeName.STRING)).toList()));
    definitions.put(name, files.build());
    Table rows = Table.stored(location, texts(held), name, Dialect.BIGQUERY);
    if (!IntStream.range(0, held.size()).allMatch(i -> held.get(i).equals("string_field_" + i))) {
      return rows;
    }
    String whole = "assay_lines_" + definitions.size() + "_";
    definitions.put(whole, files.setFormatOptions(csv(ending, 0)).build());
    List<String> names =
        header(Table.stored(location, rows.schema(), whole, Dialect.BIGQUERY), rows, engine);
    return new Table(location, texts(names), rows.storage());
  }

  /**
   * BigQuery makes up names where all columns are text. A query has no first line, but the header
   * is the line that is there once more when none is skipped.
   */
  private static List<String> header(Table lines, Table rows, Engine engine) {
    List<Expr> cells = Sql.columns(rows.schema().names());
    Rows found =
        engine.query(
            Sql.query(
                "SELECT {0} FROM (SELECT *, 1 AS $sign FROM {1} UNION ALL SELECT *, -1 FROM {2}) GROUP BY {0} HAVING SUM($sign) > 0 LIMIT 2",
                cells, lines, rows));
    List<String> names =
        found.stream().limit(1).flatMap(row -> row.values().stream()).map(Values::text).toList();
    if (found.size() != 1
        || names.contains("")
        || names.stream().map(Schema::key).distinct().count() < names.size()) {
      throw new AssayException(
          "The files of "
              + rows.name()
              + " need one header, with a name of its own for each column. Load them into a table.");
    }
    return names;
  }

  private static Schema texts(List<String> names) {
    return new Schema(names.stream().map(name -> new Column(name, Type.STRING)).toList());
  }

  private static CsvOptions csv(String ending, int skipped) {
    return CsvOptions.newBuilder()
        .setSkipLeadingRows(skipped)
        .setAllowQuotedNewLines(true)
        .setFieldDelimiter(ending.equals("tsv") ? "\t" : ",")
        .build();
  }

  boolean has(String relation) {
    return definitions.containsKey(relation);
  }

  /** A job for this SQL, with the external tables among the relations that it scans. */
  QueryJobConfiguration.Builder job(String sql, Set<String> scanned) {
    QueryJobConfiguration.Builder job = QueryJobConfiguration.newBuilder(sql);
    definitions.forEach(
        (name, files) -> {
          if (scanned.contains(name)) {
            job.addTableDefinition(name, files);
          }
        });
    return job;
  }
}
