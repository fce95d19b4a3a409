package dev.assay.sql.function;

import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import java.util.StringJoiner;

/**
 * The type that holds each GoogleSQL type on an engine. Every expression and column has exactly
 * this type there. Spark has no TIME, so it holds a time as its text, which sorts as times do.
 */
public final class TypeNames {
  /** The most digits of a decimal on DuckDB and Spark. */
  static final int WIDEST = 38;

  private TypeNames() {}

  public static String of(Type type, Dialect dialect) {
    boolean duck = dialect == Dialect.DUCKDB;
    if (dialect == Dialect.BIGQUERY && !type.is(Type.Kind.ARRAY) && !type.is(Type.Kind.STRUCT)) {
      return type.toString();
    }
    return switch (type.kind()) {
      case BOOL -> "BOOLEAN";
      case INT64 -> "BIGINT";
      case FLOAT64 -> "DOUBLE";
      case NUMERIC, BIGNUMERIC -> decimal(type.precision(), type.scale());
      case STRING, GEOGRAPHY -> duck ? "VARCHAR" : "STRING";
      case BYTES -> duck ? "BLOB" : "BINARY";
      case DATE -> "DATE";
      case TIME -> duck ? "TIME" : "STRING";
      case DATETIME -> duck ? "TIMESTAMP" : "TIMESTAMP_NTZ";
      case TIMESTAMP -> duck ? "TIMESTAMPTZ" : "TIMESTAMP_LTZ";
      case INTERVAL -> "INTERVAL";
      case JSON -> duck ? "JSON" : "STRING";
      case ARRAY ->
          duck ? of(type.element(), dialect) + "[]" : "ARRAY<" + of(type.element(), dialect) + ">";
      case STRUCT -> struct(type, dialect);
    };
  }

  static String decimal(int precision, int scale) {
    if (precision > WIDEST) {
      throw new CallException(
          "BIGNUMERIC values of more than 38 digits work only on BigQuery. Use NUMERIC or FLOAT64.");
    }
    return "DECIMAL(" + precision + "," + scale + ")";
  }

  private static String struct(Type type, Dialect dialect) {
    StringJoiner fields =
        dialect == Dialect.DUCKDB
            ? new StringJoiner(", ", "STRUCT(", ")")
            : new StringJoiner(", ", "STRUCT<", ">");
    for (int i = 0; i < type.fields().size(); i++) {
      Type.Field field = type.fields().get(i);
      String name = dialect == Dialect.BIGQUERY ? field.name() : type.storedName(i);
      String label = name.isEmpty() ? "" : Literals.identifier(name, dialect) + " ";
      fields.add(label + of(field.type(), dialect));
    }
    return fields.toString();
  }
}
