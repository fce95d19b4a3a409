package dev.assay.query;

import dev.assay.connector.StoredDefinitions;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.ColumnDefinition;
import dev.assay.sql.tree.Ddl;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Turns CREATE EXTERNAL TABLE into sources with reading options. */
final class ExternalTable {
  static final String URIS = "uris";

  /** BigQuery's names for options of text, and Assay's. */
  private static final Map<String, String> READING =
      Map.of(
          "field_delimiter", "delimiter",
          "quote", "quote",
          "encoding", "encoding",
          "null_marker", "missing",
          "time_zone", "timezone");

  private final Job job;
  private final Ddl.CreateExternalTable create;
  private final List<ColumnDefinition> columns;
  private final DdlOptions options;

  ExternalTable(Job job, Ddl.CreateExternalTable create, DdlOptions options) {
    this.job = job;
    this.create = create;
    this.options = options;
    columns = create.columns();
  }

  Json definition() {
    List<String> uris = options.texts(URIS);
    if (uris.isEmpty()) {
      throw wrong("An external table needs OPTIONS(uris = ['path/*.csv']).");
    }
    String format = options.text("format").orElse("CSV").toUpperCase(Locale.ROOT);
    if (!format.matches("CSV|PARQUET|(NEWLINE_DELIMITED_)?JSON")) {
      throw wrong("The format " + format + " is not supported. Use CSV, JSON or PARQUET.");
    }
    ReadOptions reading = reading();
    Json sources = Json.array();
    for (String uri : uris) {
      SourceSpec spec = new SourceSpec(location(uri), job.folder().directory(), reading);
      sources.add(
          new StoredDefinitions(job.folder()).sourceDefinition(typed(spec, format.equals("CSV"))));
    }
    return Json.object()
        .put("sources", sources)
        .put("columns", columns.stream().map(ColumnDefinition::name).toList())
        .put("created", job.now().toString());
  }

  /** In a URI, as in Cloud Storage, a star also matches across folders. */
  static String location(String uri) {
    return uri.replaceFirst("^file://", "").replaceFirst("(^|/)\\*(?!\\*)([^/*]*)$", "$1**/*$2");
  }

  private ReadOptions reading() {
    ReadOptions reading = ReadOptions.NONE;
    for (Map.Entry<String, String> name : READING.entrySet()) {
      Optional<String> value = options.text(name.getKey());
      reading = value.isEmpty() ? reading : reading.with(Map.of(name.getValue(), value.get()));
    }
    if (options.has("null_markers")) {
      reading = reading.with(Map.of("missing", options.texts("null_markers")));
    }
    Optional<Long> skipped = options.take("skip_leading_rows", Type.INT64, Long.class);
    if (skipped.isPresent()) {
      reading =
          reading.with(Map.of("header", skipped.get() > 0, "skip", Math.max(0, skipped.get() - 1)));
    }
    // Assay always does what these allow.
    options.ignore("allow_quoted_newlines", "allow_jagged_rows", "compression");
    options.refuseOthers();
    return reading;
  }

  private SourceSpec typed(SourceSpec given, boolean delimited) {
    Schema guessed = schemaOf(given);
    // As in BigQuery, every line is a row, unless the first holds the declared names.
    boolean headerless =
        delimited
            && given.options().header().isEmpty()
            && !columns.isEmpty()
            && columns.stream().noneMatch(column -> guessed.find(column.name()).isPresent());
    SourceSpec spec =
        headerless ? given.withOptions(given.options().with(Map.of("header", false))) : given;
    return spec.withOptions(spec.options().with(Map.of("types", types(schemaOf(spec)))));
  }

  private Schema schemaOf(SourceSpec spec) {
    return job.catalog().open(spec).source().table().schema();
  }

  /** The declared types, under the files' names: matched by name, or else by position. */
  private Map<String, Type> types(Schema files) {
    boolean byName = columns.stream().allMatch(column -> files.find(column.name()).isPresent());
    if (!byName && files.columns().size() != columns.size()) {
      throw wrong(
          "%d columns are declared, and the files have %d: %s."
              .formatted(columns.size(), files.columns().size(), Figures.list(files.names(), 12)));
    }
    Map<String, Type> types = new LinkedHashMap<>();
    for (ColumnDefinition column : columns) {
      if (column.type().isOrderable()) {
        types.put(
            byName ? column.name() : files.names().get(columns.indexOf(column)), typeOf(column));
      }
    }
    return types;
  }

  private Type typeOf(ColumnDefinition column) {
    if (column.type().isDecimal() && !column.limits().isEmpty() && !column.required()) {
      return Type.numeric(column.limits().get(0).intValue(), column.scale());
    }
    if (column.isConstrained() || column.defaultValue() != null) {
      throw wrong(
          "NOT NULL, DEFAULT and a length are not supported on an external table. Test "
              + column.name()
              + " in a checks file.");
    }
    return column.type();
  }

  private SqlException wrong(String problem) {
    return new SqlException(create.subject().spot(), problem);
  }
}
