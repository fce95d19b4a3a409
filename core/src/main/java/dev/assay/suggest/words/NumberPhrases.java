package dev.assay.suggest.words;

import static dev.assay.suggest.words.PhraseBook.IT;
import static dev.assay.suggest.words.PhraseBook.MAKE;

import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.step.UnitConversion;
import dev.assay.suggest.words.PhraseBook.Rewrite;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Requests for arithmetic and rounding. */
final class NumberPhrases {
  private static final String PERCENT = "{number} (%|percent|per cent)";

  private static final Map<String, String> OTHER_NAMES =
      Map.of(
          "kilometres", "kilometers|km",
          "metres", "meters",
          "centimetres", "centimeters|cm",
          "kilograms", "kilos|kg",
          "pounds", "lbs|lb",
          "litres", "liters",
          "milliseconds", "ms");

  private static final Map<String, String> MULTIPLES =
      Map.of(
          "whole number|integer|dollar|euro|pound", "1",
          "cent|penny|hundredth", "0.01",
          "tenth", "0.1",
          "hundred", "100",
          "thousand", "1000",
          "million", "1000000");

  private final PhraseBook book;

  private NumberPhrases(PhraseBook book) {
    this.book = book;
  }

  static void addTo(PhraseBook book) {
    NumberPhrases phrases = new NumberPhrases(book);
    phrases.arithmetic();
    phrases.units();
    phrases.rounding("", "ROUND");
    phrases.rounding(" up", "CEIL");
    phrases.rounding(" down", "FLOOR");
  }

  private void add(String pattern, BiFunction<Column, Phrase.Match, Optional<Rewrite>> meaning) {
    book.rewrite(
        pattern,
        (column, match) ->
            column.type().isNumber() ? meaning.apply(column, match) : Optional.empty());
  }

  private static BigDecimal number(Phrase.Match match) {
    return Vocabulary.number(match.get("number")).orElseThrow();
  }

  private void arithmetic() {
    String up = "(increase|raise)" + IT + "by ";
    String down = "(decrease|reduce|lower|discount)" + IT + "by ";
    by("add {number} [to" + IT + "]|" + up + "{number}", "+", "Add %s to {}", number -> number);
    by("subtract {number}|" + down + "{number}", "-", "Subtract %s from {}", number -> number);
    by("multiply" + IT + "by {number}", "*", "Multiply {} by %s", number -> number);
    by("divide" + IT + "by {number}", "/", "Divide {} by %s", number -> number);
    by(
        "add " + PERCENT + "[to" + IT + "]|" + up + PERCENT,
        "*",
        "Increase {} by %s%",
        percent -> BigDecimal.ONE.add(percent.movePointLeft(2)));
    by(
        "(subtract|deduct) " + PERCENT + "|take " + PERCENT + "off" + IT + "|" + down + PERCENT,
        "*",
        "Decrease {} by %s%",
        percent -> BigDecimal.ONE.subtract(percent.movePointLeft(2)));
    byColumn("multiply", "Multiply", "{0} * {1}");
    byColumn("divide", "Divide", "SAFE_DIVIDE({0}, {1})");
    fixed("double" + IT, "Double {}", "*", BigDecimal.valueOf(2));
    fixed("halve" + IT, "Halve {}", "/", BigDecimal.valueOf(2));
    fixed(
        "negate" + IT + "|(flip|reverse) the sign",
        "Reverse the sign of {}",
        "*",
        BigDecimal.valueOf(-1));
    add(
        "[take|get] [the] absolute value|make" + IT + "positive",
        (column, match) ->
            Optional.of(
                new Rewrite("Make {} positive", Sql.expr("ABS({0})", Sql.column(column.name())))));
  }

  private void by(
      String pattern, String operator, String title, UnaryOperator<BigDecimal> operand) {
    add(
        pattern,
        (column, match) ->
            Optional.of(operand.apply(number(match)))
                .filter(number -> !operator.equals("/") || number.signum() != 0)
                .map(
                    number ->
                        new Rewrite(
                            title.replace("%s", number(match).toPlainString()),
                            applied(column, operator, number))));
  }

