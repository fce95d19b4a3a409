package dev.assay.suggest.words;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Reads a condition such as "amount is at least 5 and below 10, and status is paid". */
final class RowCondition {
  /** A condition, in GoogleSQL and in words that say just what it tests. */
  record Stated(Expr sql, String words) {
    Stated negated() {
      return new Stated(Sql.expr("{0} IS NOT TRUE", sql), "not (" + words + ")");
    }
  }

  private record Test(Phrase phrase, BiFunction<Column, Phrase.Match, Optional<Stated>> meaning) {}

  private static final String IS = "[is|are|was]";
  private static final String IS_NOT = "([is|are|was] not|isn't|aren't)";
  private static final String DOES_NOT = "([does|do] not|doesn't|don't)";
  private static final String MISSING = "(null|empty|blank|missing)";

  private final Vocabulary vocabulary;
  private final ColumnValues values;
  private final List<Test> tests = new ArrayList<>();

  RowCondition(Vocabulary vocabulary, ColumnValues values) {
    this.vocabulary = vocabulary;
    this.values = values;
    comparisons();
    textTests();
    add(IS + "(in|from|during) {any}", RowCondition::inPeriod);
    add(IS + MISSING, (column, match) -> Optional.of(missing(column)));
    add(
        IS_NOT + MISSING + "|" + IS + "(filled [in]|present)|has a value",
        (column, match) -> Optional.of(present(column)));
    add(IS + "([equal to]|equals|=|==|one of|in|either) {any}", this::among);
    add(
        "("
            + IS_NOT
            + "[equal to|one of|in]|"
            + DOES_NOT
            + "equal|"
            + IS
            + "other than|!=|<>) {any}",
        (column, match) ->
            among(column, match)
                .map(
                    stated ->
                        new Stated(
                            stated.negated().sql(),
                            stated
                                .words()
                                .replaceFirst(Pattern.quote(column.name() + " is"), "$0 not"))));
  }

  private void add(String pattern, BiFunction<Column, Phrase.Match, Optional<Stated>> meaning) {
    tests.add(new Test(new Phrase(pattern), meaning));
  }

  private void comparisons() {
    String more = "((greater|more|higher|larger|bigger|later) than|above|over|after)";
    String less = "((less|fewer|lower|smaller|earlier) than|below|under|before)";
    ordered(">", IS + "(" + more + "|exceeds|>) {any}");
    ordered("<", IS + "(" + less + "|<) {any}");
    ordered(
        ">=",
        IS
            + "(at least|(no|not)"
            + less
            + "|greater than or equal to|on or after|since|>=) {any}"
            + ("|" + IS + "{any} or (more|above|over|greater|higher|later)"));
    ordered(
        "<=",
        IS
            + "(at most|(no|not)"
            + more
            + "|less than or equal to|on or before|up to|<=) {any}"
            + ("|" + IS + "{any} or (less|below|under|fewer|lower|earlier)"));
    add(IS + "between {any:low} and {any:high}", (column, match) -> between(column, match, ""));
    add(
        IS_NOT + "between {any:low} and {any:high}",
        (column, match) -> between(column, match, "NOT "));
    Map.of(
            IS + "negative",
            "<",
            IS + "positive",
            ">",
            IS_NOT + "negative|" + IS + "non-negative",
            ">=")
        .forEach(
            (pattern, operator) ->
                add(
                    pattern,
                    (column, match) ->
                        Optional.of(compared(column, operator, Sql.literal(0L)))
                            .filter(any -> column.type().isNumber())));
  }

  private void ordered(String operator, String pattern) {
    add(
        pattern,
        (column, match) ->
            bound(column, match.get("any")).map(value -> compared(column, operator, value)));
  }

  private void textTests() {
    for (List<String> test :
        List.of(
            List.of(
                "contains", "contain|contains|containing|include|includes", "STRPOS({0}, {1}) > 0"),
            List.of(
                "starts with",
                "(start|starts|starting|begin|begins|beginning) with",
                "STARTS_WITH({0}, {1})"),
            List.of("ends with", "(end|ends|ending) (with|in)", "ENDS_WITH({0}, {1})"))) {
      BiFunction<Column, Phrase.Match, Optional<Stated>> meaning =
          (column, match) ->
              vocabulary
                  .text(match.get("text"))
                  .filter(any -> column.type().is(Kind.STRING))
                  .map(
                      text ->
                          new Stated(
                              Sql.expr(test.get(2), Sql.column(column.name()), text),
                              column.name() + " " + test.get(0) + " " + Vocabulary.quoted(text)));
      String pattern = "(" + test.get(1) + ") [a|an|the] {text}";
      add(pattern, meaning);
      add(DOES_NOT + pattern, meaning.andThen(found -> found.map(Stated::negated)));
    }
  }

  /** Tests that are all joined by "and" or all by "or"; a mixture could be grouped in two ways. */
  Optional<Stated> of(List<RequestToken> tokens, List<Column> implied) {
    return chain(tokens, implied, "and").or(() -> chain(tokens, implied, "or"));
  }

  private Optional<Stated> chain(List<RequestToken> tokens, List<Column> implied, String joiner) {
    for (int end = tokens.size(); end > 0; end--) {
      if (end < tokens.size() && !tokens.get(end).is(joiner)) {
        continue;
      }
      List<RequestToken> head = tokens.subList(0, end);
      for (Map.Entry<Column, Stated> first : clauses(head, implied).entrySet()) {
        if (end == tokens.size()) {
          return Optional.of(first.getValue());
        }
        // "Not 5 or 6" is one test, and "is paid and due" is none.
        List<RequestToken> tail = tokens.subList(end + 1, tokens.size());
        boolean carries =
            !(joiner.equals("or") && head.stream().anyMatch(token -> token.is("not")))
                && oneOf(first.getKey(), tail).isEmpty();
        Optional<Stated> rest = chain(tail, carries ? List.of(first.getKey()) : List.of(), joiner);
        if (rest.isPresent()) {
          List<Expr> both = List.of(first.getValue().sql(), rest.get().sql());
          return Optional.of(
              new Stated(
                  joiner.equals("or") ? Sql.or(both) : Sql.and(both),
                  first.getValue().words() + " " + joiner + " " + rest.get().words()));
        }
      }
    }
    return Optional.empty();
  }

