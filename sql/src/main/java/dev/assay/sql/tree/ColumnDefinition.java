package dev.assay.sql.tree;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column, a field or a variable as it is declared.
 *
 * @param type without any limits, and with all the digits of its kind
 * @param limits the length of a STRING or BYTES, or the precision and perhaps scale of a decimal
 * @param parts the fields of a struct, or the element of an array
 * @param halfEven whether a decimal that lies halfway is rounded to an even digit
 */
public record ColumnDefinition(
    String name,
    Type type,
    List<Long> limits,
    List<ColumnDefinition> parts,
    boolean required,
    @Nullable Fragment defaultValue,
    @Nullable String description,
    boolean halfEven) {

  /** One that takes any value of this kind of type. */
  public static ColumnDefinition of(String name, Type type) {
    if (type.is(Kind.ARRAY)) {
      return array(name, of("", type.element()));
    }
    return type.is(Kind.STRUCT)
        ? struct(name, type.fields().stream().map(own -> of(own.name(), own.type())).toList())
        : scalar(name, Type.named(type.toString()).orElse(type), List.of());
  }

  public static ColumnDefinition scalar(String name, Type type, List<Long> limits) {
    return new ColumnDefinition(name, type, limits, List.of(), false, null, null, false);
  }

  public static ColumnDefinition array(String name, ColumnDefinition element) {
    Type type = Type.array(element.type());
    return new ColumnDefinition(name, type, List.of(), List.of(element), false, null, null, false);
  }

  public static ColumnDefinition struct(String name, List<ColumnDefinition> fields) {
    Type type =
        Type.struct(fields.stream().map(own -> new Type.Field(own.name(), own.type())).toList());
    return new ColumnDefinition(name, type, List.of(), fields, false, null, null, false);
  }

  public ColumnDefinition named(String other) {
    return new ColumnDefinition(
        other, type, limits, parts, required, defaultValue, description, halfEven);
  }

  public ColumnDefinition withRequired(boolean other) {
    return new ColumnDefinition(
        name, type, limits, parts, other, defaultValue, description, halfEven);
  }

  public ColumnDefinition withDefault(@Nullable Fragment other) {
    return new ColumnDefinition(name, type, limits, parts, required, other, description, halfEven);
  }

  public ColumnDefinition withDescription(@Nullable String other) {
    return new ColumnDefinition(name, type, limits, parts, required, defaultValue, other, halfEven);
  }

  public ColumnDefinition withHalfEven(boolean other) {
    return new ColumnDefinition(
        name, type, limits, parts, required, defaultValue, description, other);
  }

  /** The digits after the point of a decimal with limits. */
  public int scale() {
    return limits.size() < 2 ? 0 : limits.get(1).intValue();
  }

  /** Whether some value of its type cannot be stored in it as it is. */
  public boolean isConstrained() {
    return required
        || !limits.isEmpty()
        || parts.stream().anyMatch(ColumnDefinition::isConstrained);
  }

  /** The limits as they follow a type's name. */
  public String limitsText() {
    return limits.isEmpty()
        ? ""
        : limits.stream().map(String::valueOf).collect(joining(", ", "(", ")"));
  }
}
