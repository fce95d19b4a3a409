package dev.assay.bigquery;

import com.google.cloud.bigquery.CsvOptions;
import com.google.cloud.bigquery.ExternalTableDefinition;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.StandardSQLTypeName;
import dev.assay.error.AssayException;
import dev.assay.source.Locations;
import dev.assay.sql.Dialect;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Files in Cloud Storage, as external tables that exist only within each job that reads them. */
final class CloudFiles {
  private final Map<String, ExternalTableDefinition> definitions = new ConcurrentHashMap<>();

  /** A free dry run gives the names. Delimited cells stay text, for Assay to type on all rows. */
  Table open(String location, Jobs jobs) {
    String ending =
        location.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "").replaceFirst(".*\\.", "");
    boolean text = Locations.isRemoteText(location);
    FormatOptions format =
        text
            ? CsvOptions.newBuilder()
                .setSkipLeadingRows(1)
                .setAllowQuotedNewLines(true)
                .setFieldDelimiter(ending.equals("tsv") ? "\t" : ",")
                .build()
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
    List<Field> fields = jobs.dryRun(job("SELECT * FROM " + name).build()).getSchema().getFields();
    if (text) {
      fields =
          fields.stream()
              .map(field -> Field.of(field.getName(), StandardSQLTypeName.STRING))
              .toList();
      definitions.put(
          name,
          files
              .setAutodetect(false)
              .setSchema(com.google.cloud.bigquery.Schema.of(fields))
              .build());
    }
    return Table.stored(
        /* name= */ location,
        BigQueryValues.schema(fields),
        /* relation= */ name,
        Dialect.BIGQUERY);
  }

  /** A job for this SQL, with the external tables that it reads. */
  QueryJobConfiguration.Builder job(String sql) {
    QueryJobConfiguration.Builder job = QueryJobConfiguration.newBuilder(sql);
    definitions.forEach(
        (name, files) -> {
          if (sql.contains(name)) {
            job.addTableDefinition(name, files);
          }
        });
    return job;
  }
}
