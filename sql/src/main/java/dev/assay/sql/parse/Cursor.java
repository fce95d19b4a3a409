package dev.assay.sql.parse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.error.Place;
import dev.assay.sql.function.Refusals;
import dev.assay.sql.parse.Token.Sort;
import dev.assay.sql.print.GoogleSql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A position among tokens, and the small readings that every part of the parser shares. */
final class Cursor {
  private static final int LONGEST = 1024 * 1024;
  private static final int DEEPEST = 200;
  final Catalog catalog;
  private final String text;
  private final Lexer lexer;
  private final List<Token> tokens;
  private final List<@Nullable Object> arguments;
  private int at;
  private int depth;

  Cursor(String text, @Nullable Place origin, Catalog catalog, List<@Nullable Object> arguments) {
    if (origin != null && (text.length() > LONGEST || text.getBytes(UTF_8).length > LONGEST)) {
      throw new SqlException(
          new Spot(origin),
          "The SQL is longer than 1 MB, which is BigQuery's limit too. Split it up.");
    }
    this.text = text;
    this.catalog = catalog;
    this.arguments = arguments;
    lexer = new Lexer(text, origin);
    tokens = lexer.tokens();
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    return tokens.get(Math.min(at + ahead, tokens.size() - 1));
  }

  Token next() {
    Token token = peek();
    at++;
    return token;
  }

  Spot spot() {
    return lexer.spot(peek().start());
  }

  /** Where a piece of the text starts. */
  record Mark(int offset, Spot spot) {}

  Mark mark() {
    return new Mark(peek().start(), spot());
  }

  Fragment since(Mark start) {
    return new Fragment(
        text.substring(start.offset(), peek(-1).end()), requireNonNull(start.spot().place()));
  }

  /** The text of what a reader takes. */
  Fragment fragment(Supplier<?> reader) {
    Mark start = mark();
    var unused = reader.get();
    return since(start);
  }

  String withValues() {
    StringBuilder filled = new StringBuilder();
    int copied = 0;
    for (Token token : tokens) {
      Parameter given =
          token.sort() == Sort.PARAMETER ? catalog.parameter(token.text()).orElse(null) : null;
      if (given != null) {
        String literal = GoogleSql.literal(given.value(), given.type());
        filled.append(text, copied, token.start()).append(' ');
        filled.append(literal.startsWith("-") ? "(" + literal + ")" : literal).append(' ');
        copied = token.end();
      }
    }
    return filled.append(text, copied, text.length()).toString();
  }

