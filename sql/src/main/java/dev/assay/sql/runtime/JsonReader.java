package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON as far as it must. Like BigQuery's, it can forgive single quotes and a broken end. */
final class JsonReader {
  private static final int DEEPEST = 500;
  private static final Pattern WHOLE = Pattern.compile("-?\\d+");
  private static final Pattern BARE =
      Pattern.compile("true|false|null|-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][-+]?\\d+)?");
  private final String text;
  private final boolean canonical;
  private int at;
  private @Nullable String rounded;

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
    if (!canonical || Character.isLetter(word.charAt(0)) || isWhole(word)) {
      return canonical && word.equals("-0") ? "0" : word;
    }
    double number = Double.parseDouble(word);
    if (Double.isInfinite(number)) {
      throw broken();
    }
    rounded = survivesAsDouble(word) ? rounded : word;
    String digits =
        Math.abs(number) >= 1e-4 && Math.abs(number) < 1e15
            ? Values.text(number)
            : Conversions.floatText(number);
    return WHOLE.matcher(digits).matches() ? digits + ".0" : digits;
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

  /** A number that a canonical reader has had to round. */
  @Nullable String rounded() {
    return rounded;
  }

  /** JSON keeps whole numbers of 64 bits, with a sign or without. */
  private static boolean isWhole(String word) {
    return (word.length() <= 18 && WHOLE.matcher(word).matches())
        || (word.length() <= 21
            && WHOLE.matcher(word).matches()
            && new BigInteger(word).bitLength() <= (word.startsWith("-") ? 63 : 64));
  }

  static boolean survivesAsDouble(String number) {
    BigDecimal exact = new BigDecimal(number);
    double value = exact.doubleValue();
    return exact.stripTrailingZeros().precision() <= 17
        && Double.isFinite(value)
        && new BigDecimal(value)
                .round(new MathContext(exact.stripTrailingZeros().precision()))
                .compareTo(exact)
            == 0;
  }

  /** The values of the next object's members, in their order. */
  List<String> values() {
    List<String> values = new ArrayList<>();
    expect('{');
    do {
      key();
      values.add(value(0));
    } while (take(','));
    return values;
  }

  /** The next value. Of two members with one key, the first counts. */
  JsonTree tree(int depth) {
    boolean object = peek() == '{';
    if (depth > DEEPEST || (!object && peek() != '[')) {
      return JsonTree.scalar(value(depth));
    }
    at++;
    JsonTree tree = object ? JsonTree.object() : JsonTree.array(List.of());
    for (boolean first = true; first ? peek() != (object ? '}' : ']') : take(','); first = false) {
      if (tree.members != null) {
        tree.members.putIfAbsent(key(), tree(depth + 1));
      } else {
        requireNonNull(tree.elements).add(tree(depth + 1));
      }
    }
    expect(object ? '}' : ']');
    return tree;
  }
}
