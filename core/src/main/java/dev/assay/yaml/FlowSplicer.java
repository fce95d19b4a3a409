package dev.assay.yaml;

/** Edits a list or map that is written in brackets or braces. */
final class FlowSplicer extends Splicer {
  FlowSplicer(String text, YamlNode node) {
    super(text, node);
  }

  @Override
  String set(String key, Object value) {
    String entry = YamlText.inline(key) + ": " + YamlText.inline(value);
    int index = node.keys().indexOf(key);
    return index < 0 ? add(size(), entry) : overwrite(index, entry);
  }

  @Override
  String insert(int index, Object item) {
    return add(index, YamlText.inline(item));
  }

  @Override
  String replace(int index, Object item) {
    return overwrite(index, YamlText.inline(item));
  }

  @Override
  String delete(int index) {
    Span gone = extent(index);
    if (index + 1 < size()) {
      return splice(gone.start(), extent(index + 1).start(), "");
    }
    return splice(index == 0 ? gone.start() : extent(index - 1).end(), gone.end(), "");
  }

  @Override
  Span extent(int index) {
    YamlNode first = node.isList() ? value(index) : node.entries().get(index).keyNode();
    return new Span(first.span().start(), value(index).span().end(), true);
  }

  private String overwrite(int index, String written) {
    return splice(extent(index).start(), extent(index).end(), written);
  }

  private String add(int index, String written) {
    if (index < size()) {
      return splice(extent(index).start(), extent(index).start(), written + ", ");
    }
    int end = index == 0 ? node.span().end() - 1 : extent(index - 1).end();
    return splice(end, end, index == 0 ? written : ", " + written);
  }
}
