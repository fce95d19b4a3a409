package dev.assay.studio.form;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.studio.web.Refusal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The form for one kind of item, such as a join or a freshness rule.
 *
 * @param verb the key that makes an item of this kind; empty if there is none
 * @param oneOf the fields of which at least one must be filled in
 */
public record FormSpec(
    String id,
    String title,
    String verb,
    List<Field> fields,
    Shorthand shorthand,
    List<String> oneOf) {
  /** A short way to write the verb's value, and the long way, which the fields go by. */
  public record Shorthand(UnaryOperator<Object> expand, UnaryOperator<Object> collapse) {
    static final Shorthand NONE = new Shorthand(value -> value, value -> value);

    /** A bare value stands for a map of this one key. */
    static Shorthand of(String key) {
      return new Shorthand(
          value -> value instanceof Map ? value : Map.of(key, value),
          value ->
              value instanceof Map<?, ?> map && map.keySet().equals(Set.of(key))
                  ? requireNonNull(map.get(key))
                  : value);
    }

    /** A map with one entry, whose key is a column, stands for its value with that column in it. */
    Shorthand underColumn() {
      return new Shorthand(
          value -> {
            if (!(value instanceof Map<?, ?> map) || map.size() != 1) {
              return List.of(value);
            }
            Map.Entry<?, ?> only = map.entrySet().iterator().next();
            Object inner =
                only.getValue() instanceof Optional ? Map.of() : expand.apply(only.getValue());
            Map<String, Object> flat = Items.copy(inner);
            flat.put("column", only.getKey());
            return inner instanceof Map ? flat : inner;
          },
          value -> {
            Map<String, Object> flat = Items.copy(value);
            Object column = requireNonNull(flat.remove("column"));
            return Map.of(column, collapse.apply(flat));
          });
    }
  }

  static FormSpec of(String verb, String title, Field... fields) {
    return new FormSpec(verb, title, verb, List.of(fields), Shorthand.NONE, List.of());
  }

  /** For keys that have no verb above them. */
  static FormSpec plain(String id, String title, Field... fields) {
    return new FormSpec(id, title, "", List.of(fields), Shorthand.NONE, List.of());
  }

  FormSpec named(String other) {
    return new FormSpec(other, title, verb, fields, shorthand, oneOf);
  }

  FormSpec written(Shorthand other) {
    return new FormSpec(id, title, verb, fields, other, oneOf);
  }

  FormSpec needingOneOf(String... names) {
    return new FormSpec(id, title, verb, fields, shorthand, List.of(names));
  }

  FormSpec between(List<Field> before, List<Field> after) {
    return new FormSpec(
        id,
        title,
        verb,
        Stream.of(before, fields, after).flatMap(List::stream).toList(),
        shorthand,
        oneOf);
  }

  /** The item in its long way. */
  Map<String, Object> expanded(Map<String, Object> item) {
    Map<String, Object> whole = Items.copy(item);
    whole.computeIfPresent(verb, (key, value) -> shorthand.expand().apply(value));
    return whole;
  }

  /** Whether the form shows all of an item, so that saving it can lose nothing. */
  boolean shows(Map<String, Object> item) {
    return (verb.isEmpty() || item.containsKey(verb)) && covers("", expanded(item));
  }

  private boolean covers(String name, Object value) {
    Optional<Field> own = fields.stream().filter(field -> field.name().equals(name)).findFirst();
    if (own.isPresent()) {
      return own.get().cellsOf(value).isPresent();
    }
    String prefix = name.isEmpty() ? "" : name + ".";
    return value instanceof Map<?, ?> map
        && fields.stream().anyMatch(field -> field.name().startsWith(prefix))
        && map.entrySet().stream()
            .allMatch(entry -> covers(prefix + entry.getKey(), entry.getValue()));
  }

  /** The item that the fields' cells give. A field that was left alone keeps its old value. */
  Map<String, Object> itemOf(Function<Field, List<String>> typed, Map<String, Object> old) {
    Map<String, Object> before = expanded(old);
    Map<String, Object> item = new LinkedHashMap<>();
    for (Field field : fields) {
      if (field.path().size() > 1 && field.path().get(0).equals(verb)) {
        item.putIfAbsent(verb, new LinkedHashMap<>());
      }
      Optional<Object> was = Items.find(before, field.path());
      Optional<Object> now = field.valueOf(typed.apply(field));
      boolean same =
          was.flatMap(field::cellsOf).map(field::valueOf).filter(now::equals).isPresent();
      (same ? was : now).ifPresent(value -> Items.put(item, field.path(), value));
    }
    fields.stream().filter(Field::required).forEach(field -> requireFilled(field, item));
    requireOneOf(item);
    item.computeIfPresent(
        verb,
        (key, value) ->
            value.equals(before.get(verb)) ? old.get(verb) : shorthand.collapse().apply(value));
    return item;
  }

  private void requireOneOf(Map<String, Object> item) {
    List<Field> among = fields.stream().filter(field -> oneOf.contains(field.name())).toList();
    if (!among.isEmpty()
        && among.stream().allMatch(field -> Items.find(item, field.path()).isEmpty())) {
      throw Refusal.of(
          among.get(0).inputName(),
          among.stream().map(Field::label).collect(joining("” or “", "Fill in “", "”.")));
    }
  }

  private static void requireFilled(Field field, Map<String, Object> item) {
    List<String> above = field.path().subList(0, field.path().size() - 1);
    if (Items.find(item, above).isPresent() && Items.find(item, field.path()).isEmpty()) {
      throw Refusal.of(field.inputName(), "Fill in “" + field.label() + "”.");
    }
  }
}
