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

/** Parts of a YAML file as maps, lists and text. */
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
}