  boolean sees(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (!peek(i).is(words[i])) {
        return false;
      }
    }
    return true;
  }

  boolean take(String... words) {
    boolean found = sees(words);
    at += found ? words.length : 0;
    return found;
  }

  void expect(String... words) {
    for (String word : words) {
      if (!take(word)) {
        throw unexpected(word);
      }
    }
  }

  void expectEnd() {
    if (peek().sort() != Sort.END) {
      throw unexpected("the end");
    }
  }

  SqlException unexpected(String wanted) {
    Token token = peek();
    String found =
        token.sort() == Sort.END
            ? "the end"
            : text.substring(token.start(), Math.min(token.end(), token.start() + 40));
    boolean reserved = wanted.matches("an? .*") && token.sort() == Sort.WORD && !token.isName();
    return wrong(
        "Expected "
            + wanted
            + ", and found "
            + found
            + "."
            + (reserved ? " To use that word as a name, put it in backticks." : ""));
  }

  SqlException wrong(String problem) {
    return new SqlException(spot(), problem);
  }

  SqlException unsupported(String construct) {
    return wrong(construct + " is not supported.");
  }

  /** Counts a level of nesting, so that no later stage can run out of stack. */
  void descend() {
    if (++depth > DEEPEST) {
      throw wrong(
          "The SQL is nested more than " + DEEPEST + " levels deep. Move parts of it into a WITH.");
    }
  }

  void ascend(int levels) {
    depth -= levels;
  }

  boolean seesHole(Class<?> sort) {
    return peek().sort() == Sort.HOLE
        && sort.isInstance(arguments.get(Integer.parseInt(peek().text())));
  }

  @Nullable Object hole() {
    return arguments.get(Integer.parseInt(next().text()));
  }

  <T> T hole(Class<T> sort) {
    return sort.cast(requireNonNull(hole()));
  }

  String name() {
    if (seesHole(Symbol.class)) {
      return hole(Symbol.class).name();
    }
    if (seesHole(Expr.Name.class)) {
      return hole(Expr.Name.class).name();
    }
    if (!peek().isName()) {
      throw unexpected("a name");
    }
    return next().text();
  }

  @Nullable String alias() {
    return take("AS") || peek().isName() ? name() : null;
  }

  /** A table's name, whose parts may hold hyphens. */
  String path() {
    StringBuilder path = new StringBuilder(name());
    while (sees(".") || (sees("-") && peek().start() == peek(-1).end())) {
      path.append(next().text());
      if (peek().sort() != Sort.WORD
          && peek().sort() != Sort.QUOTED_NAME
          && peek().sort() != Sort.NUMBER) {
        throw unexpected("the rest of the name");
      }
      path.append(next().text());
      if (path.charAt(path.length() - 1) == '.') {
        path.append(name());
      }
    }
    return path.toString();
  }

  <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (take(","));
    return items;
  }

  <T> T bracketed(Supplier<T> inside) {
    expect("(");
    T value = inside.get();
    expect(")");
    return value;
  }

  List<String> names() {
    return bracketed(() -> list(this::name));
  }

  long count() {
    if (seesHole(Number.class)) {
      return hole(Number.class).longValue();
    }
    if (peek().sort() == Sort.PARAMETER
        && catalog.parameter(peek().text()).map(Parameter::value).orElse(null) instanceof Long count
        && count >= 0) {
      next();
      return count;
    }
    if (peek().sort() != Sort.NUMBER || !peek().text().matches("\\d{1,18}")) {
      throw unexpected("a whole number");
    }
    return Long.parseLong(next().text());
  }

  Type type() {
    if (seesHole(Type.class)) {
      return hole(Type.class);
    }
    descend();
    Type type;
    if (take("ARRAY", "<")) {
      type = Type.array(type());
      if (type.element().is(Kind.ARRAY)) {
        throw wrong("An array cannot hold arrays. Put the inner one in a STRUCT.");
      }
      expect(">");
    } else if (take("STRUCT", "<")) {
      type = Type.struct(list(this::field));
      expect(">");
    } else if (sees("RANGE")) {
      throw wrong(Refusals.ofFunction("RANGE").orElseThrow());
    } else {
      String word = peek().text();
      type =
          Type.named(word)
              .orElseThrow(
                  () ->
                      wrong(
                          "There is no type "
                              + word
                              + "."
                              + Schema.hint(
                                  word,
                                  List.of(
                                      "STRING",
                                      "INT64",
                                      "NUMERIC",
                                      "FLOAT64",
                                      "BOOL",
                                      "DATE",
                                      "TIME",
                                      "DATETIME",
                                      "TIMESTAMP",
                                      "BYTES",
                                      "JSON"))));
      next();
    }
    ascend(1);
    return type;
  }

  /** A type in a table's schema, where a decimal may state its digits. */
  Type columnType() {
    Type type = type();
    if (!type.isDecimal() || !take("(")) {
      return type;
    }
    long precision = count();
    long scale = take(",") ? count() : 0;
    if (precision < 1 || precision > 76 || scale > precision) {
      throw wrong("A decimal has 1 to 76 digits, and no more than that after its point.");
    }
    expect(")");
    return Type.numeric((int) precision, (int) scale);
  }

  private Type.Field field() {
    boolean named = peek().isName() && peek(1).sort() == Sort.WORD;
    return new Type.Field(named ? name() : "", type());
  }
}
