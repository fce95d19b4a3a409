package dev.assay.suggest.words;

import static dev.assay.suggest.words.PhraseBook.IT;
import static dev.assay.suggest.words.PhraseBook.KEEP;
import static dev.assay.suggest.words.PhraseBook.MAKE;
import static dev.assay.suggest.words.PhraseBook.REMOVE;
import static dev.assay.suggest.words.Vocabulary.quoted;

import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Regexes;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type.Kind;
import dev.assay.suggest.words.PhraseBook.Rewrite;
import java.util.Optional;
import java.util.function.BiFunction;

/** Requests that cut, pad or recase text. */
final class TextPhrases {
  private static final String EVERYTHING =
      "(everything|anything|all|what (is|comes)|[all] [the] (text|part)) [(of|in) {columns}]";
  private static final String SPACES = "(spaces|space|whitespace|white space)";

  private final PhraseBook book;

  private TextPhrases(PhraseBook book) {
    this.book = book;
  }

  static void addTo(PhraseBook book) {
    TextPhrases phrases = new TextPhrases(book);
    phrases.cases();
    phrases.cleaning();
    phrases.cuts();
    phrases.ends();
    phrases.padding();
  }

  private void add(String pattern, BiFunction<Expr, Phrase.Match, Rewrite> meaning) {
    book.rewrite(
        pattern,
        (column, match) ->
            column.type().is(Kind.STRING)
                ? Optional.of(meaning.apply(Sql.column(column.name()), match))
                : Optional.empty());
  }

  private void add(String pattern, String title, String template) {
    add(pattern, (cell, match) -> new Rewrite(title, Sql.expr(template, cell)));
  }

  private void cases() {
    recase(
        "(upper case|uppercase|upper-case|upper|capitals|capital letters|all caps)",
        "upper",
        "UPPER");
    recase("(lower case|lowercase|lower-case|lower)", "lower", "LOWER");
    recase("((title|proper) case|titlecase|title-case)", "title", "INITCAP");
    add(
        "(capitalise|capitalize) ([the first letter of] (each|every) word|" + IT + ")",
        "Write {} in title case",
        "INITCAP({0})");
  }

  private void recase(String name, String title, String function) {
    add(
        name + IT + "|[" + MAKE + "]" + IT + "[to|into|in|as] [all]" + name,
        "Write {} in " + title + " case",
        function + "({0})");
  }

  private void cleaning() {
    String around = "(leading and trailing|surrounding)";
    add(
        "trim"
            + IT
            + "|(trim|strip) [the]"
            + SPACES
            + "|(trim|"
            + REMOVE
            + ") [the]"
            + around
            + SPACES,
        "Trim the spaces around {}",
        "TRIM({0})");
    add("(trim|" + REMOVE + ") [the] leading" + SPACES, "Trim the spaces before {}", "LTRIM({0})");
    add("(trim|" + REMOVE + ") [the] trailing" + SPACES, "Trim the spaces after {}", "RTRIM({0})");
    add(
        "(collapse|trim|" + REMOVE + ") [the] (extra|double|repeated|multiple)" + SPACES,
        "Trim {}, and leave one space between its words",
        "TRIM(REGEXP_REPLACE({0}, r'\\s+', ' '))");
    add(
        REMOVE + "[the] leading (zeros|zeroes)",
        "Remove the leading zeros of {}",
        "REGEXP_REPLACE({0}, r'^0+(\\d)', r'\\1')");
    add(
        KEEP
            + "[the] (digits|numbers) [only]|"
            + REMOVE
            + "[all] (non-digits|(non-digit|non-numeric) characters)",
        "Keep only the digits of {}",
        "REGEXP_REPLACE({0}, r'\\D', '')");
    add(
        REMOVE + "[all] [the] (digits|numbers)",
        "Remove the digits from {}",
        "REGEXP_REPLACE({0}, r'\\d', '')");
    add(
        REMOVE + "[all] [the] punctuation",
        "Remove the punctuation from {}",
        "REGEXP_REPLACE({0}, r'\\pP', '')");
    add(
        KEEP + "[the] [email] domain",
        "Keep only the domain of {}",
        "REGEXP_EXTRACT({0}, r'(?:@|//)([\\w.-]+)')");
    add(
        KEEP + "[the] first (word|name)",
        "Keep only the first word of {}",
        "REGEXP_EXTRACT({0}, r'\\S+')");
    add(
        KEEP + "[the] last (word|name)",
        "Keep only the last word of {}",
        "REGEXP_EXTRACT({0}, r'(\\S+)\\s*$')");
    add(
        "(remove|delete|get rid of|take out|strip out) [all|every|any] [the] {sign} [sign|signs|characters]",
        (cell, match) ->
            new Rewrite(
                "Remove each " + quoted(sign(match)) + " from {}",
                Sql.expr("REPLACE({0}, {1}, '')", cell, sign(match))));
  }

