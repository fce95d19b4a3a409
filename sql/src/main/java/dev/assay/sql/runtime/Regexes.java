package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Regular expressions with RE2's syntax and meaning, run by Java. */
public final class Regexes {
  private static final int MOST_CACHED = 1000;
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();
  private static final Pattern NOT_RE2 =
      Pattern.compile("\\(\\?(?:<?[=!]|>)|[*+?}]\\+|\\\\[1-9ZGhHRXku](?!\\d)");
  private static final Pattern POSIX_CLASS = Pattern.compile("\\[:(\\^?)([a-z]+):\\]");

  private Regexes() {}

  /** The pattern for RE2 text, or a {@link ValueException}. */
  public static Pattern compile(String regex) {
    Pattern known = COMPILED.get(regex);
    if (known != null) {
      return known;
    }
    try {
      known = Pattern.compile(forJava(regex));
    } catch (PatternSyntaxException e) {
      throw new ValueException(
          "The regular expression " + regex + " is not valid: " + e.getDescription() + ".");
    }
    if (COMPILED.size() < MOST_CACHED) {
      COMPILED.put(regex, known);
    }
    return known;
  }

  /** The one group that the extracting functions return; 0 for the whole match. */
  public static int extractedGroup(String regex) {
    int groups = compile(regex).matcher("").groupCount();
    if (groups > 1) {
      throw new ValueException(
          "The regular expression may have one capturing group at most. Write the others as (?:...).");
    }
    return groups;
  }

  /** Checks that a replacement names only groups that exist. */
  public static void checkReplacement(String regex, String replacement) {
    int groups = compile(regex).matcher("").groupCount();
    for (int at = replacement.indexOf('\\'); at >= 0; at = replacement.indexOf('\\', at + 2)) {
      char next = at + 1 < replacement.length() ? replacement.charAt(at + 1) : ' ';
      if (next != '\\' && (next < '0' || next > '0' + Math.min(9, groups))) {
        throw new ValueException(
            "In a replacement, a backslash goes before another, or before the number of a group.");
      }
    }
  }

  /** Text that matches only itself. */
  public static String quote(String text) {
    return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
  }

  static @Nullable String extract(String text, String regex, long position, long occurrence) {
    Matcher found = occurrence(text, regex, position, occurrence);
    return found == null ? null : found.group(extractedGroup(regex));
  }

  /** REGEXP_INSTR. {@code side} is 0 for the start of the match, and 1 for just after it. */
  static long position(String text, String regex, long position, long occurrence, long side) {
    if (side != 0 && side != 1) {
      throw new ValueException("The last argument of REGEXP_INSTR is 0 or 1.");
    }
    Matcher found = occurrence(text, regex, position, occurrence);
    int group = extractedGroup(regex);
    if (found == null || text.isEmpty() || regex.isEmpty() || found.group(group) == null) {
      return 0;
    }
    int start = text.offsetByCodePoints(0, (int) position - 1);
    int within =
        group == 0 && found.group().isEmpty()
            ? resumesAt(found, text.substring(start))
            : side == 0 ? found.start(group) : found.end(group);
    return text.codePointCount(0, start + within) + 1L;
  }

  /** Google steps over a character after an empty match, and looks no further at the end. */
  private static int resumesAt(Matcher found, String text) {
    return found.start() == found.end() && found.end() < text.length()
        ? text.offsetByCodePoints(found.end(), 1)
        : found.end();
  }

  /** A match in the text from a position on. */
  private static @Nullable Matcher occurrence(
      String text, String regex, long position, long occurrence) {
    extractedGroup(regex);
    if (position < 1 || occurrence < 1) {
      throw new ValueException("The position and the occurrence count from 1.");
    }
    if (position > Math.max(1, text.codePointCount(0, text.length()))) {
      return null;
    }
    String rest = text.substring(text.offsetByCodePoints(0, (int) position - 1));
    Matcher matcher = compile(regex).matcher(rest);
    for (long seen = 0; seen < occurrence; seen++) {
      if ((seen > 0 && resumesAt(matcher, rest) == rest.length()) || !matcher.find()) {
        return null;
      }
    }
    return matcher;
  }

  static List<String> extractAll(String text, String regex) {
    int group = extractedGroup(regex);
    Matcher matcher =
        compile(regex).matcher(text).useAnchoringBounds(false).useTransparentBounds(true);
    List<String> found = new ArrayList<>();
    int at = 0;
    while ((at < text.length() || at == 0) && matcher.region(at, text.length()).find()) {
      found.add(requireNonNullElse(matcher.group(group), ""));
      at = Math.max(1, resumesAt(matcher, text));
    }
    return found;
  }

