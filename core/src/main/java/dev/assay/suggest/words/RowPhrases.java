package dev.assay.suggest.words;

import static dev.assay.suggest.words.PhraseBook.requested;

import dev.assay.sql.tree.Column;
import dev.assay.suggest.step.Proposal;
import dev.assay.suggest.step.ProposedStep;
import dev.assay.suggest.words.RowCondition.Stated;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Requests about which rows and columns there are. */
final class RowPhrases {
  private static final String ROWS = "(rows|row|records|lines|entries)";
  private static final String KEEP =
      "([only] (keep|show|select) [only|just]|only|filter [to|for]) [all] [the]";
  private static final String REMOVE =
      "(remove|delete|drop|exclude|discard|filter out|leave out|get rid of) [all|any|every] [the]";
  private static final String WHERE = "(where|when|if|whose|with|in which|for which|that|which)";

  private final PhraseBook book;

  private RowPhrases(PhraseBook book) {
    this.book = book;
  }

  static void addTo(PhraseBook book) {
    RowPhrases phrases = new RowPhrases(book);
    phrases.filters(KEEP, true);
    phrases.filters(REMOVE, false);
    phrases.duplicates();
    phrases.columns();
    book.step("{any}", phrases::period);
  }

  private void filters(String verb, boolean keeps) {
    Function<Optional<Stated>, Optional<Proposal>> filter =
        condition -> condition.flatMap(stated -> filter(stated, keeps));
    book.step(
        verb + "(" + ROWS + "[" + WHERE + "]|where) {any}",
        match -> filter.apply(book.conditions.of(match.get("any"), implied())));
    book.step(
        verb + "{any}" + ROWS + "[(in|of) {column}]|" + verb + ROWS + "with [a|an] {any} {column}",
        match -> filter.apply(described(match)));
    book.step(
        verb + ROWS + "(without [a|an]|with no|missing [a|an]|that have no) {column}",
        match -> filter.apply(named(match).map(RowCondition::missing)));
    book.step(
        verb + ROWS + "(with|that have) [a|an] {column}",
        match -> filter.apply(named(match).map(RowCondition::present)));
  }

  private static Optional<Proposal> filter(Stated condition, boolean keeps) {
    return requested(
        Optional.empty(),
        (keeps ? "Keep only" : "Remove") + " the rows where " + condition.words(),
        new ProposedStep.Filter((keeps ? condition : condition.negated()).sql()));
  }

  private Optional<Column> named(Phrase.Match match) {
    return book.vocabulary.column(match.get("column"));
  }

  /** "Negative rows", or "rows with a missing city". */
  private Optional<Stated> described(Phrase.Match match) {
    return (match.has("column") ? named(match) : book.selected())
        .flatMap(column -> book.conditions.test(column, match.get("any")));
  }

  /** The columns that a test with no name may be about: the selected one, and the only date. */
  private List<Column> implied() {
    List<Column> dates = book.schema.columns().stream().filter(Vocabulary::hasDay).toList();
    return Stream.concat(
            book.selected().stream(),
            dates.size() == 1 && book.selected().filter(Vocabulary::hasDay).isEmpty()
                ? dates.stream()
                : Stream.empty())
        .toList();
  }

  /** "After 2026-03-01" can only be about the rows to keep. */
  private Optional<Proposal> period(Phrase.Match match) {
    List<Token> tokens = match.get("any");
    return Stream.of("after", "before", "since", "between").anyMatch(tokens.get(0)::is)
        ? book.conditions
            .of(tokens, implied().stream().filter(Vocabulary::hasDay).toList())
            .flatMap(stated -> filter(stated, true))
        : Optional.empty();
  }

  private void duplicates() {
    String dedupe =
        "("
            + REMOVE
            + "[exact] (duplicates|copies|(duplicate|duplicated|repeated) ("
            + ROWS
            + "|{columns}))|(dedupe|dedup|deduplicate) [[the] (rows|table)]|keep [only] one row)"
            + "[(by|on|of|in|per|based on|for each|with the same) {columns}]";
    String keeping = "[,|;] [and|but] (keep|keeping) [only] [the]";
    book.step(
        dedupe + "[" + keeping + "first [one|row|occurrence]]", match -> dedupe(match, false));
    book.step(dedupe + keeping + "last [one|row|occurrence]", match -> dedupe(match, true));
    String ofEach = "[row] (of each|for each|per) {columns}";
    book.step("keep [only] the first" + ofEach, match -> dedupe(match, false));
    book.step("keep [only] the last" + ofEach, match -> dedupe(match, true));
  }

  private Optional<Proposal> dedupe(Phrase.Match match, boolean keepsLast) {
    List<String> key = match.has("columns") ? names(book.subjects(match)) : List.of();
    return requested(new ProposedStep.Dedupe(key, keepsLast));
  }

  private void columns() {
    book.step(
        "(drop|remove|delete|get rid of) ({columns}|[the|this] column)",
        match -> drop(names(book.subjects(match))));
    book.step(
        "(keep [only|just]|only keep|select) {columns}",
        match -> {
          List<String> others = new ArrayList<>(book.schema.names());
          others.removeAll(names(book.subjects(match)));
          return drop(others);
        });
    book.step(
        "rename [it|[the|this] column|{columns}] (to|as) {name}",
        match -> {
          List<Column> columns = book.subjects(match);
          String to = Token.typed(match.get("name"));
          return columns.size() != 1
              ? Optional.empty()
              : requested(new ProposedStep.Rename(Map.of(columns.get(0).name(), to)));
        });
  }

  private static Optional<Proposal> drop(List<String> names) {
    return names.isEmpty() ? Optional.empty() : requested(new ProposedStep.Drop(names));
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
