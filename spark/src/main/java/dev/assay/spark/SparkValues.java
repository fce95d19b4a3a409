package dev.assay.spark;

import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's types and values, as GoogleSQL's. */
final class SparkValues {
  private SparkValues() {}

  /** The type that holds every value of Spark's. One with no counterpart is held as its text. */
  static Type type(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.scale() <= Type.NUMERIC_SCALE
              && decimal.precision() - decimal.scale() <= Type.NUMERIC_WHOLE_DIGITS
          ? Type.numeric(decimal.precision(), decimal.scale())
          : Type.bigNumeric(decimal.precision(), decimal.scale());
    }
    if (type instanceof ArrayType array && !(array.elementType() instanceof ArrayType)) {
      return Type.array(type(array.elementType()));
    }
    if (type instanceof StructType struct) {
      return Type.struct(
          Stream.of(struct.fields())
              .map(field -> new Type.Field(field.name(), type(field.dataType())))
              .toList());
    }
    return switch (type.typeName()) {
      case "boolean" -> Type.BOOL;
      case "byte", "short", "integer", "long" -> Type.INT64;
      case "float", "double" -> Type.FLOAT64;
      case "binary" -> Type.BYTES;
      case "date" -> Type.DATE;
      case "timestamp_ntz" -> Type.DATETIME;
      case "timestamp" -> Type.TIMESTAMP;
      default -> Type.STRING;
    };
  }

  /** SQL that gives a column of Spark's in the type that holds it. */
  static String held(StructField field) {
    String name = Dialect.SPARK.identifier(field.name());
    Type type = type(field.dataType());
    return type.is(Kind.STRING) && Set.of("map", "array").contains(field.dataType().typeName())
        ? "to_json(" + name + ")"
        : "CAST(" + name + " AS " + Dialect.SPARK.typeName(type) + ")";
  }

  static @Nullable Object value(@Nullable Object raw, Type type) {
    if (raw == null) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>(0);
    return switch (type.kind()) {
      case INT64 -> ((Number) raw).longValue();
      case FLOAT64 -> ((Number) raw).doubleValue();
      case TIME -> LocalTime.parse(raw.toString());
      case BYTES -> new Values.Bytes((byte[]) raw);
      case JSON -> new Values.Json(raw.toString());
      case ARRAY -> {
        CollectionConverters.asJava((scala.collection.Seq<?>) raw)
            .forEach(element -> parts.add(value(element, type.element())));
        yield parts;
      }
      case STRUCT -> {
        type.fields()
            .forEach(field -> parts.add(value(((Row) raw).get(parts.size()), field.type())));
        yield new Values.Struct(type.fields().stream().map(Type.Field::name).toList(), parts);
      }
      case BOOL, NUMERIC, BIGNUMERIC, STRING, DATE, DATETIME, TIMESTAMP, INTERVAL, GEOGRAPHY -> raw;
    };
  }
}
