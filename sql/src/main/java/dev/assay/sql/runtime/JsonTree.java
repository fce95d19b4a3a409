package dev.assay.sql.runtime;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A JSON value that can be changed: an object, an array, or a scalar as its text. */
final class JsonTree {
  static final String NULL = "null";

  @Nullable SortedMap<String, JsonTree> members;
  @Nullable List<JsonTree> elements;
  private String scalar = NULL;

  static JsonTree parse(String json) {
    return new JsonReader(json, true).tree(0);
  }

  static JsonTree scalar(String text) {
    JsonTree tree = new JsonTree();
    tree.scalar = text;
    return tree;
  }

  static JsonTree array(List<JsonTree> elements) {
    JsonTree tree = new JsonTree();
    tree.elements = new ArrayList<>(elements);
    return tree;
  }

  static JsonTree object() {
    JsonTree tree = new JsonTree();
    tree.members = new TreeMap<>();
    return tree;
  }

  boolean isNull() {
    return members == null && elements == null && scalar.equals(NULL);
  }

  boolean isScalar() {
    return members == null && elements == null;
  }

  void become(JsonTree other) {
    members = other.members;
    elements = other.elements;
    scalar = other.scalar;
  }

  /** The member of this key, or the element at this index. */
  @Nullable JsonTree child(Object step) {
    if (step instanceof Long index) {
      return elements == null || index >= elements.size() ? null : elements.get(index.intValue());
    }
    return members == null ? null : members.get(step.toString());
  }

  @Nullable JsonTree at(List<Object> steps) {
    JsonTree node = this;
    for (int i = 0; node != null && i < steps.size(); i++) {
      node = node.child(steps.get(i));
    }
    return node;
  }

  @Override
  public String toString() {
    if (members != null) {
      return members.entrySet().stream()
          .map(member -> Values.jsonString(member.getKey()) + ":" + member.getValue())
          .collect(joining(",", "{", "}"));
    }
    return elements == null
        ? scalar
        : elements.stream().map(JsonTree::toString).collect(joining(",", "[", "]"));
  }
}
