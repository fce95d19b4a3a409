package dev.assay.source;

import static dev.assay.engine.duckdb.DuckDbEngine.string;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.engine.EngineException;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.sql.function.Dialect;
import dev.assay.sql.function.Literals;
import dev.assay.sql.function.TypeNames;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads Parquet with DuckDB, giving each column the GoogleSQL type that holds its values. */
public final class ParquetFiles {
  private static final Pattern FIELD = Pattern.compile("\"((?:[^\"]|\"\")*)\" |([^ ]+) ");
  private final String text;
  private int at;

  private ParquetFiles(String type) {
    text = type;
  }

  /** One file that Assay wrote. */
  public static Table table(String name, Path file, DuckDbEngine engine) {
    return table(name, List.of(new InputFile(name, file, file, 0)), engine, new ArrayList<>());
  }

  static StoredSource read(
      SourceSpec spec, List<InputFile> files, DuckDbEngine engine, List<String> notices) {
    try {
      Table table = table(spec.location(), files, engine, notices);
      List<@Nullable Object> counts =
          engine
              .nativeQuery(
                  "SELECT CAST(sum(num_rows) AS BIGINT) FROM parquet_file_metadata("
                      + paths(files)
                      + ")")
              .get(0);
      return new StoredSource(
          spec,
          table,
          files.stream().map(InputFile::original).toList(),
          ((Number) requireNonNull(counts.get(0))).longValue(),
          new Reading("Parquet", files.size(), OptionalLong.empty(), 0, List.of(), notices),
          () -> engine);
    } catch (EngineException e) {
      throw new AssayException(
          spec.location() + " is not sound Parquet, and may have been cut short: " + e.getMessage(),
          e);
    }
  }

  private static String paths(List<InputFile> files) {
    return files.stream()
        .map(file -> string(file.path().toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]")))
        .collect(joining(", ", "[", "]"));
  }

  private static Table table(
      String name, List<InputFile> files, DuckDbEngine engine, List<String> notices) {
    String scan = "read_parquet(" + paths(files) + ", union_by_name = " + (files.size() > 1) + ")";
    List<Column> columns = new ArrayList<>();
    StringJoiner items = new StringJoiner(", ");
    for (List<@Nullable Object> described : engine.nativeQuery("DESCRIBE SELECT * FROM " + scan)) {
      String column = String.valueOf(described.get(0));
      String stored = String.valueOf(described.get(1));
      String value = Literals.identifier(column, Dialect.DUCKDB);
      Type type = new ParquetFiles(stored).type();
      if (stored.equals("TIMESTAMP_NS")
          && !engine
              .nativeQuery(
                  "SELECT 1 FROM " + scan + " WHERE epoch_ns(" + value + ") % 1000 != 0 LIMIT 1")
              .isEmpty()) {
        type = Type.STRING;
        notices.add(
            "Column "
                + column
                + " has nanoseconds, which DATETIME cannot hold, so it is read as STRING.");
      }
      items.add(
          "CAST("
              + (stored.contains("MAP(") ? new ParquetFiles(stored).withoutMaps(value, 0) : value)
              + " AS "
              + TypeNames.of(type, Dialect.DUCKDB)
              + ") AS c"
              + columns.size());
      columns.add(new Column(column, type));
    }
    items.add(
        files.stream().map(file -> string(file.name())).collect(joining(", ", "[", "]"))
            + (files.size() == 1 ? "[1]" : "[CAST(file_index AS BIGINT) + 1]")
            + " AS c"
            + columns.size());
    columns.add(new Column(new Schema(columns).unused(Source.FILE_NAME), Type.STRING, true));
    return new Table(
        name,
        new Schema(columns),
        new Table.Stored(
            "(SELECT " + items + " FROM " + scan + ")",
            IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toList()));
  }

  /** Reads one of DuckDB's type names. A map is an array of keys and values, as in BigQuery. */
  private Type type() {
    Type type;
    List<Type.Field> fields = new ArrayList<>();
    if (take("STRUCT(")) {
      do {
        fields.add(new Type.Field(fieldName(), type()));
      } while (take(", "));
      take(")");
      type = Type.struct(fields);
    } else if (take("MAP(")) {
      fields.add(new Type.Field("key", type()));
      take(", ");
      fields.add(new Type.Field("value", type()));
      take(")");
      type = Type.array(Type.struct(fields));
    } else {
      type = scalar();
    }
    while (take("[")) {
      at = text.indexOf(']', at) + 1;
      type = Type.array(type);
    }
    return type;
  }

  private Type scalar() {
    int start = at;
    while (at < text.length() && ",)[".indexOf(text.charAt(at)) < 0) {
      at = text.charAt(at) == '(' ? text.indexOf(')', at) + 1 : at + 1;
    }
    String name = text.substring(start, at);
    if (name.startsWith("DECIMAL(")) {
      String[] digits = name.substring(8, name.length() - 1).split(", ?");
      return Type.numeric(Integer.parseInt(digits[0]), Integer.parseInt(digits[1]));
    }
    return switch (name) {
      case "BOOLEAN" -> Type.BOOL;
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER" ->
          Type.INT64;
      case "UBIGINT" -> Type.numeric(20, 0);
      case "FLOAT", "DOUBLE" -> Type.FLOAT64;
      case "BLOB" -> Type.BYTES;
      case "DATE" -> Type.DATE;
      case "TIME" -> Type.TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> Type.DATETIME;
      case "TIMESTAMP WITH TIME ZONE" -> Type.TIMESTAMP;
      case "JSON" -> Type.JSON;
      default -> Type.STRING;
    };
  }

  /** The value of the type that starts here, with each map in it turned into its entries. */
  private String withoutMaps(String value, int depth) {
    int start = at;
    type();
    String own = text.substring(start, at);
    if (!own.contains("MAP(")) {
      return value;
    }
    String each = "e" + depth;
    if (own.endsWith("]")) {
      return "list_transform("
          + value
          + ", lambda "
          + each
          + ": "
          + new ParquetFiles(own.substring(0, own.lastIndexOf('['))).withoutMaps(each, depth + 1)
          + ")";
    }
    ParquetFiles inner = new ParquetFiles(own);
    if (inner.take("MAP(")) {
      String key = inner.withoutMaps(each + ".key", depth + 1);
      inner.take(", ");
      return "list_transform(map_entries("
          + value
          + "), lambda "
          + each
          + ": struct_pack(\"key\" := "
          + key
          + ", \"value\" := "
          + inner.withoutMaps(each + ".value", depth + 1)
          + "))";
    }
    inner.take("STRUCT(");
    StringJoiner fields =
        new StringJoiner(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END");
    do {
      String name = inner.fieldName();
      fields.add(
          Literals.identifier(name, Dialect.DUCKDB)
              + " := "
              + inner.withoutMaps("struct_extract(" + value + ", " + string(name) + ")", depth));
    } while (inner.take(", "));
    return fields.toString();
  }

  private String fieldName() {
    Matcher name = FIELD.matcher(text).region(at, text.length());
    if (!name.lookingAt()) {
      throw new IllegalStateException("No field name in " + text);
    }
    at = name.end();
    return name.group(1) == null ? name.group(2) : name.group(1).replace("\"\"", "\"");
  }

  private boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }
}