  /** The sign goes with the part that is removed. Unless the last is named, the first is meant. */
  private void cuts() {
    String before = "(before|left of|up to [and including])";
    String after = "(after|following|right of)";
    String keepsEnd =
        "(" + REMOVE + EVERYTHING + before + "|" + KEEP + EVERYTHING + after + ") [the|a]";
    String keepsStart =
        "("
            + REMOVE
            + EVERYTHING
            + after
            + "|"
            + KEEP
            + EVERYTHING
            + "(before|left of|up to)) [the|a]";
    cut(keepsEnd + "[first] {sign}", "after the first", "(?s)^.*?%s", "");
    cut(keepsEnd + "last {sign}", "after the last", "(?s)^.*%s", "");
    cut(keepsStart + "[first] {sign}", "before the first", "(?s)%s.*", "");
    cut(keepsStart + "last {sign}", "before the last", "(?s)^(.*)%s.*", "\\1");
  }

  private void cut(String pattern, String kept, String regex, String with) {
    add(
        pattern,
        (cell, match) ->
            new Rewrite(
                "Keep the part of {} " + kept + " " + quoted(sign(match)),
                Sql.expr(
                    "REGEXP_REPLACE({0}, {1}, {2})",
                    cell, regex.replace("%s", Regexes.quote(sign(match))), with)));
  }

  private static String sign(Phrase.Match match) {
    return Vocabulary.sign(match.get("sign")).orElseThrow();
  }

  private void ends() {
    end(KEEP, "Keep", "first", "LEFT({0}, {1})");
    end(KEEP, "Keep", "last", "RIGHT({0}, {1})");
    end(REMOVE, "Remove", "first", "SUBSTR({0}, {1} + 1)");
    end(REMOVE, "Remove", "last", "LEFT({0}, GREATEST(LENGTH({0}) - {1}, 0))");
  }

  private void end(String verb, String title, String end, String template) {
    add(
        verb + "[the] " + end + " ({count} (characters|chars|letters)|character|letter)",
        (cell, match) -> {
          int count = match.has("count") ? count(match) : 1;
          return new Rewrite(
              title + " the " + end + " " + Figures.count(count, "character") + " of {}",
              Sql.expr(template, cell, count));
        });
  }

  private static int count(Phrase.Match match) {
    return Vocabulary.count(match.get("count")).orElseThrow();
  }

  /** Whole numbers are padded too, since it is they that have lost their zeros. */
  private void padding() {
    String zeros = "with [leading] (zeros|zeroes|0)";
    String width = "to [[a] (width|length) [of]] {count} [digits|characters]";
    book.rewrite(
        "(pad|zero-pad|left-pad|[left|zero] pad)"
            + IT
            + "("
            + zeros
            + " "
            + width
            + "|"
            + width
            + "["
            + zeros
            + "])",
        (column, match) -> {
          Expr cell = Sql.column(column.name());
          Expr text = column.type().is(Kind.STRING) ? cell : Sql.expr("CAST({0} AS STRING)", cell);
          return Optional.of(
                  new Rewrite(
                      "Pad {} with leading zeros to " + Figures.count(count(match), "character"),
                      Sql.expr("LPAD({0}, GREATEST(LENGTH({0}), {1}), '0')", text, count(match))))
              .filter(any -> column.type().is(Kind.STRING) || column.type().is(Kind.INT64));
        });
  }
}
