package dev.assay.sql.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.error.Place;
import dev.assay.sql.parse.Token.Sort;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Divides text into tokens. A text with no place is one of Assay's templates, and may have holes.
 */
final class Lexer {
  private static final List<String> PAIRS = List.of("<=", ">=", "<>", "!=", "||", "|>", "<<", "=>");
  private final String text;
  private final @Nullable Place origin;
  private int at;
  private int positional;
  private int patternsAwaited;
  private int patternDepth;
  private int placedUpTo;
  private int line;
  private int column;

  Lexer(String text, @Nullable Place origin) {
    this.text = text;
    this.origin = origin;
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  static boolean isWordPart(char c) {
    return c == '_' || isDigit(c) || (c < 0x80 && Character.isLetter(c));
  }

  List<Token> tokens() {
    List<Token> tokens = new ArrayList<>();
    while (skipSpace()) {
      tokens.add(token());
      followPattern(tokens);
    }
    tokens.add(new Token(Sort.END, "", at, at));
    return tokens;
  }

  /** In the PATTERN of MATCH_RECOGNIZE, some signs mean other things. */
  private void followPattern(List<Token> tokens) {
    Token last = tokens.get(tokens.size() - 1);
    if (patternDepth > 0) {
      patternDepth += last.is("(") ? 1 : last.is(")") ? -1 : 0;
    } else if (patternsAwaited > 0
        && last.is("(")
        && tokens.get(tokens.size() - 2).is("PATTERN")
        && !tokens.get(tokens.size() - 3).is(".")) {
      patternsAwaited--;
      patternDepth = 1;
    } else {
      patternsAwaited += last.is("MATCH_RECOGNIZE") ? 1 : 0;
    }
  }

  Spot spot(int offset) {
    if (origin == null) {
      return Spot.NONE;
    }
    if (offset < placedUpTo || line == 0) {
      placedUpTo = 0;
      line = origin.line();
      column = origin.column();
    }
    for (; placedUpTo < offset; placedUpTo++) {
      char c = text.charAt(placedUpTo);
      line += c == '\n' ? 1 : 0;
      column = c == '\n' ? 1 : column + (Character.isLowSurrogate(c) || c == '\ufeff' ? 0 : 1);
    }
    return new Spot(new Place(origin.file(), line, column));
  }

  private boolean skipSpace() {
    while (at < text.length()) {
      char c = peek(0);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\ufeff') {
        at++;
      } else if (c == '#' || text.startsWith("--", at)) {
        while (at < text.length() && peek(0) != '\n' && peek(0) != '\r') {
          at++;
        }
      } else if (text.startsWith("/*", at)) {
        int end = text.indexOf("*/", at + 2);
        if (end < 0) {
          throw wrong(at, "This comment is never closed. End it with */.");
        }
        at = end + 2;
      } else {
        return true;
      }
    }
    return false;
  }

  private Token token() {
    int start = at;
    char c = peek(0);
    if (patternDepth > 0 && "?{}$|".indexOf(c) >= 0) {
      return new Token(Sort.SYMBOL, String.valueOf(c), start, ++at);
    }
    if (c == '\'' || c == '"' || c == '`') {
      return quoted(start, "");
    }
    if (isDigit(c) || (c == '.' && isDigit(peek(1)) && (at == 0 || !isWordPart(peek(-1))))) {
      return number();
    }
    if (isWordPart(c)) {
      while (isWordPart(peek(0))) {
        at++;
      }
      String word = text.substring(start, at);
      boolean prefix = (peek(0) == '\'' || peek(0) == '"') && word.matches("(?i)r|b|rb|br");
      return prefix
          ? quoted(start, word.toLowerCase(Locale.ROOT))
          : new Token(Sort.WORD, word, start, at);
    }
    if (c == '?') {
      return new Token(Sort.PARAMETER, Parameter.nameAt(positional++), start, ++at);
    }
    if (c == '@' && peek(1) == '@' && isWordPart(peek(2))) {
      // A system variable is a parameter whose name starts with the second sign.
      at++;
    }
    if ((c == '@' || (c == '$' && origin == null)) && isWordPart(peek(1))) {
      do {
        at++;
      } while (isWordPart(peek(0)));
      String name = text.substring(start + 1, at);
      return c == '@'
          ? new Token(Sort.PARAMETER, name, start, at)
          : new Token(Sort.QUOTED_NAME, Symbol.of(name).name(), start, at);
    }
    if (c == '{' && origin == null) {
      at = text.indexOf('}', at) + 1;
      return new Token(Sort.HOLE, text.substring(start + 1, at - 1), start, at);
    }
    for (String pair : PAIRS) {
      if (text.startsWith(pair, at)) {
        at += 2;
        return new Token(Sort.SYMBOL, pair, start, at);
      }
    }
    if ("()[],.:;+-*/=<>&|^~".indexOf(c) < 0) {
      String advice =
          "‘’“”".indexOf(c) >= 0
              ? "Use straight quotes."
              : Character.isLetter(c)
                  ? "Put a name with such letters in backticks."
                  : "Remove it, or put it in quotes.";
      throw wrong(
          at,
          "The character "
              + Character.toString(text.codePointAt(at))
              + " cannot stand here. "
              + advice);
    }
    return new Token(Sort.SYMBOL, String.valueOf(c), start, ++at);
  }

