package dev.assay.suggest.words;

import static dev.assay.suggest.words.PhraseBook.IT;
import static dev.assay.suggest.words.PhraseBook.KEEP;
import static dev.assay.suggest.words.PhraseBook.MAKE;
import static java.util.stream.Collectors.joining;

import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.profile.finding.text.JsonFields;
import dev.assay.spelling.NullText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.draft.Conversion;
import dev.assay.suggest.draft.TextColumn;
import dev.assay.suggest.words.PhraseBook.Rewrite;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Requests that replace, fill or convert values, or take a part of a date or of JSON. */
final class ValuePhrases {
  private static final String REPLACE = "(replace|change|turn|set|convert) [all|every|any] [the]";
  private static final String WITHIN = "[(in|of) {columns}]";
  private static final String WITH = "(with|by|to|into)";
  private static final String MISSING =
      "((missing|empty|blank|null) [values|cells|ones|{columns}]|nulls|blanks|gaps)";

  private final PhraseBook book;

  private ValuePhrases(PhraseBook book) {
    this.book = book;
  }

  static void addTo(PhraseBook book) {
    ValuePhrases phrases = new ValuePhrases(book);
    book.rewrite(
        "(fill [in] [all] [the]|"
            + REPLACE
            + ")"
            + MISSING
            + WITHIN
            + WITH
            + "{any}|default"
            + IT
            + "to {any}",
        phrases::filled);
    book.rewrite(REPLACE + "{any:old}" + WITHIN + WITH + "(null|nulls)", phrases::nulled);
    book.rewrite(
        REPLACE + "{any:old}" + WITHIN + WITH + "([a|an] {any}|nothing)", phrases::replaced);
    book.rewrite(KEEP + "[the] {any} [field]", phrases::jsonField);
    phrases.conversion(
        "number|numbers|numeric|decimal|decimals", Conversion::toNumbers, Type::isNumber);
    phrases.conversion(
        "integer|integers|whole numbers", Conversion::toNumbers, type -> type.is(Kind.INT64));
    phrases.conversion(
        "bool|boolean|booleans|true (and|or) false|true/false", Conversion::toTruths, type -> true);
    phrases.conversion("date|dates", Conversion::toDates, type -> true);
    phrases.conversion(
        "timestamp|timestamps|datetime|datetimes",
        Conversion::toDates,
        type -> !type.is(Kind.DATE));
    phrases.dateParts();
  }

  private Optional<Rewrite> filled(Column column, Phrase.Match match) {
    List<RequestToken> with = match.get("any");
    Expr cell = Sql.column(column.name());
    return book.vocabulary
        .value(column, with)
        .or(
            () ->
                book.vocabulary
                    .column(with)
                    .filter(other -> other.type().kind() == column.type().kind())
                    .map(other -> Sql.column(other.name())))
        .map(
            value ->
                new Rewrite(
                    "Fill the missing {} with " + Sql.text(value),
                    column.type().is(Kind.STRING)
                        ? Sql.expr(
                            "IF({0}, {1}, {2})", RowCondition.missing(column).sql(), value, cell)
                        : Sql.expr("IFNULL({0}, {1})", cell, value)));
  }

  private Optional<Rewrite> nulled(Column column, Phrase.Match match) {
    List<RequestToken> old = match.get("old");
    RequestToken last = old.get(old.size() - 1);
    boolean described =
        old.size() > 1 && Stream.of("values", "cells", "strings").anyMatch(last::is);
    return book.conditions
        .test(column, described ? old.subList(0, old.size() - 1) : old)
        .map(
            test ->
                new Rewrite(
                    "Set {} to NULL where " + test.words(),
                    Sql.expr("IF({0}, NULL, {1})", test.sql(), Sql.column(column.name()))));
  }

