package dev.assay.engine;

import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row of a result, with the Java values of {@link Values}. Names are matched exactly. */
public final class Row {
  private final Schema schema;
  private final Map<String, Integer> positions;
  private final @Nullable Object[] values;

  private Row(Schema schema, Map<String, Integer> positions, @Nullable Object[] values) {
    this.schema = schema;
    this.positions = positions;
    this.values = values;
  }

  /** Makes the rows of one result, which share their index of names and keep the array given. */
  public static Function<@Nullable Object[], Row> factory(Schema schema) {
    Map<String, Integer> positions = new HashMap<>();
    for (int i = 0; i < schema.columns().size(); i++) {
      positions.putIfAbsent(schema.columns().get(i).name(), i);
    }
    return values -> new Row(schema, positions, values);
  }

  public Schema schema() {
    return schema;
  }

  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(Arrays.asList(values));
  }

  public @Nullable Object get(int position) {
    return values[position];
  }

  public @Nullable Object get(String column) {
    Integer position = positions.get(column);
    if (position == null) {
      throw new IllegalArgumentException("No column " + column + " in " + positions.keySet());
    }
    return values[position];
  }

  public @Nullable Object get(Symbol column) {
    return get(column.name());
  }

  public long getLong(Symbol column) {
    return getLong(column.name());
  }

  public @Nullable String getString(Symbol column) {
    return getString(column.name());
  }

  public boolean isNull(String column) {
    return get(column) == null;
  }

  /** A count: NULL, which is what a sum of no rows gives, reads as 0. */
  public long getLong(String column) {
    return get(column) instanceof Number number ? number.longValue() : 0;
  }

  /** Whether the value is TRUE. */
  public boolean getBoolean(String column) {
    return Boolean.TRUE.equals(get(column));
  }

  public @Nullable Double getDouble(String column) {
    return get(column) instanceof Number number ? number.doubleValue() : null;
  }

  /** Any finite number, as a decimal. */
  public @Nullable BigDecimal getDecimal(String column) {
    Object value = get(column);
    if (value instanceof Long whole) {
      return BigDecimal.valueOf(whole);
    }
    return value instanceof Double real ? BigDecimal.valueOf(real) : (BigDecimal) value;
  }

  /** Any value, as the text that JSON and CSV output use. */
  public @Nullable String getString(String column) {
    Object value = get(column);
    return value == null ? null : Values.text(value);
  }

  /** The elements of an array; none for NULL. */
  public List<?> getList(String column) {
    return get(column) instanceof List<?> list ? list : List.of();
  }

  @Override
  public String toString() {
    return Arrays.toString(values);
  }
}
