package dev.assay.workspace;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.assay.report.Json;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.type.Type;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes a result's records apart into the lists and scalars that {@link RowBytes} stores, and puts
 * them together again. Each list starts with the name of a class. Only the build that wrote them
 * reads them, so this is no format.
 */
final class PlainValues {
  private static final List<Class<?>> SCALARS =
      List.of(
          String.class, Long.class, Double.class, Boolean.class, BigDecimal.class, Temporal.class);

  /** Classes that are records in all but name. */
  private static final List<Class<?>> LIKE_RECORDS = List.of(Json.class, Type.class);

  /** How the values of one class are taken apart, and made from their parts. */
  private record Form<T>(
      Class<T> type, Function<T, List<?>> parts, Function<List<?>, Object> whole) {
    static <T> Form<T> ofText(Class<T> type, Function<String, Object> parser) {
      return new Form<>(
          type, value -> List.of(value.toString()), parts -> parser.apply((String) parts.get(0)));
    }

    List<?> partsOf(Object value) {
      return parts.apply(type.cast(value));
    }
  }

  private static final List<Form<?>> LIBRARY =
      List.of(
          new Form<>(List.class, list -> list, Collections::unmodifiableList),
          new Form<>(Map.class, PlainValues::keysAndValues, PlainValues::map),
          new Form<>(
              Optional.class,
              some -> ((Optional<?>) some).stream().toList(),
              parts -> parts.stream().findFirst()),
          new Form<>(
              OptionalLong.class,
              some -> some.stream().boxed().toList(),
              parts -> parts.stream().mapToLong(Long.class::cast).findFirst()),
          new Form<>(
              OptionalDouble.class,
              some -> some.stream().boxed().toList(),
              parts -> parts.stream().mapToDouble(Double.class::cast).findFirst()),
          new Form<>(Catalog.class, PlainValues::noTables, parts -> Catalog.EMPTY),
          Form.ofText(Integer.class, Integer::valueOf),
          Form.ofText(Character.class, text -> text.charAt(0)),
          Form.ofText(Charset.class, Charset::forName),
          Form.ofText(ZoneId.class, ZoneId::of));

  private final Map<String, Form<?>> forms = new HashMap<>();

  /** Throws an IllegalArgumentException at a part that is not mere data, such as a table. */
  @Nullable Object takeApart(@Nullable Object value) {
    if (value == null || SCALARS.stream().anyMatch(type -> type.isInstance(value))) {
      return value;
    }
    Form<?> form =
        forms.computeIfAbsent(value.getClass().getName(), name -> formOf(value.getClass()));
    List<@Nullable Object> plain = new ArrayList<>(List.of(form.type().getName()));
    form.partsOf(value).forEach(part -> plain.add(takeApart(part)));
    return plain;
  }

  @Nullable Object putTogether(@Nullable Object plain) {
    if (!(plain instanceof List<?> list)) {
      return plain;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    list.subList(1, list.size()).forEach(part -> parts.add(putTogether(part)));
    return forms
        .computeIfAbsent((String) list.get(0), name -> formOf(named(name)))
        .whole()
        .apply(parts);
  }

  private static Form<?> formOf(Class<?> type) {
    for (Form<?> form : LIBRARY) {
      if (form.type().isAssignableFrom(type)) {
        return form;
      }
    }
    if (type.isEnum()) {
      return constants(type);
    }
    if (type.getName().startsWith("dev.assay.")
        && (type.isRecord() || LIKE_RECORDS.contains(type))) {
      return fields(type);
    }
    throw new IllegalArgumentException("No form for " + type);
  }

  private static <T> Form<T> constants(Class<T> type) {
    return new Form<>(
        type,
        constant -> List.of(((Enum<?>) constant).ordinal()),
        parts -> requireNonNull(type.getEnumConstants())[(Integer) parts.get(0)]);
  }

  private static <T> Form<T> fields(Class<T> type) {
    List<Field> fields =
        Arrays.stream(type.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .toList();
    Constructor<T> constructor =
        reflect(
            () ->
                type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new)));
    constructor.setAccessible(true);
    fields.forEach(field -> field.setAccessible(true));
    return new Form<>(
        type,
        value -> fields.stream().map(field -> reflect(() -> field.get(value))).toList(),
        parts -> reflect(() -> constructor.newInstance(parts.toArray())));
  }

  private static Class<?> named(String name) {
    return reflect(() -> Class.forName(name, false, PlainValues.class.getClassLoader()));
  }

  private static List<?> noTables(Catalog catalog) {
    checkArgument(catalog.equals(Catalog.EMPTY), "No form for a catalog with tables");
    return List.of();
  }

  private static List<?> keysAndValues(Map<?, ?> map) {
    return List.of(new ArrayList<>(map.keySet()), new ArrayList<>(map.values()));
  }

  private static Object map(List<?> parts) {
    List<?> keys = (List<?>) parts.get(0);
    Map<Object, Object> map = new LinkedHashMap<>();
    keys.forEach(key -> map.put(key, ((List<?>) parts.get(1)).get(map.size())));
    return Collections.unmodifiableMap(map);
  }

  private interface Reflection<T> {
    T run() throws ReflectiveOperationException;
  }

  private static <T> T reflect(Reflection<T> work) {
    try {
      return work.run();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
