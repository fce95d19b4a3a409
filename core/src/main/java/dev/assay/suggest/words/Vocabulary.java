package dev.assay.suggest.words;

import dev.assay.error.Place;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.WrittenDate;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the tokens in a slot mean: a table's columns, numbers, signs and texts. */
final class Vocabulary implements Phrase.Slots {
  private static final Map<String, String> SIGNS =
      Map.ofEntries(
          Map.entry("pipe", "|"),
          Map.entry("bar", "|"),
          Map.entry("comma", ","),
          Map.entry("semicolon", ";"),
          Map.entry("colon", ":"),
          Map.entry("dash", "-"),
          Map.entry("hyphen", "-"),
          Map.entry("slash", "/"),
          Map.entry("backslash", "\\"),
          Map.entry("space", " "),
          Map.entry("dot", "."),
          Map.entry("period", "."),
          Map.entry("full stop", "."),
          Map.entry("underscore", "_"),
          Map.entry("hash", "#"),
          Map.entry("asterisk", "*"),
          Map.entry("quote", "\""),
          Map.entry("apostrophe", "'"),
          Map.entry("at sign", "@"),
          Map.entry("dollar sign", "$"),
          Map.entry("euro sign", "€"),
          Map.entry("pound sign", "£"),
          Map.entry("percent sign", "%"),
          Map.entry("opening bracket", "("));

  private static final List<String> SMALL_NUMBERS =
      List.of("zero one two three four five six seven eight nine ten".split(" "));

  private static final Map<String, Integer> ZEROS =
      Map.of("hundred", 2, "thousand", 3, "k", 3, "million", 6, "billion", 9, "bn", 9);

  /** Words that describe a value rather than give it, and so are text only in quotes. */
  private static final Set<String> DESCRIPTIONS =
      Set.of(
          ("null nulls empty blank blanks missing nothing average mean median mode max maximum min"
                  + " minimum previous next last first above below today now yesterday tomorrow"
                  + " default value values text uppercase lowercase capitals digits numbers letters"
                  + " initials random it them this that the a an everything all anything something"
                  + " punctuation whitespace newline newlines tab tabs accents duplicates")
              .split(" "));

  private final Schema schema;
  private final Map<String, List<Column>> byWords;

  /** A hundred phrases ask about the same few runs of tokens. */
  private final Map<List<Object>, Boolean> accepted = new HashMap<>();

  Vocabulary(Schema schema) {
    this.schema = schema;
    byWords =
        schema.columns().stream().collect(Collectors.groupingBy(column -> spoken(column.name())));
  }

  @Override
  public boolean accepts(String kind, List<RequestToken> tokens) {
    return accepted.computeIfAbsent(List.of(kind, tokens), key -> fits(kind, tokens));
  }

  private boolean fits(String kind, List<RequestToken> tokens) {
    return switch (kind) {
      case "column" -> column(tokens).isPresent();
      case "columns" -> !columns(tokens).isEmpty();
      case "number" -> number(tokens).isPresent();
      case "count" -> count(tokens).isPresent();
      case "sign" -> sign(tokens).isPresent();
      case "text" -> text(tokens).isPresent();
      case "name" -> tokens.size() == 1 && isName(tokens.get(0));
      case "word" -> tokens.size() == 1 && tokens.get(0).form() == RequestToken.Form.WORD;
      case "any" -> true;
      default -> throw new IllegalArgumentException("No kind of slot is called " + kind);
    };
  }

  private static boolean isName(RequestToken token) {
    return !token.text().isBlank()
        && (token.form() == RequestToken.Form.WORD || token.form() == RequestToken.Form.QUOTED);
  }

