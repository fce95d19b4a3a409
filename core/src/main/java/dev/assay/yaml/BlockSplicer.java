package dev.assay.yaml;

import java.util.ArrayList;
import java.util.List;

/** Edits a list or map that is written as indented lines. */
final class BlockSplicer extends Splicer {
  private final String lineEnd;

  BlockSplicer(String text, YamlNode node) {
    super(text, node);
    this.lineEnd = text.contains("\r\n") ? "\r\n" : "\n";
  }

  @Override
  String set(String key, Object value) {
    int index = node.keys().indexOf(key);
    if (size() == 0) {
      String before = text.isEmpty() || text.endsWith("\n") ? text : text + lineEnd;
      return before + String.join(lineEnd, YamlText.entry(key, value)) + lineEnd;
    }
    if (index < 0) {
      return add(size(), YamlText.entry(key, value));
    }
    YamlNode old = value(index);
    boolean wasInline = old.isMap() && old.span().flow() && !old.keys().isEmpty();
    return overwrite(index, YamlText.entry(key, wasInline ? new YamlText.Inline(value) : value));
  }

  String insertBefore(String next, String key, Object value) {
    return add(node.keys().indexOf(next), YamlText.entry(key, value));
  }

  @Override
  String insert(int index, Object item) {
    return add(index, YamlText.item(item));
  }

  @Override
  String replace(int index, Object item) {
    return overwrite(index, YamlText.item(item));
  }

  @Override
  String delete(int index) {
    Span gone = extent(index);
    if (!startsLine(start(index))) {
      // The first key of a list item shares its line with the dash.
      return splice(gone.start(), extent(index + 1).start(), "");
    }
    int next = text.indexOf('\n', gone.end());
    return splice(lineStart(gone.start()), next < 0 ? text.length() : next + 1, "");
  }

  @Override
  Span extent(int index) {
    int start = start(index);
    if (startsLine(start)) {
      int floor = index == 0 ? 0 : end(index - 1);
      String margin = " ".repeat(column(index)) + "#";
      for (int line = lineStart(start); line > floor; ) {
        line = lineStart(line - 1);
        // The comment that opens a file belongs to the file.
        if (line < floor
            || !text.startsWith(margin, line)
            || (index == 0 && node.isMap() && column(0) == 0)) {
          break;
        }
        start = line + margin.length() - 1;
      }
    }
    return new Span(start, end(index), false);
  }

  /** Rewrites an item or entry. The comments on its first and last lines move to the new first. */
  private String overwrite(int index, List<String> lines) {
    List<String> written = new ArrayList<>(lines);
    Span old = value(index).span();
    String remark = text.substring(old.end(), end(index));
    if (node.isMap() && lineStart(old.start()) > start(index)) {
      int afterKey = node.entries().get(index).keyNode().span().end();
      remark = text.substring(afterKey, endOfLine(afterKey)).replaceFirst("^\\s*:", "") + remark;
    }
    if (remark.contains("#")) {
      written.set(0, written.get(0) + remark);
    }
    return splice(start(index), end(index), indented(written));
  }

  private String add(int index, List<String> lines) {
    String margin = lineEnd + " ".repeat(column(0));
    if (index < size()) {
      int start = extent(index).start();
      return splice(start, start, indented(lines) + margin);
    }
    int end = end(index - 1);
    return splice(end, end, margin + indented(lines));
  }

  private String indented(List<String> lines) {
    return String.join(lineEnd + " ".repeat(column(0)), lines);
  }

  /** Where an entry's key or an item's dash stands. */
  private int start(int index) {
    if (node.isMap()) {
      return node.entries().get(index).keyNode().span().start();
    }
    int at = index == 0 ? node.span().start() : end(index - 1);
    while (text.charAt(at) != '-' || (at > 0 && !Character.isWhitespace(text.charAt(at - 1)))) {
      at = text.charAt(at) == '#' ? endOfLine(at) : at + 1;
    }
    return at;
  }

  private int end(int index) {
    return endOfLine(value(index).span().end());
  }

  private int column(int index) {
    return start(index) - lineStart(start(index));
  }

  private boolean startsLine(int offset) {
    return text.substring(lineStart(offset), offset).isBlank();
  }

  private int lineStart(int offset) {
    return text.lastIndexOf('\n', offset - 1) + 1;
  }

  private int endOfLine(int offset) {
    int end = offset;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }
}