  /** Whole cells where the old text is one, so that "paid" leaves "unpaid" alone. */
  private Optional<Rewrite> replaced(Column column, Phrase.Match match) {
    List<RequestToken> old = match.get("old");
    Expr cell = Sql.column(column.name());
    boolean isText = column.type().is(Kind.STRING);
    Optional<Expr> with =
        match.has("any")
            ? book.vocabulary.value(column, match.get("any"))
            : Optional.of(Sql.literal("")).filter(any -> isText);
    Optional<String> piece = book.vocabulary.text(old).filter(text -> isText && !text.isEmpty());
    boolean isPiece =
        piece.isPresent()
            && (piece.get().chars().noneMatch(Character::isLetterOrDigit)
                || book.values.spellings(column.name(), piece.get()).isEmpty());
    if (isPiece) {
      return with.filter(any -> Vocabulary.sign(old).isPresent() || book.holds(column, piece.get()))
          .map(
              value ->
                  new Rewrite(
                      "Replace each "
                          + Vocabulary.quoted(piece.get())
                          + " within {} by "
                          + Sql.text(value),
                      Sql.expr("REPLACE({0}, {1}, {2})", cell, piece.get(), value)));
    }
    List<Expr> cells = book.conditions.cells(column, old);
    return with.filter(any -> !cells.isEmpty())
        .map(
            value ->
                new Rewrite(
                    "Write "
                        + Sql.text(value)
                        + " where {} is "
                        + cells.stream().map(Sql::text).collect(joining(" or ")),
                    Sql.expr("IF({0} IN ({1}), {2}, {0})", cell, cells, value)));
  }

  private Optional<Rewrite> jsonField(Column column, Phrase.Match match) {
    if (!column.type().is(Kind.STRING)) {
      return Optional.empty();
    }
    List<String> asked = ColumnNames.words(RequestToken.typed(match.get("any")));
    List<String> paths =
        JsonFields.of(book.values.sample(column.name())).keySet().stream()
            .filter(
                path ->
                    asked.equals(ColumnNames.words(fieldOf(path)))
                        || asked.equals(ColumnNames.words(path)))
            .toList();
    return paths.size() != 1
        ? Optional.empty()
        : Optional.of(
            new Rewrite(
                "Take " + paths.get(0) + " out of the JSON in {}",
                Sql.expr("JSON_VALUE({0}, {1})", Sql.column(column.name()), paths.get(0)),
                Optional.of(book.schema.unused(fieldOf(paths.get(0))))));
  }

  private static String fieldOf(String path) {
    return path.substring(path.lastIndexOf('.') + 1).replace("\"", "");
  }

  /** The same step as the data would suggest, with its question if it has one. */
  private void conversion(
      String names, Function<TextColumn, Optional<Conversion>> converter, Predicate<Type> wanted) {
    book.step(
        MAKE + IT + "[to|as|into] [a|an] (" + names + ") [(in|of) {columns}]",
        match -> {
          List<Column> columns = book.subjects(match);
          if (columns.size() != 1 || !columns.get(0).type().is(Kind.STRING)) {
            return Optional.empty();
          }
          String name = columns.get(0).name();
          // A sample cannot prove that all numbers are whole, but the user can say so.
          boolean wantsWhole = !wanted.test(Type.NUMERIC);
          return converter
              .apply(
                  TextColumn.of(
                      name, book.values.sample(name), NullText.amongValues()::contains, wantsWhole))
              .filter(conversion -> wanted.test(conversion.type()))
              .map(Conversion::proposal);
        });
  }

  private void dateParts() {
    for (String part : List.of("year", "quarter", "month")) {
      datePart(
          part,
          part,
          "EXTRACT(" + part.toUpperCase(Locale.ROOT) + " FROM {0})",
          Vocabulary::hasDay);
    }
    datePart("day [of [the] month]", "day", "EXTRACT(DAY FROM {0})", Vocabulary::hasDay);
    datePart(
        "weekday|day of [the] week", "weekday", "FORMAT_DATE('%A', DATE({0}))", Vocabulary::hasDay);
    datePart(
        "month name|name of the month",
        "month name",
        "FORMAT_DATE('%B', DATE({0}))",
        Vocabulary::hasDay);
    datePart(
        "hour",
        "hour",
        "EXTRACT(HOUR FROM {0})",
        column -> column.type().isTemporal() && !column.type().is(Kind.DATE));
  }

  private void datePart(String names, String title, String template, Predicate<Column> suits) {
    book.rewrite(
        KEEP + "[the] (" + names + ")",
        (column, match) ->
            Optional.of(column)
                .filter(suits)
                .map(
                    any ->
                        new Rewrite(
                            "Take the " + title + " of {}",
                            Sql.expr(template, Sql.column(column.name())),
                            Optional.of(
                                book.schema.unused(
                                    column.name() + "_" + title.replace(' ', '_'))))));
  }
}
