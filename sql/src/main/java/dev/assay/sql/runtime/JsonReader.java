package dev.assay.sql.runtime;

import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads JSON as far as it must. Like BigQuery's, it can forgive single quotes and a broken end. */
final class JsonReader {
  private static final int DEEPEST = 500;
  private static final Pattern BARE =
      Pattern.compile("true|false|null|-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?");
  private final String text;
  private final boolean canonical;
  private int at;

  /** A canonical reader is strict, sorts keys and rewrites numbers, as the JSON type does. */
  JsonReader(String text, boolean canonical) {
    this.text = text;
    this.canonical = canonical;
  }

  /** Moves to the member or element, and says whether there is one. */
  boolean enter(Object step) {
    boolean member = step instanceof String;
    if (!take(member ? '{' : '[') || peek() == (member ? '}' : ']')) {
      return false;
    }
    for (long index = 0; ; index++) {
      if (step.equals(member ? key() : index)) {
        return true;
      }
      value(0);
      if (!take(',')) {
        return false;
      }
    }
  }

  char peek() {
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at < text.length() ? text.charAt(at) : '\0';
  }

  boolean seesString() {
    return peek() == '"' || (!canonical && peek() == '\'');
  }

  boolean atEnd() {
    return peek() == '\0' && at == text.length();
  }

  /** The next value, without spaces. */
  String value(int depth) {
    if (depth > DEEPEST) {
      throw broken();
    }
    if (seesString()) {
      return Values.jsonString(string());
    }
    if (peek() == '[') {
      return "[" + String.join(",", elements(depth)) + "]";
    }
    if (take('{')) {
      return members(depth);
    }
    Matcher bare = BARE.matcher(text).region(at, text.length());
    if (!bare.lookingAt()) {
      throw broken();
    }
    at = bare.end();
    String word = bare.group();
    if (!canonical || word.matches("[a-z]+|-?\\d{1,19}")) {
      return canonical && word.equals("-0") ? "0" : word;
    }
    double number = Double.parseDouble(word);
    if (Double.isInfinite(number)) {
      throw broken();
    }
    String digits =
        Math.abs(number) >= 1e-4 && Math.abs(number) < 1e15
            ? Values.text(number)
            : Conversions.floatText(number);
    return digits.matches("-?\\d+") ? digits + ".0" : digits;
  }

  List<String> elements(int depth) {
    List<String> elements = new ArrayList<>();
    expect('[');
    if (take(']')) {
      return elements;
    }
    do {
      elements.add(value(depth + 1));
    } while (take(','));
    expect(']');
    return elements;
  }

  private String members(int depth) {
    Map<String, String> sorted = new TreeMap<>();
    List<String> written = new ArrayList<>();
    if (peek() != '}') {
      do {
        String key = key();
        String member = Values.jsonString(key) + ":" + value(depth + 1);
        sorted.putIfAbsent(key, member);
        written.add(member);
      } while (take(','));
    }
    expect('}');
    return "{" + String.join(",", canonical ? sorted.values() : written) + "}";
  }

  private String key() {
    String key = string();
    expect(':');
    return key;
  }

  String string() {
    if (!seesString()) {
      throw broken();
    }
    char quote = text.charAt(at++);
    StringBuilder value = new StringBuilder();
    for (char c = next(); c != quote; c = next()) {
      if (c != '\\') {
        value.append(c);
        continue;
      }
      char letter = next();
      int simple = "bfnrt".indexOf(letter);
      if (letter != 'u') {
        value.append(simple < 0 ? letter : "\b\f\n\r\t".charAt(simple));
        continue;
      }
      String hex = new String(new char[] {next(), next(), next(), next()});
      if (!hex.chars().allMatch(HexFormat::isHexDigit)) {
        throw broken();
      }
      value.append((char) HexFormat.fromHexDigits(hex));
    }
    return value.toString();
  }

  private char next() {
    if (at >= text.length()) {
      throw broken();
    }
    return text.charAt(at++);
  }

  private boolean take(char c) {
    boolean found = peek() == c;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char c) {
    if (!take(c)) {
      throw broken();
    }
  }

  ValueException broken() {
    return new ValueException("The text is not valid JSON, at character " + (at + 1) + ".");
  }

  /** The paths of the keys of the next value, to this depth, in order. Arrays are not entered. */
  List<String> keys(String prefix, long depth) {
    Set<String> paths = new TreeSet<>();
    if (depth < 1 || !take('{')) {
      value(0);
      return List.of();
    }
    if (peek() != '}') {
      do {
        String key = key();
        String path = prefix + (key.matches("[\\p{L}\\w]+") ? key : Values.jsonString(key));
        paths.add(path);
        paths.addAll(keys(path + ".", depth - 1));
      } while (take(','));
    }
    expect('}');
    return List.copyOf(paths);
  }
}
