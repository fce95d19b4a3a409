package dev.assay.source.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.source.layout.HeaderNames;
import dev.assay.sql.Dialect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** A column of an Arrow file, or a part of one: its type, and how its values read as text. */
final class ArrowField {
  private static final Set<Byte> UNREAD =
      Set.of(
          Type.NONE,
          Type.Union,
          Type.Interval,
          Type.RunEndEncoded,
          Type.ListView,
          Type.LargeListView);
  private static final long NANOS_A_SECOND = 1_000_000_000;
  private static final HexFormat ESCAPED = HexFormat.of().withPrefix("\\x");

  /** Gives the text of the value at a place in a buffer of fixed-width values. */
  interface Scalars {
    String text(ByteBuffer values, int index);
  }

  private final Field field;
  private final List<ArrowField> children = new ArrayList<>();
  private final List<String> childNames;
  private DecimalDigits digits = DecimalDigits.NONE;
  private boolean needsText;

  /** Fields that are stored as codes are added to {@code encoded}, by their dictionary's id. */
  ArrowField(String file, Field field, Map<Long, ArrowField> encoded) {
    this.field = field;
    if (UNREAD.contains(kind()) || kind() > Type.LargeListView) {
      throw new AssayException(
          "In "
              + file
              + ", "
              + name()
              + " has an Arrow type that Assay does not read"
              + (kind() > Type.LargeListView ? "" : ", " + Type.name(kind()))
              + ". Cast or drop it, and save the file again.");
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      children.add(new ArrowField(file, field.children(i), encoded));
    }
    childNames =
        HeaderNames.distinct(children.stream().map(ArrowField::name).toList(), children.size());
    if (field.dictionary() != null) {
      encoded.put(field.dictionary().id(), this);
    }
  }

  String name() {
    return Objects.requireNonNullElse(field.name(), "");
  }

  /** One of {@link Type}'s constants. */
  byte kind() {
    return field.typeType();
  }

  Field stored() {
    return field;
  }

  List<ArrowField> children() {
    return children;
  }

  List<String> childNames() {
    return childNames;
  }

  int listSize() {
    return ((FixedSizeList) field.type(new FixedSizeList())).listSize();
  }

  boolean hasTooManyDigits() {
    return !digits.fit() || children.stream().anyMatch(ArrowField::hasTooManyDigits);
  }

  /** DuckDB's name for its type, with what {@code scalar} gives for each scalar in it. */
  String duckDbType(Function<ArrowField, String> scalar) {
    if (kind() == Type.Struct_ && !children.isEmpty()) {
      return IntStream.range(0, children.size())
          .mapToObj(
              i ->
                  Dialect.DUCKDB.identifier(childNames.get(i))
                      + " "
                      + children.get(i).duckDbType(scalar))
          .collect(joining(", ", "STRUCT(", ")"));
    }
    return children.isEmpty() ? scalar.apply(this) : children.get(0).duckDbType(scalar) + "[]";
  }

  /** The type that keeps the values read so far. */
  String scalarType() {
    return switch (needsText ? Type.Utf8 : kind()) {
      case Type.Bool -> "BOOLEAN";
      case Type.Int ->
          integer().bitWidth() == Long.SIZE && !integer().isSigned() ? "UBIGINT" : "BIGINT";
      case Type.FloatingPoint -> "DOUBLE";
      case Type.Decimal ->
          decimal().precision() <= DecimalDigits.MOST
                  && decimal().scale() >= 0
                  && decimal().scale() <= decimal().precision()
              ? "DECIMAL(" + decimal().precision() + ", " + decimal().scale() + ")"
              : digits.type();
      case Type.Date -> "DATE";
      case Type.Time -> "TIME";
      case Type.Timestamp -> isZoned() ? "TIMESTAMPTZ" : "TIMESTAMP";
      case Type.Binary, Type.LargeBinary, Type.FixedSizeBinary, Type.BinaryView -> "BLOB";
      default -> "VARCHAR";
    };
  }

  /** The text of a string, or of bytes as DuckDB takes them. */
  String text(ByteBuffer data, int from, int length) {
    byte[] bytes = new byte[length];
    data.get(from, bytes);
    boolean text = kind() == Type.Utf8 || kind() == Type.LargeUtf8 || kind() == Type.Utf8View;
    return text ? new String(bytes, UTF_8) : ESCAPED.formatHex(bytes);
  }

