package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that change a JSON value. A path that does not fit the value changes nothing. */
final class JsonEdits {
  private static final int LONGEST_ARRAY = 1_000_000;

  private JsonEdits() {}

  static void set(JsonTree root, List<Object> steps, JsonTree value, boolean creates) {
    JsonTree node = root;
    for (Object step : steps) {
      JsonTree next = node.child(step);
      if (next == null && creates) {
        next = created(node, step);
      }
      if (next == null) {
        return;
      }
      node = next;
    }
    node.become(value);
  }

  private static @Nullable JsonTree created(JsonTree parent, Object step) {
    if (parent.isNull()) {
      parent.become(step instanceof Long ? JsonTree.array(List.of()) : JsonTree.object());
    }
    if (step instanceof Long index && parent.elements != null) {
      pad(parent.elements, index + 1);
    } else if (step instanceof String key && parent.members != null) {
      parent.members.put(key, new JsonTree());
    }
    return parent.child(step);
  }

  private static void pad(List<JsonTree> elements, long size) {
    if (size > LONGEST_ARRAY) {
      throw new ValueException("A JSON array holds at most 1,000,000 elements.");
    }
    while (elements.size() < size) {
      elements.add(new JsonTree());
    }
  }

  static void append(JsonTree root, List<Object> steps, List<JsonTree> values) {
    List<JsonTree> array = arrayAt(root, steps);
    if (array != null) {
      array.addAll(values);
    }
  }

  static void insert(JsonTree root, List<Object> steps, List<JsonTree> values) {
    if (steps.isEmpty() || !(steps.get(steps.size() - 1) instanceof Long index)) {
      return;
    }
    List<JsonTree> array = arrayAt(root, steps.subList(0, steps.size() - 1));
    if (array != null) {
      pad(array, index);
      array.addAll(index.intValue(), values);
    }
  }

  /** A null there becomes an array. */
  private static @Nullable List<JsonTree> arrayAt(JsonTree root, List<Object> steps) {
    JsonTree node = root.at(steps);
    if (node != null && node.isNull()) {
      node.become(JsonTree.array(List.of()));
    }
    return node == null ? null : node.elements;
  }

  static void remove(JsonTree root, List<Object> steps) {
    if (steps.isEmpty()) {
      throw new ValueException("JSON_REMOVE cannot remove $, which is the whole value.");
    }
    Object last = steps.get(steps.size() - 1);
    JsonTree parent = root.at(steps.subList(0, steps.size() - 1));
    if (parent == null || parent.child(last) == null) {
      return;
    }
    if (last instanceof Long index) {
      requireNonNull(parent.elements).remove(index.intValue());
    } else {
      requireNonNull(parent.members).remove(last.toString());
    }
  }

  /** Leaves null in place of a value that nothing is left of. */
  static void stripNulls(JsonTree node, boolean inArrays, boolean empties) {
    Collection<JsonTree> children = node.members != null ? node.members.values() : node.elements;
    if (children == null) {
      return;
    }
    boolean strips = node.members != null || inArrays;
    for (JsonTree child : children) {
      JsonTree before = new JsonTree();
      before.become(child);
      stripNulls(child, inArrays, empties);
      if (!strips) {
        child.become(before);
      }
    }
    if (strips) {
      children.removeIf(JsonTree::isNull);
      if (empties && children.isEmpty()) {
        node.become(new JsonTree());
      }
    }
  }
}
