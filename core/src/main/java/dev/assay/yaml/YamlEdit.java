package dev.assay.yaml;

import dev.assay.error.AssayException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Changes a YAML text by splicing, so that comments, quotes and line ends stay. Each edit gives a
 * new text, and is refused unless that text reads back as exactly the change asked for.
 *
 * <p>A path is a list of keys (Strings) and list positions (Integers, from 0). Values are those
 * that {@link YamlText} writes. A list item owns the comment lines directly above it.
 */
public final class YamlEdit {
  private final String text;
  private final Path file;
  private final YamlNode root;

  private YamlEdit(String text, Path file) {
    this.text = text;
    this.file = file;
    this.root = YamlFile.parse(text, file);
  }

  public static YamlEdit of(String text, Path file) {
    return new YamlEdit(YamlFile.withoutMark(text), file);
  }

  public static YamlEdit read(Path file) {
    return of(YamlFile.text(file), file);
  }

  public String text() {
    return text;
  }

  public YamlNode root() {
    return root;
  }

  /** Its comments, each from its #. */
  public List<String> comments() {
    StringBuilder between = new StringBuilder(text);
    blankScalars(root, between);
    return Pattern.compile("#.*")
        .matcher(between)
        .results()
        .map(found -> found.group().strip())
        .toList();
  }

  private static void blankScalars(YamlNode node, StringBuilder text) {
    if (node.isAlias() || node.isScalar()) {
      IntStream.range(node.span().start(), node.span().end())
          .forEach(at -> text.setCharAt(at, ' '));
    } else if (node.isList()) {
      node.items().forEach(item -> blankScalars(item, text));
    } else {
      for (YamlNode.Entry entry : node.entries()) {
        blankScalars(entry.keyNode(), text);
        blankScalars(entry.value(), text);
      }
    }
  }

  /** The text in the encoding that the file has now, ready to replace it. */
  public byte[] bytes() {
    return YamlFile.encodeLike(file, text);
  }

  /** Sets a key, making the maps above it where they are absent; or replaces a list item. */
  public YamlEdit set(List<?> path, Object value) {
    List<?> above = path.subList(0, path.size() - 1);
    Object last = path.get(path.size() - 1);
    if (last instanceof Integer index) {
      return replace(above, index, value);
    }
    String key = last.toString();
    Optional<YamlNode> map = find(above);
    if (!above.isEmpty() && map.filter(node -> !node.isNull()).isEmpty()) {
      return set(above, Map.of(key, value));
    }
    YamlNode parent = map.orElseThrow();
    return checked(
        splicer(above, parent).set(key, value),
        above,
        old -> {
          Map<Object, Object> entries = entries(old);
          entries.put(key, YamlText.plain(value));
          return entries;
        });
  }

  /** Sets a key; one that is new at the top level goes before the first of these that is there. */
  public YamlEdit setBefore(String key, Object value, List<String> later) {
    Optional<String> next = root.keys().stream().filter(later::contains).findFirst();
    if (root.has(key) || next.isEmpty() || root.span().flow()) {
      return set(List.of(key), value);
    }
    String edited = new BlockSplicer(text, root).insertBefore(next.get(), key, value);
    return checked(
        edited,
        List.of(),
        old -> {
          Map<Object, Object> entries = entries(old);
          entries.put(key, YamlText.plain(value));
          return entries;
        });
  }

  /** Gives a key another name, and leaves its place, value and comments. */
  public YamlEdit rename(List<?> map, String key, String name) {
    YamlNode parent = find(map).orElseThrow();
    Span written = parent.entries().get(parent.keys().indexOf(key)).keyNode().span();
    return checked(
        splicer(map, parent).splice(written.start(), written.end(), YamlText.inline(name)),
        map,
        old -> {
          Map<Object, Object> entries = entries(old);
          entries.put(name, entries.remove(key));
          return entries;
        });
  }

  /** Whether the value at a path is an alias, whose parts are written elsewhere. */
  public boolean isAlias(List<?> path) {
    return find(path).filter(YamlNode::isAlias).isPresent();
  }

  /** Removes a key, if it is there. */
  public YamlEdit remove(List<?> path) {
    List<?> above = path.subList(0, path.size() - 1);
    Object last = path.get(path.size() - 1);
    if (last instanceof Integer index) {
      return delete(above, index);
    }
    if (find(path).isEmpty()) {
      return this;
    }
    YamlNode map = find(above).orElseThrow();
    if (map.keys().size() == 1 && !above.isEmpty()) {
      return set(above, Map.of());
    }
    return checked(
        splicer(above, map).delete(map.keys().indexOf(last.toString())),
        above,
        old -> {
          Map<Object, Object> entries = entries(old);
          entries.remove(last.toString());
          return entries;
        });
  }

