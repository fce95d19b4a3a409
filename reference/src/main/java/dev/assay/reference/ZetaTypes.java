package dev.assay.reference;

import com.google.protobuf.ByteString;
import com.google.zetasql.IntervalValue;
import com.google.zetasql.StructType;
import com.google.zetasql.TypeFactory;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLType.TypeKind;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Types and values, between ZetaSQL's classes and Assay's. */
final class ZetaTypes {
  private ZetaTypes() {}

  static List<@Nullable Object> values(List<Value> values) {
    List<@Nullable Object> converted = new ArrayList<>();
    values.forEach(value -> converted.add(value(value)));
    return converted;
  }

  private static @Nullable Object value(Value value) {
    if (value.isNull()) {
      return null;
    }
    return switch (value.getType().getKind()) {
      case TYPE_BOOL -> value.getBoolValue();
      case TYPE_INT64 -> value.getInt64Value();
      case TYPE_DOUBLE -> value.getDoubleValue();
      case TYPE_NUMERIC -> value.getNumericValue();
      case TYPE_BIGNUMERIC -> value.getBigNumericValue();
      case TYPE_STRING -> value.getStringValue();
      case TYPE_BYTES -> new Values.Bytes(value.getBytesValue().toByteArray());
      case TYPE_DATE -> LocalDate.ofEpochDay(value.getDateValue());
      case TYPE_TIME -> value.getLocalTimeValue();
      case TYPE_DATETIME -> value.getLocalDateTimeValue();
      case TYPE_TIMESTAMP -> Instant.EPOCH.plus(value.getTimestampUnixMicros(), ChronoUnit.MICROS);
      case TYPE_INTERVAL -> {
        IntervalValue interval = value.getIntervalValue();
        yield new Values.Interval(interval.months(), interval.days(), interval.micros());
      }
      case TYPE_JSON -> new Values.Json(value.getJsonValue());
      case TYPE_ARRAY -> values(value.getElementList());
      case TYPE_STRUCT ->
          new Values.Struct(
              value.getType().asStruct().getFieldList().stream()
                  .map(StructType.StructField::getName)
                  .toList(),
              values(value.getFieldList()));
      default -> throw new IllegalArgumentException("No Java value for " + value.getType());
    };
  }

  static Type type(com.google.zetasql.Type type) {
    if (type.isArray()) {
      return Type.array(type(type.asArray().getElementType()));
    }
    if (type.isStruct()) {
      return Type.struct(
          type.asStruct().getFieldList().stream()
              .map(field -> new Type.Field(field.getName(), type(field.getType())))
              .toList());
    }
    return type.isDouble()
        ? Type.FLOAT64
        : Type.named(type.getKind().name().substring("TYPE_".length()))
            .orElseThrow(() -> new IllegalArgumentException("BigQuery has no " + type.getKind()));
  }

  static com.google.zetasql.Type zeta(Type type) {
    if (type.is(Kind.ARRAY)) {
      return TypeFactory.createArrayType(zeta(type.element()));
    }
    if (type.is(Kind.STRUCT)) {
      return TypeFactory.createStructType(
          type.fields().stream()
              .map(field -> new StructType.StructField(field.name(), zeta(field.type())))
              .toList());
    }
    return TypeFactory.createSimpleType(
        type.is(Kind.FLOAT64) ? TypeKind.TYPE_DOUBLE : TypeKind.valueOf("TYPE_" + type.kind()));
  }

  static Value zeta(@Nullable Object value, Type type) {
    if (value == null) {
      return Value.createNullValue(zeta(type));
    }
    return switch (type.kind()) {
      case BOOL -> Value.createBoolValue((Boolean) value);
      case INT64 -> Value.createInt64Value((Long) value);
      case FLOAT64 -> Value.createDoubleValue((Double) value);
      case NUMERIC -> Value.createNumericValue((BigDecimal) value);
      case BIGNUMERIC -> Value.createBigNumericValue((BigDecimal) value);
      case STRING -> Value.createStringValue((String) value);
      case BYTES -> Value.createBytesValue(ByteString.copyFrom(((Values.Bytes) value).bytes()));
      case DATE -> Value.createDateValue((int) ((LocalDate) value).toEpochDay());
      case TIME -> Value.createTimeValue((LocalTime) value);
      case DATETIME -> Value.createDatetimeValue((LocalDateTime) value);
      case TIMESTAMP -> Value.createTimestampValueFromUnixMicros(Moments.micros(value));
      case JSON -> Value.createJsonValue(((Values.Json) value).text());
      case ARRAY ->
          Value.createArrayValue(
              zeta(type).asArray(),
              ((List<?>) value).stream().map(element -> zeta(element, type.element())).toList());
      case STRUCT ->
          Value.createStructValue(
              zeta(type).asStruct(),
              IntStream.range(0, type.fields().size())
                  .mapToObj(
                      i ->
                          zeta(
                              ((Values.Struct) value).values().get(i), type.fields().get(i).type()))
                  .toList());
      case INTERVAL, GEOGRAPHY ->
          throw new IllegalArgumentException("The evaluator holds no " + type);
    };
  }
}