  static String replace(String text, String regex, String replacement) {
    checkReplacement(regex, replacement);
    Matcher matcher = compile(regex).matcher(text);
    StringBuilder result = new StringBuilder();
    int end = -1;
    while (matcher.find()) {
      boolean insidePair =
          matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()));
      if (matcher.end() == end || insidePair) {
        continue;
      }
      result.append(text, Math.max(0, end), matcher.start());
      for (int i = 0; i < replacement.length(); i++) {
        char c = replacement.charAt(i);
        if (c != '\\' || replacement.charAt(++i) == '\\') {
          result.append(c);
        } else {
          result.append(requireNonNullElse(matcher.group(replacement.charAt(i) - '0'), ""));
        }
      }
      end = matcher.end();
    }
    return result.append(text, Math.max(0, end), text.length()).toString();
  }

  static boolean like(String text, String pattern) {
    StringBuilder regex = new StringBuilder("(?s)");
    for (int i = 0; i < pattern.length(); i++) {
      char c = pattern.charAt(i);
      if (c == '\\' && ++i == pattern.length()) {
        throw new ValueException("A LIKE pattern cannot end with a backslash.");
      }
      regex.append(c == '%' ? ".*" : c == '_' ? "." : quote(String.valueOf(pattern.charAt(i))));
    }
    return compile(regex.toString()).matcher(text).matches();
  }

  /** The same expression in Java's syntax. */
  public static String forJava(String regex) {
    StringBuilder java = new StringBuilder("(?du)");
    boolean multiline = regex.matches("(?s).*\\(\\?[isU]*m.*");
    int classStart = -1;
    for (int i = 0; i < regex.length(); i++) {
      char c = regex.charAt(i);
      Matcher posix = POSIX_CLASS.matcher(regex).region(i, regex.length());
      if (classStart < 0
          && NOT_RE2.matcher(regex).region(i, regex.length()).lookingAt()
          && !closesProperty(regex, i)) {
        throw new ValueException(
            "The regular expression "
                + regex
                + " uses a look-around, back-reference or other form that RE2 lacks.");
      }
      if (c == '\\' && i + 1 < regex.length()) {
        i = escape(regex, i + 1, classStart >= 0, java);
      } else if (classStart >= 0 && posix.lookingAt()) {
        String name =
            switch (posix.group(2)) {
              case "xdigit" -> "XDigit";
              case "ascii" -> "ASCII";
              default ->
                  Character.toUpperCase(posix.group(2).charAt(0)) + posix.group(2).substring(1);
            };
        java.append(
            name.equals("Word")
                ? "\\w"
                : (posix.group(1).isEmpty() ? "\\p{" : "\\P{") + name + "}");
        i = posix.end() - 1;
      } else if (classStart >= 0) {
        boolean closes = c == ']' && i > classStart;
        java.append(!closes && "[]&".indexOf(c) >= 0 ? "\\" : "").append(c);
        classStart = closes ? -1 : classStart;
      } else if (regex.startsWith("(?P<", i) || regex.startsWith("(?<", i)) {
        java.append('(');
        i = Math.max(i, regex.indexOf('>', i));
      } else if (c == '{' && !regex.substring(i).matches("(?s)\\{\\d+(,\\d*)?\\}.*")) {
        java.append("\\{");
      } else {
        java.append(c == '$' && !multiline ? "\\z" : String.valueOf(c));
        classStart = c == '[' ? i + (regex.startsWith("^", i + 1) ? 2 : 1) : -1;
      }
    }
    return java.toString();
  }

  private static boolean closesProperty(String regex, int at) {
    return regex.charAt(at) == '}'
        && !regex.substring(0, at).matches("(?s).*(?<!x)\\{\\d+(,\\d*)?");
  }

  /** Writes the escape whose letter is at this index, and gives the index of its last character. */
  private static int escape(String regex, int at, boolean inClass, StringBuilder java) {
    char letter = regex.charAt(at);
    int close = regex.startsWith("{", at + 1) ? regex.indexOf('}', at) : -1;
    if (close > 0 && "pPx".indexOf(letter) >= 0) {
      String name = regex.substring(at + 2, close);
      java.append('\\')
          .append(letter)
          .append(letter != 'x' && name.length() > 2 ? "{Is" : "{")
          .append(name)
          .append('}');
      return close;
    }
    if (letter == 'Q') {
      int end = regex.indexOf("\\E", at);
      java.append(quote(regex.substring(at + 1, end < 0 ? regex.length() : end)));
      return end < 0 ? regex.length() : end + 1;
    }
    java.append(
        switch (letter) {
          case 's' -> inClass ? " \\t\\n\\f\\r" : "[ \\t\\n\\f\\r]";
          case 'S' -> "[^ \\t\\n\\f\\r]";
          case 'b' -> "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))";
          case 'B' -> "(?:(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w))";
          default -> "\\" + letter;
        });
    return at;
  }
}