  /** Adds an item to the end of a list, making the list where it is absent. */
  public YamlEdit append(List<?> list, Object item) {
    return insert(list, size(list), item);
  }

  /** Adds an item, which then has this position. */
  public YamlEdit insert(List<?> list, int index, Object item) {
    requirePosition(index, size(list) + 1);
    if (size(list) == 0) {
      return set(list, List.of(item));
    }
    return editList(
        list, splicer(list).insert(index, item), items -> items.add(index, YamlText.plain(item)));
  }

  public YamlEdit replace(List<?> list, int index, Object item) {
    requirePosition(index, size(list));
    return editList(
        list, splicer(list).replace(index, item), items -> items.set(index, YamlText.plain(item)));
  }

  public YamlEdit delete(List<?> list, int index) {
    requirePosition(index, size(list));
    if (size(list) == 1) {
      return set(list, List.of());
    }
    return editList(list, splicer(list).delete(index), items -> items.remove(index));
  }

  /** Moves an item, with its comments, so that it then has position {@code to}. */
  public YamlEdit move(List<?> list, int from, int to) {
    requirePosition(from, size(list));
    requirePosition(to, size(list));
    List<Integer> order = new ArrayList<>(IntStream.range(0, size(list)).boxed().toList());
    order.add(to, order.remove(from));
    return editList(list, splicer(list).reorder(order), items -> items.add(to, items.remove(from)));
  }

  private YamlEdit editList(List<?> list, String edited, Consumer<List<Object>> change) {
    return checked(
        edited,
        list,
        old -> {
          List<Object> items = new ArrayList<>((List<?>) old);
          change.accept(items);
          return items;
        });
  }

  private YamlEdit checked(String edited, List<?> path, UnaryOperator<Object> change) {
    Object expected = changed(root.plain(), path, change);
    YamlEdit result;
    try {
      result = new YamlEdit(edited, file);
    } catch (AssayException e) {
      throw refusal(path);
    }
    if (!(result.root.isNull() ? Map.of() : result.root.plain()).equals(expected)) {
      throw refusal(path);
    }
    return result;
  }

  private static Object changed(Object value, List<?> path, UnaryOperator<Object> change) {
    if (path.isEmpty()) {
      return change.apply(value);
    }
    List<?> rest = path.subList(1, path.size());
    if (path.get(0) instanceof Integer index) {
      List<Object> items = new ArrayList<>((List<?>) value);
      items.set(index, changed(items.get(index), rest, change));
      return items;
    }
    Map<Object, Object> entries = entries(value);
    entries.computeIfPresent(path.get(0), (key, old) -> changed(old, rest, change));
    return entries;
  }

  private static Map<Object, Object> entries(Object value) {
    return value instanceof Map<?, ?> map ? new LinkedHashMap<>(map) : new LinkedHashMap<>();
  }

  private Splicer splicer(List<?> path) {
    return splicer(path, find(path).orElseThrow());
  }

  private Splicer splicer(List<?> path, YamlNode node) {
    if (node.isAlias()) {
      throw refusal(path);
    }
    return node.span().flow() && !node.isNull()
        ? new FlowSplicer(text, node)
        : new BlockSplicer(text, node);
  }

  /** The node at a path of keys and indexes. */
  public Optional<YamlNode> find(List<?> path) {
    Optional<YamlNode> node = Optional.of(root);
    for (Object step : path) {
      node =
          node.flatMap(
              parent ->
                  step instanceof Integer index
                      ? parent.items().stream().skip(index).findFirst()
                      : parent.find(step.toString()));
    }
    return node;
  }

  private int size(List<?> list) {
    return find(list).map(node -> node.items().size()).orElse(0);
  }

  private void requirePosition(int index, int positions) {
    if (index < 0 || index >= positions) {
      throw new AssayException("The list in " + file + " has no item " + (index + 1) + ".");
    }
  }

  /** A map or list begins where its first part does, so the place is that of its key. */
  private AssayException refusal(List<?> path) {
    Optional<YamlNode> key =
        path.isEmpty()
            ? Optional.empty()
            : find(path.subList(0, path.size() - 1)).filter(YamlNode::isMap).stream()
                .flatMap(map -> map.entries().stream())
                .filter(entry -> entry.key().equals(path.get(path.size() - 1)))
                .map(YamlNode.Entry::keyNode)
                .findFirst();
    return key.or(() -> find(path))
        .orElse(root)
        .error(
            "This part cannot be changed without changing more, perhaps because of an anchor or"
                + " alias. Edit the text of the file.");
  }
}
