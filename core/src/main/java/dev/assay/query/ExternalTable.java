package dev.assay.query;

import static java.util.Objects.requireNonNullElse;

import dev.assay.connector.StoredDefinitions;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Statement;
import dev.assay.sql.type.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns CREATE EXTERNAL TABLE into sources with reading options. */
final class ExternalTable {
  private ExternalTable() {}

  static Json define(Job job, Statement.Create create, Map<String, Object> options) {
    if (!(options.remove("uris") instanceof List<?> uris) || uris.isEmpty()) {
      throw new SqlException(
          create.spot(), "An external table needs OPTIONS(uris = ['path/*.csv']).");
    }
    String format =
        String.valueOf(requireNonNullElse(options.remove("format"), "CSV"))
            .toUpperCase(Locale.ROOT);
    if (!format.matches("CSV|PARQUET|(NEWLINE_DELIMITED_)?JSON")) {
      throw new SqlException(
          create.spot(), "The format " + format + " is not supported. Use CSV, JSON or PARQUET.");
    }
    Map<String, Object> reading = new HashMap<>();
    Map.of(
            "field_delimiter",
            "delimiter",
            "quote",
            "quote",
            "encoding",
            "encoding",
            "null_marker",
            "missing",
            "null_markers",
            "missing",
            "time_zone",
            "timezone")
        .forEach(
            (theirs, ours) ->
                Optional.ofNullable(options.remove(theirs))
                    .ifPresent(value -> reading.put(ours, value)));
    if (options.remove("skip_leading_rows") instanceof Long skipped) {
      reading.putAll(Map.of("header", skipped > 0, "skip", Math.max(0, skipped - 1)));
    }
    boolean headerUnstated =
        format.equals("CSV") && !reading.containsKey("header") && !create.columns().isEmpty();
    // Assay always does what these allow.
    options
        .keySet()
        .removeAll(List.of("allow_quoted_newlines", "allow_jagged_rows", "compression"));
    Definitions.requireUsed(create, options);
    job.folder().requireWorkspace();
    Json sources = Json.array();
    for (Object uri : uris) {
      // In a URI, as in Cloud Storage, a star also matches across folders.
      SourceSpec spec =
          new SourceSpec(
              String.valueOf(uri)
                  .replaceFirst("^file://", "")
                  .replaceFirst("(^|/)\\*(?!\\*)([^/*]*)$", "$1**/*$2"),
              job.folder().directory(),
              ReadOptions.of(reading));
      Schema guessed = job.catalog().open(spec).source().table().schema();
      // As in BigQuery, every line is a row, unless the first holds the declared names.
      if (headerUnstated
          && create.columns().stream()
              .noneMatch(column -> guessed.find(column.name()).isPresent())) {
        spec = spec.withOptions(spec.options().with(Map.of("header", false)));
      }
      sources.add(
          new StoredDefinitions(job.folder())
              .sourceDefinition(
                  spec.withOptions(
                      spec.options()
                          .with(
                              Map.of(
                                  "types",
                                  types(
                                      create,
                                      job.catalog().open(spec).source().table().schema()))))));
    }
    return Json.object()
        .put("sources", sources)
        .put("columns", create.columns().stream().map(Column::name).toList());
  }

  /**
   * The declared types, under the names that the files have: matched by name, or else by position.
   */
  private static Map<String, Type> types(Statement.Create create, Schema files) {
    boolean byName =
        create.columns().stream().allMatch(column -> files.find(column.name()).isPresent());
    if (!byName && files.columns().size() != create.columns().size()) {
      throw new SqlException(
          create.spot(),
          create.columns().size()
              + " columns are declared, and the files have "
              + files.columns().size()
              + ": "
              + Figures.list(files.names(), 12)
              + ".");
    }
    Map<String, Type> types = new LinkedHashMap<>();
    for (Column column : create.columns()) {
      if (column.type().isOrderable()) {
        types.put(
            byName ? column.name() : files.names().get(create.columns().indexOf(column)),
            column.type());
      }
    }
    return types;
  }
}
