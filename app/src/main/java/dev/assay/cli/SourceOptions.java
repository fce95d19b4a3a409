package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for reading a source. Whatever is left out is worked out from the data. */
final class SourceOptions {
  private final Map<String, Object> values = new LinkedHashMap<>();

  @Option(
      names = "--delimiter",
      order = 50,
      paramLabel = "CHAR",
      description = "The mark between cells, or tab.")
  void delimiter(String value) {
    values.put("delimiter", value);
  }

  @Option(names = "--quote", order = 51, paramLabel = "CHAR", description = "The quote, or none.")
  void quote(String value) {
    values.put("quote", value);
  }

  @Option(
      names = "--header",
      order = 52,
      arity = "0..1",
      fallbackValue = "true",
      paramLabel = "BOOL",
      description = "Whether the first row holds names.")
  void header(String value) {
    values.put("header", value);
  }

  @Option(
      names = "--skip",
      order = 53,
      paramLabel = "LINES",
      description = "The lines above the header.")
  void skip(String value) {
    values.put("skip", value);
  }

  @Option(
      names = "--header-rows",
      order = 53,
      paramLabel = "ROWS",
      description = "The rows that are joined into names.")
  void headerRows(String value) {
    values.put("header-rows", value);
  }

  @Option(
      names = "--table-number",
      order = 55,
      paramLabel = "N",
      description = "Which of the tables in a file or sheet, from 1.")
  void tableNumber(String value) {
    values.put("table-number", value);
  }

  @Option(
      names = "--encoding",
      order = 54,
      paramLabel = "NAME",
      description = "Such as UTF-16 or windows-1252.")
  void encoding(String value) {
    values.put("encoding", value);
  }

  @Option(
      names = "--sheet",
      order = 55,
      paramLabel = "NAME",
      description = "The sheet's name or number.")
  void sheet(String value) {
    values.put("sheet", value);
  }

  @Option(
      names = "--records",
      order = 56,
      paramLabel = "PATH",
      description = "Where the records are in JSON, such as data.items.")
  void records(String value) {
    values.put("records", value);
  }

  @Option(
      names = "--decimal",
      order = 57,
      paramLabel = "MARK",
      description = "The decimal mark: . or ,")
  void decimal(String value) {
    values.put("decimal", value);
  }

  @Option(
      names = "--date-order",
      order = 58,
      paramLabel = "ORDER",
      description = "dmy, mdy or ymd.")
  void dateOrder(String value) {
    values.put("date-order", value);
  }

  @Option(
      names = "--timezone",
      order = 59,
      paramLabel = "ZONE",
      description = "The zone of times written without one.")
  void timezone(String value) {
    values.put("timezone", value);
  }

  @Option(
      names = "--types",
      order = 60,
      paramLabel = "COL=TYPE",
      description = "Declared types, such as zip=STRING,n=INT64.")
  void types(String value) {
    values.put("types", value);
  }

  @Option(
      names = "--missing",
      order = 61,
      paramLabel = "TEXTS",
      description = "The texts that mean no value.")
  void missing(String value) {
    values.put("missing", value);
  }

  SourceSpec of(Assay assay, String location) {
    return assay.source(location).withOptions(ReadOptions.of(values));
  }

  /** The source of --source. Without one, options have nothing to apply to. */
  Optional<SourceSpec> ofOptional(Assay assay, @Nullable String location) {
    if (location == null && !values.isEmpty()) {
      throw new AssayException(
          "Reading options go with --source. For the file's own source, write them there: source: {path: ..., "
              + String.join(": ..., ", values.keySet())
              + ": ...}.");
    }
    return Optional.ofNullable(location).map(found -> of(assay, found));
  }
}