  /** The one reading of a single test, with its column; a named column beats the implied ones. */
  private Map<Column, Stated> clauses(List<RequestToken> tokens, List<Column> implied) {
    for (int end = tokens.size() - 1; end > 0; end--) {
      List<RequestToken> rest = tokens.subList(end, tokens.size());
      Optional<Column> named = vocabulary.column(tokens.subList(0, end));
      Optional<Stated> stated = named.flatMap(column -> test(column, rest));
      if (stated.isPresent()) {
        return Map.of(named.get(), stated.get());
      }
    }
    List<RequestToken> rest = tokens.get(0).is("it") ? tokens.subList(1, tokens.size()) : tokens;
    Map<Column, Stated> readings = new HashMap<>();
    implied.forEach(column -> test(column, rest).ifPresent(stated -> readings.put(column, stated)));
    return readings.size() == 1 ? readings : Map.of();
  }

  Optional<Stated> test(Column column, List<RequestToken> tokens) {
    return tests.stream()
        .flatMap(
            test ->
                test.phrase().matches(tokens, vocabulary).stream()
                    .flatMap(match -> test.meaning().apply(column, match).stream()))
        .findFirst();
  }

  static Stated missing(Column column) {
    return new Stated(Sql.expr("{0} IS NULL", valueOf(column)), column.name() + " is missing");
  }

  static Stated present(Column column) {
    return new Stated(Sql.expr("{0} IS NOT NULL", valueOf(column)), column.name() + " has a value");
  }

  private static Expr valueOf(Column column) {
    Expr cell = Sql.column(column.name());
    return column.type().is(Kind.STRING) ? Sql.expr("NULLIF(TRIM({0}), '')", cell) : cell;
  }

  /** Text has an order too, but "above 5" would then put 10 before 5. */
  private Optional<Expr> bound(Column column, List<RequestToken> tokens) {
    return vocabulary
        .value(column, tokens)
        .filter(any -> column.type().isNumber() || Vocabulary.hasDay(column));
  }

  /** A date covers its whole day, so "after" starts on the next. */
  private static Expr operand(Column column) {
    Expr cell = Sql.column(column.name());
    return Vocabulary.hasDay(column) && !column.type().is(Kind.DATE)
        ? Sql.expr("DATE({0})", cell)
        : cell;
  }

  private static Stated compared(Column column, String operator, Expr value) {
    Expr test = Sql.expr("{0} " + operator + " {1}", operand(column), value);
    return new Stated(test, Sql.text(test));
  }

  private Optional<Stated> between(Column column, Phrase.Match match, String not) {
    return bound(column, match.get("low"))
        .flatMap(
            low ->
                bound(column, match.get("high"))
                    .map(
                        high ->
                            Sql.expr(
                                "{0} " + not + "BETWEEN {1} AND {2}", operand(column), low, high)))
        .map(test -> new Stated(test, Sql.text(test)));
  }

  /** "In 2026" or "in March 2026". */
  private static Optional<Stated> inPeriod(Column column, Phrase.Match match) {
    List<RequestToken> tokens = match.get("any");
    boolean isYear = tokens.size() == 1;
    return Vocabulary.date(
            RequestToken.allOf((isYear ? "1 January " : "1 ") + RequestToken.typed(tokens)))
        .filter(
            start ->
                Vocabulary.hasDay(column)
                    && tokens.size() <= 2
                    && tokens.get(tokens.size() - 1).text().length() == 4)
        .map(
            start ->
                Sql.expr(
                    "{0} BETWEEN {1} AND {2}",
                    operand(column), start, start.plusMonths(isYear ? 12 : 1).minusDays(1)))
        .map(test -> new Stated(test, Sql.text(test)));
  }

  private Optional<Stated> among(Column column, Phrase.Match match) {
    List<Expr> choices = oneOf(column, match.get("any"));
    if (choices.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Stated(
            choices.size() == 1
                ? Sql.expr("{0} = {1}", operand(column), choices.get(0))
                : Sql.expr("{0} IN ({1})", operand(column), choices),
            column.name() + " is " + choices.stream().map(Sql::text).collect(joining(" or "))));
  }

  /** The values of a list such as "a, b or c"; none unless each item is one. */
  private List<Expr> oneOf(Column column, List<RequestToken> tokens) {
    List<Expr> whole = cells(column, tokens);
    List<List<Expr>> items =
        whole.isEmpty()
            ? Vocabulary.items(tokens, "or").stream().map(item -> cells(column, item)).toList()
            : List.of(whole);
    return items.stream().anyMatch(List::isEmpty)
        ? List.of()
        : items.stream().flatMap(List::stream).toList();
  }

  /** Words without quotes are a value only if some cell holds them. */
  List<Expr> cells(Column column, List<RequestToken> tokens) {
    if (tokens.isEmpty()) {
      return List.of();
    }
    boolean quoted = tokens.stream().anyMatch(token -> token.form() == RequestToken.Form.QUOTED);
    return column.type().is(Kind.STRING) && !quoted
        ? values.spellings(column.name(), RequestToken.typed(tokens)).stream()
            .map(Sql::literal)
            .toList()
        : vocabulary.value(column, tokens).stream().toList();
  }
}
