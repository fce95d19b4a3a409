package dev.assay.bigquery;

import static java.util.Objects.requireNonNullElse;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldValue;
import com.google.cloud.bigquery.FieldValueList;
import dev.assay.engine.Row;
import dev.assay.sql.Dialect;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** BigQuery's types and values, as Assay holds them. */
final class BigQueryValues {
  private BigQueryValues() {}

  static Schema schema(List<Field> fields) {
    return new Schema(
        fields.stream().map(field -> new Column(field.getName(), type(field))).toList());
  }

  /** A RANGE, which Assay has no type for, is its text. */
  static Type type(Field field) {
    String name = field.getType().getStandardType().name();
    Type type =
        name.equals("STRUCT")
            ? Type.struct(
                field.getSubFields().stream()
                    .map(part -> new Type.Field(part.getName(), type(part)))
                    .toList())
            : field.getPrecision() == null
                ? Type.named(name).orElse(Type.STRING)
                : decimal(name, field);
    return field.getMode() == Field.Mode.REPEATED ? Type.array(type) : type;
  }

  private static Type decimal(String name, Field field) {
    int precision = field.getPrecision().intValue();
    int scale = requireNonNullElse(field.getScale(), 0L).intValue();
    return name.equals("NUMERIC")
        ? Type.numeric(precision, scale)
        : Type.bigNumeric(precision, scale);
  }

  /** SQL that gives a stored column in the type that is wanted of it. */
  static String held(Field field, Type wanted) {
    String name = Dialect.BIGQUERY.identifier(field.getName());
    if (field.getType().getStandardType().name().equals("RANGE") && wanted.is(Kind.STRING)) {
      return "CAST(" + name + " AS STRING)";
    }
    return type(field).sameAs(wanted)
        ? name
        : wanted.is(Kind.JSON)
            ? "PARSE_JSON(CAST(" + name + " AS STRING))"
            : "CAST(" + name + " AS " + Dialect.BIGQUERY.typeName(wanted) + ")";
  }

  static Function<FieldValueList, Row> reader(Schema schema) {
    Function<@Nullable Object[], Row> rows = Row.factory(schema);
    List<Column> columns = schema.columns();
    return cells -> {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = value(cells.get(i), columns.get(i).type());
      }
      return rows.apply(values);
    };
  }

  private static @Nullable Object value(FieldValue cell, Type type) {
    if (cell.isNull()) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>(0);
    return switch (type.kind()) {
      case BOOL -> cell.getBooleanValue();
      case INT64 -> cell.getLongValue();
      case FLOAT64 -> Conversions.cast(cell.getStringValue(), Kind.FLOAT64);
      case NUMERIC, BIGNUMERIC ->
          cell.getNumericValue()
              .setScale(
                  Math.max(type.scale(), cell.getNumericValue().stripTrailingZeros().scale()),
                  RoundingMode.UNNECESSARY);
      case BYTES -> new Values.Bytes(cell.getBytesValue());
      case DATE -> LocalDate.parse(cell.getStringValue());
      case TIME -> LocalTime.parse(cell.getStringValue());
      case DATETIME -> LocalDateTime.parse(cell.getStringValue());
      // Emulators send seconds, though microseconds were asked for.
      case TIMESTAMP ->
          Moments.ofMicros(
              cell.getNumericValue()
                  .movePointRight(cell.getStringValue().contains(".") ? 6 : 0)
                  .longValue(),
              Kind.TIMESTAMP);
      case JSON -> new Values.Json(cell.getStringValue());
      case ARRAY -> {
        cell.getRepeatedValue().forEach(element -> parts.add(value(element, type.element())));
        yield parts;
      }
      case STRUCT -> {
        cell.getRecordValue()
            .forEach(field -> parts.add(value(field, type.fields().get(parts.size()).type())));
        yield new Values.Struct(type.fields().stream().map(Type.Field::name).toList(), parts);
      }
      case STRING, INTERVAL, GEOGRAPHY -> cell.getValue().toString();
    };
  }
}
