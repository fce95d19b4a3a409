package dev.assay.sql.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** The values of one call, none of them NULL. */
final class Arguments {
  private final Object[] values;

  Arguments(Object[] values) {
    this.values = values;
  }

  int size() {
    return values.length;
  }

  Object get(int index) {
    return values[index];
  }

  String text(int index) {
    return Values.text(values[index]);
  }

  long whole(int index) {
    return (Long) values[index];
  }

  int small(int index) {
    if (whole(index) != (int) whole(index)) {
      throw new ValueException(whole(index) + " is too large for a part of a date or time.");
    }
    return (int) whole(index);
  }

  Values.Interval interval(int index) {
    return (Values.Interval) values[index];
  }

  boolean truth(int index) {
    return (Boolean) values[index];
  }

  JsonTree json(int index) {
    return JsonTree.parse(text(index));
  }

  BigDecimal decimal(int index) {
    return new BigDecimal(values[index].toString());
  }

  byte[] bytes(int index) {
    return values[index] instanceof Values.Bytes bytes
        ? bytes.bytes()
        : text(index).getBytes(UTF_8);
  }

  /** The zone at this position, or UTC where the call has none. */
  ZoneId zone(int index) {
    return index < values.length ? Moments.zone(text(index)) : ZoneOffset.UTC;
  }
}
