package dev.assay.studio.form;

import com.google.common.base.Strings;
import dev.assay.yaml.YamlEdit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The least edits that turn one item of a file into another, so that comments and layout stay. */
public final class Patch {
  private static final int NEW = -1;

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
    List<Integer> origins =
        origins(before, after, List.copyOf(old.entrySet()), List.copyOf(now.entrySet()));
    for (int i = 0; i < after.size(); i++) {
      String was = origins.get(i) == NEW ? after.get(i) : before.get(origins.get(i));
      if (!now.containsKey(was) && !old.containsKey(after.get(i))) {
        edited = edited.rename(path, was, after.get(i));
        renamed.put(after.get(i), renamed.remove(was));
      }
    }
    return of(edited, path, renamed, now, List.of());
  }

  private static YamlEdit ofList(YamlEdit file, List<Object> path, List<?> old, List<?> now) {
    YamlEdit edited = file;
    List<Integer> origins = origins(old, now, old, now);
    for (int i = old.size() - 1; i >= 0; i--) {
      edited = origins.contains(i) ? edited : edited.delete(path, i);
    }
    for (int i = 0; i < now.size(); i++) {
      edited =
          origins.get(i) == NEW
              ? edited.insert(path, i, now.get(i))
              : ofValue(edited, with(path, i), old.get(origins.get(i)), now.get(i));
    }
    return edited;
  }

  /**
   * For each of the things now, the position of the old one that it is, in rising order. One that
   * was retyped is the likest of those that have gone from its place, by how each is {@code
   * written}.
   */
  private static List<Integer> origins(
      List<?> old, List<?> now, List<?> oldWritten, List<?> written) {
    List<Integer> origins = new ArrayList<>();
    int next = 0;
    for (int i = 0; i < now.size(); i++) {
      List<?> wanted = now.subList(i, now.size());
      String text = written.get(i).toString();
      List<Integer> gone =
          IntStream.range(next, old.size())
              .takeWhile(at -> !wanted.contains(old.get(at)))
              .boxed()
              .toList();
      int first = next + gone.size();
      long later = wanted.stream().skip(1).takeWhile(each -> !old.contains(each)).count();
      int origin =
          first < old.size() && old.get(first).equals(now.get(i))
              ? first
              : gone.stream()
                  .limit(Math.max(1, gone.size() - later))
                  .max(Comparator.comparingInt(at -> likeness(oldWritten.get(at).toString(), text)))
                  .orElse(NEW);
      origins.add(origin);
      next = Math.max(next, origin + 1);
    }
    return origins;
  }

  private static int likeness(String one, String other) {
    return Strings.commonPrefix(one, other).length() + Strings.commonSuffix(one, other).length();
  }

  private static List<String> keysOf(Object map) {
    return List.copyOf(Items.copy(map).keySet());
  }

  private static List<Object> with(List<?> path, Object step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }
}
