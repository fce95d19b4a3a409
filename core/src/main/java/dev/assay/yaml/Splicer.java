package dev.assay.yaml;

import java.util.List;

/** Edits one list or map in a text. Each method gives the whole new text. */
abstract sealed class Splicer permits BlockSplicer, FlowSplicer {
  final String text;
  final YamlNode node;

  Splicer(String text, YamlNode node) {
    this.text = text;
    this.node = node;
  }

  abstract String set(String key, Object value);

  abstract String insert(int index, Object item);

  abstract String replace(int index, Object item);

  /** Deletes an item or an entry. */
  abstract String delete(int index);

  /** The text of an item or entry that moves with it. */
  abstract Span extent(int index);

  /** Puts the items in this order; what stands between them stays where it is. */
  final String reorder(List<Integer> order) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (int slot = 0; slot < order.size(); slot++) {
      Span place = extent(slot);
      Span moved = extent(order.get(slot));
      result.append(text, copied, place.start()).append(text, moved.start(), moved.end());
      copied = place.end();
    }
    return result.append(text, copied, text.length()).toString();
  }

  final int size() {
    return node.isList() ? node.items().size() : node.keys().size();
  }

  final YamlNode value(int index) {
    return node.isList() ? node.items().get(index) : node.entries().get(index).value();
  }

  final String splice(int start, int end, String replacement) {
    return text.substring(0, start) + replacement + text.substring(end);
  }
}
