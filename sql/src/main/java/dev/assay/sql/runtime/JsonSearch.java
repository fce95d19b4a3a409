package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.type.Values;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The functions that look through the whole of a JSON value. */
final class JsonSearch {
  private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}\\w]+");

  private JsonSearch() {}

  /** How many arrays in a row a mode looks into. */
  static int arraysOpened(String mode) {
    return switch (mode.toLowerCase(Locale.ROOT).strip().replaceAll("\\s+", " ")) {
      case "strict" -> 0;
      case "lax" -> 1;
      case "lax recursive", "recursive lax" -> Integer.MAX_VALUE;
      default ->
          throw new ValueException(
              "The mode is 'strict', 'lax' or 'lax recursive', not '" + mode + "'.");
    };
  }

  /** All that a lax path finds. A key opens arrays, and index 0 takes any other value for one. */
  static List<JsonTree> lax(JsonTree root, List<Object> steps, int arrays) {
    List<JsonTree> found = List.of(root);
    for (Object step : steps) {
      found =
          found.stream()
              .flatMap(
                  node ->
                      step instanceof String
                          ? opened(node, arrays)
                          : Stream.of(node.elements == null ? JsonTree.array(List.of(node)) : node))
              .flatMap(node -> Stream.ofNullable(node.child(step)))
              .toList();
    }
    return found;
  }

  static Stream<JsonTree> opened(JsonTree node, int arrays) {
    return node.elements == null || arrays == 0
        ? Stream.of(node)
        : node.elements.stream().flatMap(element -> opened(element, arrays - 1));
  }

  static List<String> keys(JsonTree root, long depth, String mode) {
    if (depth < 1) {
      throw new ValueException("The depth of JSON_KEYS is 1 or more.");
    }
    SortedSet<String> paths = new TreeSet<>();
    addKeys(root, "", depth, arraysOpened(mode), paths);
    return List.copyOf(paths);
  }

  private static void addKeys(
      JsonTree node, String prefix, long depth, int arrays, Set<String> paths) {
    for (JsonTree object : opened(node, arrays).toList()) {
      if (object.members != null && depth > 0) {
        object.members.forEach(
            (key, value) -> {
              String path =
                  prefix + (PLAIN_KEY.matcher(key).matches() ? key : Values.jsonString(key));
              paths.add(path);
              addKeys(value, path + ".", depth - 1, arrays, paths);
            });
      }
    }
  }

  /** CONTAINS_SUBSTR, of text that is folded already. */
  static boolean contains(JsonTree node, String sought, String scope) {
    if (!scope.matches("JSON_(KEYS|VALUES|KEYS_AND_VALUES)")) {
      throw new ValueException(
          "json_scope is JSON_VALUES, JSON_KEYS or JSON_KEYS_AND_VALUES, not " + scope + ".");
    }
    Predicate<String> holds = text -> Texts.fold(text, Normalizer.Form.NFKC).contains(sought);
    if (node.isScalar()) {
      return scope.endsWith("VALUES")
          && !node.isNull()
          && holds.test(requireNonNull(JsonPaths.scalar(node.toString())));
    }
    return (node.members != null
            && scope.contains("KEYS")
            && node.members.keySet().stream().anyMatch(holds))
        || (node.members != null ? node.members.values() : requireNonNull(node.elements))
            .stream().anyMatch(child -> contains(child, sought, scope));
  }
}