  private static String spoken(String name) {
    return Schema.key(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ")).replace('_', ' ').strip();
  }

  /** The column that "unit price", "the unit_price column" or "column `unit_price`" names. */
  Optional<Column> column(List<RequestToken> tokens) {
    int size = tokens.size();
    if (size == 0) {
      return Optional.empty();
    }
    Optional<Column> named = named(RequestToken.typed(tokens));
    if (named.isPresent() || size == 1) {
      return named;
    }
    if (tokens.get(0).is("the") || isColumnWord(tokens.get(0))) {
      return column(tokens.subList(1, size));
    }
    return isColumnWord(tokens.get(size - 1)) || tokens.get(size - 1).is("values")
        ? named(RequestToken.typed(tokens.subList(0, size - 1)))
        : Optional.empty();
  }

  private Optional<Column> named(String name) {
    return schema
        .find(name)
        .filter(column -> !column.hidden())
        .or(
            () ->
                Stream.of(spoken(name), spoken(name).replaceFirst("s$", ""))
                    .map(words -> byWords.getOrDefault(words, List.of()))
                    .filter(alike -> alike.size() == 1)
                    .map(alike -> alike.get(0))
                    .findFirst());
  }

  private static boolean isColumnWord(RequestToken token) {
    return Stream.of("column", "columns", "field", "fields").anyMatch(token::is);
  }

  /** The columns of a list such as "a, b and c"; none unless each item is one. */
  List<Column> columns(List<RequestToken> tokens) {
    return column(tokens)
        .map(List::of)
        .orElseGet(
            () -> {
              List<Optional<Column>> items =
                  items(tokens, "and").stream().map(this::column).toList();
              return items.stream().allMatch(Optional::isPresent)
                  ? items.stream().map(Optional::get).distinct().toList()
                  : List.of();
            });
  }

  /** The parts between commas and a joining word. */
  static List<List<RequestToken>> items(List<RequestToken> tokens, String joiner) {
    List<List<RequestToken>> items = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).is(",") || tokens.get(i).is(joiner)) {
        if (i == 0 || !tokens.get(i - 1).is(",")) {
          items.add(tokens.subList(start, i));
        }
        start = i + 1;
      }
    }
    items.add(tokens.subList(start, tokens.size()));
    return items;
  }

  /** 1,000, 100k, 1.5 million or "two". Not 5m, which may be minutes, metres or millions. */
  static Optional<BigDecimal> number(List<RequestToken> tokens) {
    if (tokens.isEmpty() || tokens.size() > 2 || tokens.get(0).form() == RequestToken.Form.QUOTED) {
      return Optional.empty();
    }
    String first = Schema.key(tokens.get(0).text());
    boolean thousands = tokens.size() == 1 && first.endsWith("k");
    String digits = thousands ? first.substring(0, first.length() - 1) : first;
    Integer zeros =
        tokens.size() == 2
            ? ZEROS.get(Schema.key(tokens.get(1).text()))
            : Integer.valueOf(thousands ? 3 : 0);
    Optional<BigDecimal> number =
        SMALL_NUMBERS.contains(first)
            ? Optional.of(BigDecimal.valueOf(SMALL_NUMBERS.indexOf(first)))
            : Optional.ofNullable(NumberText.parse(digits, '.'))
                .filter(read -> !read.hasExponent() && read.digits() <= 18 && read.scale() <= 9)
                .map(read -> new BigDecimal(read.plain()));
    return zeros == null ? Optional.empty() : number.map(value -> value.movePointRight(zeros));
  }

  /** A number of characters or decimal places. */
  static Optional<Integer> count(List<RequestToken> tokens) {
    return number(tokens)
        .filter(number -> number.scale() <= 0 && number.signum() >= 0 && number.precision() <= 4)
        .map(BigDecimal::intValueExact);
  }

  static Expr literal(BigDecimal number) {
    BigDecimal plain = number.stripTrailingZeros();
    return Sql.parseExpr(plain.toPlainString(), Place.startOf("request"));
  }

  /** Quoted text, a sign, or a sign's name. */
  static Optional<String> sign(List<RequestToken> tokens) {
    RequestToken first = tokens.get(0);
    if (tokens.size() == 1
        && (first.form() == RequestToken.Form.QUOTED || first.form() == RequestToken.Form.SIGN)) {
      return Optional.of(first.text()).filter(text -> !text.isEmpty());
    }
    String name = Schema.key(RequestToken.typed(tokens));
    return Stream.of(name, name.replaceFirst("s$", ""), name.replaceFirst("es$", ""))
        .map(SIGNS::get)
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** A sign, or one word or number that can only stand for itself. */
  Optional<String> text(List<RequestToken> tokens) {
    RequestToken first = tokens.get(0);
    boolean literal =
        tokens.size() == 1
            && (first.form() == RequestToken.Form.QUOTED
                || (!DESCRIPTIONS.contains(Schema.key(first.text())) && column(tokens).isEmpty()));
    return sign(tokens).or(() -> literal ? Optional.of(first.text()) : Optional.empty());
  }

  /** A value of a column's type. Text is taken as {@link #text} takes it. */
  Optional<Expr> value(Column column, List<RequestToken> tokens) {
    if (tokens.isEmpty()) {
      return Optional.empty();
    }
    Type type = column.type();
    if (type.isNumber()) {
      return number(tokens).map(Vocabulary::literal);
    }
    if (type.is(Kind.BOOL)) {
      String word = Schema.key(RequestToken.typed(tokens));
      return Optional.ofNullable(
          Map.of("true", Sql.TRUE, "yes", Sql.TRUE, "false", Sql.FALSE, "no", Sql.FALSE).get(word));
    }
    if (type.is(Kind.STRING)) {
      return text(tokens).map(Sql::literal);
    }
    return hasDay(column) ? date(tokens).map(Sql::literal) : Optional.empty();
  }

  static boolean hasDay(Column column) {
    return column.type().isTemporal() && !column.type().is(Kind.TIME);
  }

  /** A date that can be read in only one way. */
  static Optional<LocalDate> date(List<RequestToken> tokens) {
    List<LocalDate> readings =
        WrittenDate.readings(RequestToken.typed(tokens)).stream()
            .filter(reading -> !reading.hasTime())
            .map(WrittenDate::date)
            .distinct()
            .toList();
    return readings.size() == 1 ? Optional.of(readings.get(0)) : Optional.empty();
  }

  static String quoted(String text) {
    return "'" + text + "'";
  }
}
