package dev.assay.studio.form;

import dev.assay.yaml.YamlEdit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The least edits that turn one item of a file into another, so that comments and layout stay. */
public final class Patch {
  private Patch() {}

  /** For the map at a path. A new top-level key goes before the first of {@code later}. */
  public static YamlEdit of(
      YamlEdit file,
      List<?> path,
      Map<String, Object> old,
      Map<String, Object> now,
      List<String> later) {
    YamlEdit edited = file;
    for (Map.Entry<String, Object> entry : now.entrySet()) {
      Object was = old.get(entry.getKey());
      if (was != null) {
        edited = ofValue(edited, with(path, entry.getKey()), was, entry.getValue());
      } else if (path.isEmpty()) {
        edited = edited.setBefore(entry.getKey(), entry.getValue(), later);
      } else {
        edited = edited.set(with(path, entry.getKey()), entry.getValue());
      }
    }
    for (String key : old.keySet()) {
      edited = now.containsKey(key) ? edited : edited.remove(with(path, key));
    }
    return edited;
  }

  private static YamlEdit ofValue(YamlEdit file, List<Object> path, Object was, Object value) {
    // The order of assignments is that of the new columns, so it must be the form's.
    boolean ordered = path.get(path.size() - 1).equals("set");
    if (value.equals(was) && (!ordered || keysOf(was).equals(keysOf(value)))) {
      return file;
    }
    if (!file.isAlias(path) && was instanceof List<?> old && value instanceof List<?> now) {
      return ofList(file, path, old, now);
    }
    if (!file.isAlias(path) && !keysOf(was).isEmpty() && value instanceof Map) {
      YamlEdit edited = ofMap(file, path, Items.copy(was), Items.copy(value));
      if (!ordered || keysOf(Items.at(edited, path)).equals(keysOf(value))) {
        return edited;
      }
    }
    return file.set(path, value);
  }

  /** A new key in the place of one that has gone is that entry under another name. */
  private static YamlEdit ofMap(
      YamlEdit file, List<Object> path, Map<String, Object> old, Map<String, Object> now) {
    YamlEdit edited = file;
    Map<String, Object> renamed = new LinkedHashMap<>(old);
    List<String> before = keysOf(old);
    List<String> after = keysOf(now);
    for (int i = 0; i < Math.min(before.size(), after.size()); i++) {
      if (!now.containsKey(before.get(i)) && !old.containsKey(after.get(i))) {
        edited = edited.rename(path, before.get(i), after.get(i));
        renamed.put(after.get(i), renamed.remove(before.get(i)));
      }
    }
    return of(edited, path, renamed, now, List.of());
  }

  private static YamlEdit ofList(YamlEdit file, List<Object> path, List<?> old, List<?> now) {
    YamlEdit edited = file;
    List<Object> left = new ArrayList<>(old);
    for (int at = 0; at < now.size() || !left.isEmpty(); ) {
      List<?> wanted = now.subList(at, now.size());
      boolean goes = !left.isEmpty() && !wanted.contains(left.get(0));
      if (goes && (wanted.isEmpty() || left.contains(wanted.get(0)))) {
        edited = edited.delete(path, at);
        left.remove(0);
      } else if (goes || (!left.isEmpty() && left.get(0).equals(wanted.get(0)))) {
        edited = ofValue(edited, with(path, at++), left.remove(0), wanted.get(0));
      } else {
        edited = edited.insert(path, at++, wanted.get(0));
      }
    }
    return edited;
  }

  private static List<String> keysOf(Object map) {
    return List.copyOf(Items.copy(map).keySet());
  }

  private static List<Object> with(List<?> path, Object step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
