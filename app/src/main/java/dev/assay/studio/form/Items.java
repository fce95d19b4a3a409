package dev.assay.studio.form;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.error.AssayException;
import dev.assay.studio.web.Form;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Parts of a YAML file as maps, lists and text, and the least edits that turn one into another. */
public final class Items {
  private Items() {}

  /** The map at a path of keys and positions; an empty one if there is none. */
  public static Map<String, Object> at(YamlEdit file, List<?> path) {
    return file.find(path).map(node -> copy(node.rewritable())).orElseGet(LinkedHashMap::new);
  }

  /** Those of these top-level keys that the file has. */
  public static Map<String, Object> only(YamlEdit file, List<String> keys) {
    Map<String, Object> all = at(file, List.of());
    all.keySet().retainAll(keys);
    return all;
  }

  /** What a form quotes to say which item it showed. */
  public static String version(Map<String, Object> item) {
    return UUID.nameUUIDFromBytes(YamlText.inline(item).getBytes(UTF_8)).toString();
  }

  /** Fails unless the form that asks was made from this item. */
  public static Map<String, Object> requireSeen(Map<String, Object> item, Form form) {
    if (!version(item).equals(form.text("was"))) {
      throw new AssayException(
          "This part of the file has changed or moved since its form was opened, so nothing was saved. Open it again.");
    }
    return item;
  }

  /**
   * Changes only the keys that differ, so that comments and layout stay. A new top-level key goes
   * before the first of {@code later}.
   */
  public static YamlEdit patch(
      YamlEdit file,
      List<?> path,
      Map<String, Object> old,
      Map<String, Object> now,
      List<String> later) {
    YamlEdit edited = file;
    for (Map.Entry<String, Object> entry : now.entrySet()) {
      List<Object> below = with(path, entry.getKey());
      Object value = entry.getValue();
      Object was = old.get(entry.getKey());
      if (entry.getKey().equals("set") && was != null && !keysOf(was).equals(keysOf(value))) {
        // The order of assignments is that of the new columns, so it must be the form's.
        edited = edited.set(below, value);
      } else if (was instanceof Map<?, ?> map && !map.isEmpty() && value instanceof Map) {
        edited = patch(edited, below, copy(was), copy(value), later);
      } else if (was == null && path.isEmpty()) {
        edited = edited.setBefore(entry.getKey(), value, later);
      } else if (!value.equals(was)) {
        edited = edited.set(below, value);
      }
    }
    for (String key : old.keySet()) {
      edited = now.containsKey(key) ? edited : edited.remove(with(path, key));
    }
    return edited;
  }

  private static List<String> keysOf(Object map) {
    return List.copyOf(copy(map).keySet());
  }

  public static Map<String, Object> copy(Object value) {
    Map<String, Object> copy = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, each) -> copy.put(key.toString(), each));
    }
    return copy;
  }

  static Optional<Object> find(Map<String, Object> item, List<String> path) {
    Optional<Object> value = Optional.of(item);
    for (String key : path) {
      value = value.map(above -> copy(above).get(key));
    }
    return value;
  }

  static void put(Map<String, Object> item, List<String> path, Object value) {
    if (path.size() == 1) {
      item.put(path.get(0), value);
      return;
    }
    Map<String, Object> below = copy(item.getOrDefault(path.get(0), Map.of()));
    put(below, path.subList(1, path.size()), value);
    item.put(path.get(0), below);
  }

  private static List<Object> with(List<?> path, String key) {
    return Stream.<Object>concat(path.stream(), Stream.of(key)).toList();
  }
}
