package dev.assay.yaml;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes Maps, Collections and scalars as a person would. Any other object is a scalar, by its
 * {@code toString}. Text is quoted only where {@link YamlFile} would read something else.
 */
public final class YamlText {
  /** A map or list to write in braces or brackets, on one line. */
  public record Inline(Object value) {}

  private static final int WIDTH = 100;
  private static final Pattern NOT_PLAIN =
      Pattern.compile(
          "^$|^[\\s,\\[\\]{}#&*!|>'\"%@`]|^[-?:](?:\\s|$)|^(?:---|\\.\\.\\.)|\\s$|:(?:\\s|$)|\\s#"
              + "|^(?:~|null|Null|NULL|<<)$");
  private static final Pattern NOT_PLAIN_INLINE = Pattern.compile("[,\\[\\]{}?]|^:");

  private YamlText() {}

  /** A scalar on one line, to stand after a key or a dash. */
  public static String scalar(Object value) {
    if (isNull(value)) {
      return "null";
    }
    String text = textOf(value);
    return NOT_PLAIN.matcher(text).find() || needsEscapes(text) ? quoted(text) : text;
  }

  /** A value on one line, with brackets and braces. */
  public static String inline(Object value) {
    if (value instanceof Inline wrapped) {
      return inline(wrapped.value());
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> inline(entry.getKey()) + ": " + inline(entry.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(YamlText::inline).collect(Collectors.joining(", ", "[", "]"));
    }
    String text = textOf(value);
    return !isNull(value) && NOT_PLAIN_INLINE.matcher(text).find() ? quoted(text) : scalar(value);
  }

  /** A value as indented lines, each ending in a line feed. Short lists of scalars take one. */
  public static String block(Object value) {
    return String.join("\n", lines(value)) + "\n";
  }

  /** Text as comment lines, each ending in a line feed, whatever characters it holds. */
  public static String comment(String text) {
    StringBuilder comment = new StringBuilder();
    for (String line : text.split("\\R", -1)) {
      comment.append(line.isEmpty() ? "#" : "# ");
      line.codePoints().forEach(point -> comment.appendCodePoint(isUnsafe(point) ? ' ' : point));
      comment.append('\n');
    }
    return comment.toString();
  }

  static List<String> lines(Object value) {
    List<String> lines = new ArrayList<>();
    if (value instanceof Map<?, ?> map && !map.isEmpty()) {
      map.forEach((key, each) -> lines.addAll(entry(key, each)));
    } else if (value instanceof Collection<?> items && !items.isEmpty()) {
      items.forEach(each -> lines.addAll(item(each)));
    } else {
      lines.add(isScalar(value) ? scalar(value) : inline(value));
    }
    return lines;
  }

  static List<String> entry(Object key, Object value) {
    String head = scalar(key) + ":";
    if (isLiteralBlock(value)) {
      return under(head + " |-", List.of(textOf(value).split("\n", -1)));
    }
    if (isScalar(value)) {
      return List.of(head + " " + scalar(value));
    }
    return fitsOneLine(value) ? List.of(head + " " + inline(value)) : under(head, lines(value));
  }

  static List<String> item(Object value) {
    List<String> body =
        !isScalar(value) && fitsOneLine(value) ? List.of(inline(value)) : lines(value);
    return under("- " + body.get(0), body.subList(1, body.size()));
  }

  /** A value as {@link YamlNode#plain} gives it back once it has been written. */
  static Object plain(Object value) {
    if (value instanceof Inline wrapped) {
      return plain(wrapped.value());
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .collect(Collectors.toMap(each -> textOf(each.getKey()), each -> plain(each.getValue())));
    }
    return value instanceof Collection<?> items
        ? items.stream().map(YamlText::plain).collect(Collectors.toCollection(ArrayList::new))
        : isNull(value) ? "null" : textOf(value);
  }

  private static List<String> under(String head, List<String> body) {
    List<String> lines = new ArrayList<>(List.of(head));
    body.forEach(line -> lines.add(line.isEmpty() ? line : "  " + line));
    return lines;
  }

  /** An empty Optional stands for YAML's null. */
  private static boolean isNull(Object value) {
    return value instanceof Optional<?> optional && optional.isEmpty();
  }

  private static boolean isScalar(Object value) {
    return !(value instanceof Map || value instanceof Collection || value instanceof Inline);
  }

  private static boolean fitsOneLine(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().allMatch(YamlText::isScalar) && inline(items).length() < WIDTH - 20;
    }
    return !(value instanceof Map<?, ?> map) || map.isEmpty();
  }

  private static boolean isLiteralBlock(Object value) {
    return value instanceof String text
        && text.contains("\n")
        && text.equals(text.strip())
        && !needsEscapes(text.replace('\n', ' '));
  }

  private static String textOf(Object value) {
    return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
  }

  private static String quoted(String text) {
    boolean suitsDouble = !text.contains("\\") && !text.contains("\"");
    if (!needsEscapes(text) && !suitsDouble) {
      return "'" + text.replace("'", "''") + "'";
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int point : text.codePoints().toArray()) {
      if (point == '"' || point == '\\') {
        quoted.append('\\').appendCodePoint(point);
      } else if (point == '\n' || point == '\t') {
        quoted.append(point == '\n' ? "\\n" : "\\t");
      } else if (isUnsafe(point)) {
        quoted.append(String.format(point > 0xffff ? "\\U%08x" : "\\u%04x", point));
      } else {
        quoted.appendCodePoint(point);
      }
    }
    return quoted.append('"').toString();
  }

  private static boolean needsEscapes(String text) {
    return text.codePoints().anyMatch(YamlText::isUnsafe);
  }

  /** Characters that YAML forbids, or that a reader of the file could not see. */
  private static boolean isUnsafe(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> point != ' ' && Character.isSpaceChar(point);
    };
  }
}