  private void byColumn(String verb, String title, String template) {
    add(
        verb + IT + "by {column}",
        (column, match) ->
            book.vocabulary
                .column(match.get("column"))
                .filter(other -> other.type().isNumber())
                .map(
                    other ->
                        new Rewrite(
                            title + " {} by " + other.name(),
                            Sql.expr(template, exact(column), Sql.column(other.name())))));
  }

  private void fixed(String pattern, String title, String operator, BigDecimal number) {
    add(
        pattern,
        (column, match) -> Optional.of(new Rewrite(title, applied(column, operator, number))));
  }

  /** A whole number that meets a fraction becomes a decimal, and not a float. */
  private static Expr applied(Column column, String operator, BigDecimal number) {
    boolean staysWhole = !operator.equals("/") && number.stripTrailingZeros().scale() <= 0;
    return Sql.expr(
        "{0} " + operator + " {1}",
        staysWhole ? Sql.column(column.name()) : exact(column),
        Vocabulary.literal(number));
  }

  private static Expr exact(Column column) {
    Expr cell = Sql.column(column.name());
    return column.type().is(Kind.INT64) ? Sql.expr("CAST({0} AS NUMERIC)", cell) : cell;
  }

  private void units() {
    Stream.concat(UnitConversion.ALL.stream(), UnitConversion.DECIMAL.stream())
        .forEach(
            known ->
                fixed(
                    conversion(known.from(), known.to()),
                    "Convert {} from " + known.name(),
                    known.divides() ? "/" : "*",
                    known.factor()));
    temperature("celsius", "fahrenheit", "Celsius to Fahrenheit", "{0} * 1.8 + 32");
    temperature("fahrenheit", "celsius", "Fahrenheit to Celsius", "({0} - 32) / 1.8");
  }

  private void temperature(String from, String to, String name, String template) {
    add(
        conversion(from, to),
        (column, match) ->
            Optional.of(new Rewrite("Convert {} from " + name, Sql.expr(template, exact(column)))));
  }

  private static String conversion(String from, String to) {
    return "[" + MAKE + "]" + IT + "[from]" + unit(from) + "(to|into)" + unit(to);
  }

  private static String unit(String name) {
    return "(" + name + "|" + OTHER_NAMES.getOrDefault(name, name) + ")";
  }

  private void rounding(String way, String function) {
    String round = "round (" + IT + way + "|" + way + IT + ")";
    String nearest = round + "to [the] (nearest" + (way.isEmpty() ? ")" : "|next)");
    BiFunction<Column, BigDecimal, Optional<Rewrite>> toMultiple =
        (column, step) ->
            Optional.of(
                    new Rewrite(
                        "Round {}"
                            + way
                            + (step.compareTo(BigDecimal.ONE) == 0
                                ? " to a whole number"
                                : " to a multiple of " + step.toPlainString()),
                        Sql.expr(
                            function
                                + (step.compareTo(BigDecimal.ONE) == 0
                                    ? "({0})"
                                    : "({0} / {1}) * {1}"),
                            exact(column),
                            Vocabulary.literal(step))))
                .filter(any -> step.signum() > 0);
    add(
        round + "[to [a] (whole number|whole numbers)]",
        (column, match) -> toMultiple.apply(column, BigDecimal.ONE));
    add(nearest + "{number}", (column, match) -> toMultiple.apply(column, number(match)));
    MULTIPLES.forEach(
        (names, step) ->
            add(
                nearest + "(" + names + ")",
                (column, match) -> toMultiple.apply(column, new BigDecimal(step))));
    add(
        round + "to {count} (decimals|decimal [place|places]|places|dp)",
        (column, match) -> {
          int places = Vocabulary.count(match.get("count")).orElseThrow();
          return way.isEmpty()
              ? Optional.of(
                  new Rewrite(
                      "Round {} to " + Figures.count(places, "decimal place"),
                      Sql.expr("ROUND({0}, {1})", exact(column), places)))
              : toMultiple.apply(column, BigDecimal.ONE.movePointLeft(places));
        });
  }
}