  private Token number() {
    int start = at;
    if (!text.regionMatches(true, at, "0x", 0, 2)) {
      while (isDigit(peek(0))) {
        at++;
      }
      boolean exponentNext =
          (peek(1) == 'e' || peek(1) == 'E')
              && (isDigit(peek(2)) || peek(2) == '-' || peek(2) == '+');
      if (peek(0) == '.' && (isDigit(peek(1)) || !isWordPart(peek(1)) || exponentNext)) {
        at++;
        while (isDigit(peek(0))) {
          at++;
        }
      }
      if ((peek(0) == 'e' || peek(0) == 'E') && (peek(1) == '-' || peek(1) == '+')) {
        at += 2;
      }
    }
    while (isWordPart(peek(0))) {
      at++;
    }
    return new Token(Sort.NUMBER, text.substring(start, at), start, at);
  }

  private Token quoted(int start, String prefix) {
    String quote = String.valueOf(peek(0));
    String close =
        !quote.equals("`") && text.startsWith(quote.repeat(3), at) ? quote.repeat(3) : quote;
    boolean bytes = prefix.contains("b");
    StringBuilder value = new StringBuilder();
    at += close.length();
    while (!text.startsWith(close, at)) {
      if (at >= text.length() || (peek(0) == '\n' && close.length() == 1)) {
        throw wrong(start, "This quote is never closed. End it with " + close + ".");
      }
      if (peek(0) == '\\' && !prefix.contains("r")) {
        value.appendCodePoint(escape(bytes));
        continue;
      }
      int length =
          peek(0) == '\\' && at + 1 < text.length() ? 2 : Character.charCount(text.codePointAt(at));
      String part = text.substring(at, at + length);
      value.append(bytes ? new String(part.getBytes(UTF_8), StandardCharsets.ISO_8859_1) : part);
      at += length;
    }
    at += close.length();
    if (quote.equals("`") && (value.isEmpty() || Symbol.isInternal(value.toString()))) {
      throw wrong(start, "A name cannot be empty, or start with half a character.");
    }
    return new Token(
        quote.equals("`") ? Sort.QUOTED_NAME : bytes ? Sort.BYTES : Sort.STRING,
        value.toString(),
        start,
        at);
  }

  private int escape(boolean bytes) {
    int start = at;
    char c = peek(1);
    int simple = "abfnrtv\\?\"'`".indexOf(c);
    at += 2;
    if (simple >= 0) {
      return "\007\b\f\n\r\t\013\\?\"'`".charAt(simple);
    }
    boolean octal = c >= '0' && c <= '3';
    int digits = octal || c == 'x' || c == 'X' ? 2 : bytes ? 0 : c == 'u' ? 4 : c == 'U' ? 8 : 0;
    String code =
        text.substring(
            Math.min(text.length(), octal ? at - 1 : at), Math.min(text.length(), at + digits));
    at += digits;
    if (at <= text.length() && code.matches(octal ? "[0-7]+" : "[0-9a-fA-F]+")) {
      long point = Long.parseLong(code, octal ? 8 : 16);
      if (point <= Character.MAX_CODE_POINT && (point < 0xd800 || point > 0xdfff)) {
        return (int) point;
      }
    }
    throw wrong(
        start,
        "\\"
            + c
            + " is not an escape. For a regular expression, write r before the quote: r'\\d'.");
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  private SqlException wrong(int offset, String problem) {
    return new SqlException(spot(offset), problem);
  }
}