  Scalars scalars() {
    return switch (kind()) {
      case Type.Bool -> (values, i) -> String.valueOf(ArrowBatch.isSet(values, i));
      case Type.Int -> integers(integer());
      case Type.FloatingPoint ->
          floats(((FloatingPoint) field.type(new FloatingPoint())).precision());
      case Type.Decimal -> decimals(decimal().bitWidth() / Byte.SIZE, decimal().scale());
      case Type.Date ->
          ((Date) field.type(new Date())).unit() == DateUnit.DAY
              ? (values, i) -> day(values.getInt(i * Integer.BYTES))
              : (values, i) -> day(Math.floorDiv(values.getLong(i * Long.BYTES), 86_400_000));
      case Type.Time -> times((Time) field.type(new Time()));
      case Type.Timestamp ->
          moments(nanosOf(((Timestamp) field.type(new Timestamp())).unit()), isZoned() ? "Z" : "");
      case Type.Duration -> durations(nanosOf(((Duration) field.type(new Duration())).unit()));
      case Type.FixedSizeBinary -> {
        int width = ((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth();
        yield (values, i) -> text(values, i * width, width);
      }
      default -> throw new IllegalArgumentException("No scalar");
    };
  }

  private static Scalars integers(Int type) {
    int bits = type.bitWidth();
    boolean signed = type.isSigned();
    return (values, i) -> {
      long value = whole(values, i, bits, signed);
      return signed ? Long.toString(value) : Long.toUnsignedString(value);
    };
  }

  static long whole(ByteBuffer values, int index, int bits, boolean signed) {
    long value =
        switch (bits) {
          case Byte.SIZE -> values.get(index);
          case Short.SIZE -> values.getShort(index * Short.BYTES);
          case Integer.SIZE -> values.getInt(index * Integer.BYTES);
          default -> values.getLong(index * Long.BYTES);
        };
    return signed || bits == Long.SIZE ? value : value & ((1L << bits) - 1);
  }

  private static Scalars floats(short precision) {
    return switch (precision) {
      case Precision.HALF -> (values, i) -> Double.toString(half(values.getShort(i * Short.BYTES)));
      case Precision.SINGLE -> (values, i) -> Double.toString(values.getFloat(i * Float.BYTES));
      default -> (values, i) -> Double.toString(values.getDouble(i * Double.BYTES));
    };
  }

  /** IEEE 754's binary16: a sign, five bits of exponent and ten of fraction. */
  private static double half(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    double size =
        exponent == 0x1f
            ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
            : Math.scalb((double) (exponent == 0 ? fraction * 2 : fraction + 0x400), exponent - 25);
    return bits < 0 ? -size : size;
  }

  private Scalars decimals(int width, int scale) {
    return (values, i) -> {
      byte[] bigEndian = new byte[width];
      for (int at = 0; at < width; at++) {
        bigEndian[width - 1 - at] = values.get(i * width + at);
      }
      BigDecimal value = new BigDecimal(new BigInteger(bigEndian), scale).stripTrailingZeros();
      digits =
          decimal().precision() > DecimalDigits.MOST || scale < 0 ? digits.with(value) : digits;
      return value.toPlainString();
    };
  }

  private String day(long epochDay) {
    LocalDate day = LocalDate.ofEpochDay(epochDay);
    needsText |= day.getYear() < 1 || day.getYear() > 9999;
    return day.toString();
  }

  private Scalars times(Time type) {
    int bits = type.bitWidth();
    long nanos = nanosOf(type.unit());
    return (values, i) -> {
      long ofDay = whole(values, i, bits, true) * nanos;
      needsText |= ofDay % 1000 != 0;
      return ofDay == 86_400 * NANOS_A_SECOND
          ? "24:00:00"
          : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(ofDay));
    };
  }

  /** Nanoseconds and far years are beyond GoogleSQL's types, so they make the column text. */
  private Scalars moments(long nanos, String zone) {
    long perSecond = NANOS_A_SECOND / nanos;
    return (values, i) -> {
      long count = values.getLong(i * Long.BYTES);
      LocalDateTime moment =
          LocalDateTime.ofEpochSecond(
              Math.floorDiv(count, perSecond),
              (int) (Math.floorMod(count, perSecond) * nanos),
              ZoneOffset.UTC);
      needsText |=
          count % 1000 * nanos % 1000 != 0 || moment.getYear() < 1 || moment.getYear() > 9999;
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment) + zone;
    };
  }

  /** In ISO 8601, such as PT1H30M. */
  private static Scalars durations(long nanos) {
    long perSecond = NANOS_A_SECOND / nanos;
    return (values, i) -> {
      long count = values.getLong(i * Long.BYTES);
      return java.time.Duration.ofSeconds(count / perSecond, count % perSecond * nanos).toString();
    };
  }

  private static long nanosOf(short unit) {
    return switch (unit) {
      case TimeUnit.SECOND -> NANOS_A_SECOND;
      case TimeUnit.MILLISECOND -> 1_000_000;
      case TimeUnit.MICROSECOND -> 1000;
      default -> 1;
    };
  }

  private Int integer() {
    return (Int) field.type(new Int());
  }

  private Decimal decimal() {
    return (Decimal) field.type(new Decimal());
  }

  private boolean isZoned() {
    String zone = ((Timestamp) field.type(new Timestamp())).timezone();
    return zone != null && !zone.isEmpty();
  }
}
